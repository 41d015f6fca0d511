import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button, Checkbox, Form, Switch } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useEngines, useProjects } from '@/api/catalog';
import { api, CLUSTER } from '@/api/client';
import type { Engine, Schemas } from '@/api/models';
import { hasBackups, SCHEDULE_PATHS, ScheduleFields } from '@/features/backups/schedule';
import { clusterAddress } from '@/features/cluster/context';
import { EXPOSE, ExposeField, exposeOf } from '@/features/cluster/expose';
import { NODES, nodesIn } from '@/features/devices/nodes';
import { noticesFor, poolsOf, versionsOf } from '@/features/engines/definition';
import { NoEngines } from '@/features/engines/EnginesPage';
import { Experimental, WhyExperimental } from '@/features/engines/Experimental';
import { PrivilegesNeeded } from '@/features/privileged/late';
import { NewProject } from '@/features/projects/NewProject';
import { useRights } from '@/features/session/me';
import { retainedQuery } from '@/features/volumes/retained';
import { SelectField, TextField, type Fields } from '@/forms/Fields';
import { pruned } from '@/forms/tree';
import { refusal, shownBy, textOf, type Values } from '@/forms/values';
import { Failure, Loaded } from '@/ui/Loaded';
import { Page, Panel } from '@/ui/Page';
import { useSearchParam } from '@/ui/useSearchParam';
import { Advanced } from './Advanced';
import { Cards } from './Cards';
import './create.css';
import { DependencyFields, dependencyPath } from './DependencyFields';
import { ADOPT, DEPENDENCIES, forEngine, NAME, presetOf, PROJECT, valuesOf, withField, withPreset } from './draft';
import { LazyYaml } from './LazyYaml';
import { PoolFields } from './PoolFields';
import { idlePathsOf, isLeftOut, pathsOf } from './pools';
import { leavesOf, without } from './schema';

/** These are about changes to a cluster that runs. */
const NOT_AT_CREATION = ['spec.rollout', 'spec.config.bundle'];

export function CreatePage() {
  const { t } = useTranslation();
  const engines = useEngines();
  const projects = useProjects();
  const { may } = useRights();
  return (
    <Page title={t('create.title')} trail={<Link to="/">{t('fleet.title')}</Link>}>
      <Loaded query={engines}>
        {([first, ...others]) =>
          first ? (
            <Loaded query={projects}>
              {(all) => (
                <CreateForm engines={[first, ...others]} projects={all.filter(({ name }) => may('operator', name))} />
              )}
            </Loaded>
          ) : (
            <NoEngines />
          )
        }
      </Loaded>
    </Page>
  );
}

function CreateForm({ engines, projects }: { engines: [Engine, ...Engine[]]; projects: Schemas['ProjectView'][] }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { admin, may } = useRights();
  const [params] = useSearchParams();
  const [view, setView] = useSearchParam('view');
  const [draft, setDraft] = useState(() => {
    const asked = params.get('project');
    const namespace = asked && may('operator', asked) ? asked : projects.length === 1 ? projects[0]?.name : null;
    const usual = engines.find(({ experimental, privileged }) => !experimental && !privileged) ?? engines[0];
    const first = engines.find(({ name }) => name === params.get('engine')) ?? usual;
    return forEngine(first, { metadata: pruned({ name: params.get('name'), namespace }) });
  });
  const [unreadable, setUnreadable] = useState(false);
  const { manifest } = draft;
  const values = valuesOf(draft);

  const [project, name] = [textOf(values[PROJECT]), textOf(values[NAME]).trim()];
  const home = projects.find((each) => each.name === project);
  const site = home?.site ?? engines[0].site;
  const offered = engines.filter((each) => each.site === site);
  const chosen = offered.find(({ kind }) => kind === manifest.kind);
  const engine = chosen ?? offered[0] ?? engines[0];
  const pools = poolsOf(engine);
  const kinds = offered.map(({ kind }) => kind).join(', ');

  const volumes = useQuery({ ...retainedQuery(project), enabled: projects.some((each) => each.name === project) }).data;
  const leftBehind = volumes?.filter((volume) => volume.cluster === name && !volume.clusterExists) ?? [];
  const adopting = values[ADOPT] === true;

  const create = useMutation({
    async mutationFn() {
      if (!project || !name) throw refusal(project ? NAME : PROJECT, t('required'));
      // Without the header, a name that is taken would have that cluster's spec replaced.
      await api.PUT(CLUSTER, { params: { path: { project, name }, header: { 'If-None-Match': '*' } }, body: manifest });
    },
    onSuccess: () => navigate(clusterAddress(project, name)),
    onError: () => setTimeout(() => document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), 50),
  });
  const error = chosen ? create.error : refusal('kind', t('create.kinds', { kinds }));

  const fields: Fields = {
    values,
    error,
    set: (path, value) => setDraft((before) => withField(before, engine, path, value)),
  };
  const handMade = [PROJECT, NAME, 'spec.version', 'spec.deletionPolicy', EXPOSE, ...pools.flatMap(pathsOf)];
  const hidden = [
    ...NOT_AT_CREATION,
    ...pools.flatMap(idlePathsOf),
    ...pools.filter((pool) => isLeftOut(pool, values)).map(({ path }) => path),
    ...(exposeOf(values) ? [] : ['spec.expose']),
    ...(hasBackups(engine) ? [] : ['spec.restore']),
  ];
  const advanced = without(engine.specSchema, [...handMade, ADOPT, DEPENDENCIES, 'spec.backup', ...hidden], 'spec');
  const shown = [
    ...handMade
      .filter((path) => !hidden.some((each) => path !== EXPOSE && path.startsWith(`${each}.`)))
      .filter((path) => path !== NODES),
    ...engine.dependencies.map(dependencyPath),
    ...(hasBackups(engine) ? SCHEDULE_PATHS : []),
    ...(advanced ? leavesOf(advanced, 'spec') : []),
  ];
  const barred = engine.privileged && (!admin || home?.privileged === false);
  const replicas = engine.devicePool
    ? nodesIn(values[NODES]).flatMap(({ devices }) => devices).length
    : values['spec.replicas'];
  const notices = noticesFor(engine, typeof replicas === 'number' ? replicas : (pools[0]?.replicas ?? 0));

  function chooseEngine(wanted: string) {
    setDraft(forEngine(offered.find((each) => each.name === wanted) ?? engine, manifest));
    create.reset();
  }

  function choosePreset(wanted: string) {
    const preset = engine.presets.find((each) => each.name === wanted);
    if (preset) setDraft(withPreset(draft, engine, preset));
    create.reset();
  }

  function takeYaml(edited: Values | null) {
    setUnreadable(edited === null);
    if (edited) setDraft({ manifest: edited });
  }

  return (
    <Form layout="vertical" className="create" onFinish={() => create.mutate()}>
      {/* A change here would overwrite text that cannot be read yet. */}
      <div className="stack" inert={unreadable}>
        <Cards
          label={t('engine')}
          value={chosen?.name}
          onChange={chooseEngine}
          options={offered.map((each) => ({ ...each, value: each.name, badge: <Experimental engine={each} /> }))}
        />
        <WhyExperimental engine={engine} />
        {engine.privileged && <PrivilegesNeeded engine={engine} project={home} />}
        <Panel title={t('create.identity')}>
          <div className="columns">
            <ProjectField fields={fields} projects={projects} />
            <TextField fields={fields} path={NAME} label={t('name')} hint={t('create.name.hint')} />
            <SelectField
              fields={fields}
              path="spec.version"
              label={t('version')}
              options={versionsOf(engine).map((value) => ({ value }))}
            />
          </div>
        </Panel>
        <Panel title={t('size')}>
          {engine.presets.length > 0 && (
            <Cards
              label={t('create.preset')}
              value={presetOf(values, engine)?.name}
              onChange={choosePreset}
              options={engine.presets.map((each) => ({ ...each, value: each.name, title: each.name }))}
            />
          )}
          {pools.map((pool) => (
            <PoolFields key={pool.name} pool={pool} fields={fields} alone={pools.length === 1} />
          ))}
        </Panel>
        <DependencyFields engine={engine} catalog={offered} fields={fields} />
        <Panel title={t('create.options')}>
          <div className="columns">
            <ExposeField fields={fields} />
            <SelectField
              fields={fields}
              path="spec.deletionPolicy"
              label={t('cluster.policy')}
              options={(['Retain', 'Delete'] as const).map((value) => ({ value, label: t(`cluster.policy.${value}`) }))}
            />
          </div>
        </Panel>
        {hasBackups(engine) && (
          <Panel title={t('backups.title')}>
            <ScheduleFields fields={fields} />
          </Panel>
        )}
        {advanced && (
          <Advanced
            hint={t('create.advanced.hint', { engine: engine.title })}
            schema={advanced}
            manifest={manifest}
            error={error}
            onChange={(spec) => setDraft({ manifest: { ...manifest, spec: spec ?? {} } })}
          />
        )}
        {notices.map(({ message, belowReplicas }) => (
          <Alert key={message} showIcon type={belowReplicas === null ? 'info' : 'warning'} title={message} />
        ))}
        {leftBehind.length > 0 && (
          <Alert
            showIcon
            type="warning"
            title={t('create.leftBehind', { name, volumes: leftBehind.map((volume) => volume.name).join(', ') })}
            description={
              <Checkbox checked={adopting} onChange={(event) => fields.set(ADOPT, event.target.checked)}>
                {t('create.adopt')}
              </Checkbox>
            }
          />
        )}
      </div>
      {view === 'yaml' && <LazyYaml manifest={manifest} error={error} onChange={takeYaml} />}
      <div className="row create-actions">
        {error && !shownBy(error, shown) && <Failure error={error} />}
        <Button
          type="primary"
          htmlType="submit"
          loading={create.isPending}
          disabled={unreadable || !chosen || barred || (leftBehind.length > 0 && !adopting)}
        >
          {t('create.confirm')}
        </Button>
        <Button onClick={() => void navigate('/')}>{t('cancel')}</Button>
        <span className="grow muted">{unreadable && t('create.mend')}</span>
        <label className="row">
          <Switch
            size="small"
            checked={view === 'yaml'}
            disabled={unreadable}
            onChange={(on) => setView(on ? 'yaml' : undefined)}
          />
          {t('create.yaml')}
        </label>
      </div>
    </Form>
  );
}

function ProjectField({ fields, projects }: { fields: Fields; projects: Schemas['ProjectView'][] }) {
  const { t } = useTranslation();
  const { admin } = useRights();
  const [creating, setCreating] = useState(false);
  return (
    // React sends the dialog's submit up to the page's form, although the two are not nested in the DOM.
    <div onSubmit={(event) => event.stopPropagation()}>
      <SelectField
        fields={fields}
        path={PROJECT}
        label={t('project')}
        options={projects.filter(({ deleting }) => !deleting).map(({ name }) => ({ value: name }))}
        hint={
          admin && (
            <Button type="link" size="small" className="inline-link" onClick={() => setCreating(true)}>
              {t('projects.new')}
            </Button>
          )
        }
      />
      {creating && <NewProject onCreated={(name) => fields.set(PROJECT, name)} onClose={() => setCreating(false)} />}
    </div>
  );
}
