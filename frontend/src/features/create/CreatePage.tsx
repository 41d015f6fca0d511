import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button, Checkbox, Form } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useEngines, useProjects } from '@/api/catalog';
import { api, CLUSTER } from '@/api/client';
import type { Engine, Schemas } from '@/api/models';
import { firstSchedule, hasBackups, SCHEDULE_PATHS, ScheduleFields, withSchedule } from '@/features/backups/schedule';
import { clusterAddress } from '@/features/cluster/context';
import { EXPOSE, ExposeField, exposeOf, NOT_EXPOSED } from '@/features/cluster/expose';
import { noticesFor, poolsOf, versionsOf } from '@/features/engines/definition';
import { NoEngines } from '@/features/engines/EnginesPage';
import { NewProject } from '@/features/projects/NewProject';
import { retainedQuery } from '@/features/volumes/retained';
import { resourcePaths, SelectField, TextField, type Fields } from '@/forms/Fields';
import { flatten, nest, refusal, shownBy, textOf, type Values } from '@/forms/values';
import { Failure, Loaded } from '@/ui/Loaded';
import { Page, Panel } from '@/ui/Page';
import { Cards } from './Cards';
import './create.css';
import { PoolFields } from './PoolFields';
import { withChosenPools } from './pools';

const PROJECT = 'metadata.namespace';
const NAME = 'metadata.name';

export function CreatePage() {
  const { t } = useTranslation();
  const engines = useEngines();
  const projects = useProjects();
  return (
    <Page title={t('create.title')} trail={<Link to="/">{t('fleet.title')}</Link>}>
      <Loaded query={engines}>
        {([first, ...others]) =>
          first ? (
            <Loaded query={projects}>{(all) => <CreateForm engines={[first, ...others]} projects={all} />}</Loaded>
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
  const [params] = useSearchParams();
  const [engineName, setEngineName] = useState(params.get('engine'));
  const [presetName, setPresetName] = useState<string>();
  const [edits, setEdits] = useState<Values>({
    [PROJECT]: params.get('project') ?? (projects.length === 1 ? projects[0]?.name : ''),
    [NAME]: params.get('name'),
  });

  const [project, name] = [textOf(edits[PROJECT]), textOf(edits[NAME]).trim()];
  const site = projects.find((each) => each.name === project)?.site ?? engines[0].site;
  const offered = engines.filter((each) => each.site === site);
  const engine = offered.find((each) => each.name === engineName) ?? offered[0] ?? engines[0];
  const preset = engine.presets.find((each) => each.name === presetName) ?? engine.presets[0];
  const defaults = {
    version: engine.defaultVersion,
    deletionPolicy: 'Retain',
    backup: firstSchedule(false),
    ...preset?.spec,
  };
  const values: Values = { [EXPOSE]: NOT_EXPOSED, ...flatten(defaults, 'spec'), ...edits };
  const pools = poolsOf(engine);

  const volumes = useQuery({ ...retainedQuery(project), enabled: project !== '' }).data ?? [];
  const leftBehind = volumes.filter((volume) => volume.cluster === name && !volume.clusterExists);
  const adopting = leftBehind.length > 0 && values['spec.adoptVolumes'] === true;

  const create = useMutation({
    async mutationFn() {
      if (!project || !name) throw refusal(project ? NAME : PROJECT, t('required'));
      const decided = { 'spec.adoptVolumes': adopting, 'spec.expose': exposeOf(values) };
      const { spec } = nest({
        ...withChosenPools(withSchedule(values, engine), pools),
        ...decided,
      }) as Schemas['ClusterBodyInput'];
      // Without the header, a name that is taken would have that cluster's spec replaced.
      await api.PUT(CLUSTER, {
        params: { path: { project, name }, header: { 'If-None-Match': '*' } },
        body: { kind: engine.kind, spec },
      });
    },
    onSuccess: () => navigate(clusterAddress(project, name)),
    onError: () => setTimeout(() => document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), 50),
  });

  const fields: Fields = {
    values,
    error: create.error,
    set: (path, value) => setEdits((before) => ({ ...before, [path]: value })),
  };
  const forget = (paths: string[]) =>
    setEdits(Object.fromEntries(Object.entries(edits).filter(([path]) => !paths.includes(path))));
  const sizePaths = pools.flatMap(({ path }) => [
    `${path}.replicas`,
    `${path}.storage`,
    ...resourcePaths(`${path}.resources`),
  ]);
  const classPaths = pools.map(({ path }) => `${path}.storageClass`);
  const paths = [PROJECT, NAME, 'spec.version', ...sizePaths, ...classPaths, EXPOSE, ...SCHEDULE_PATHS];
  const replicas = values['spec.replicas'];
  const notices = noticesFor(engine, typeof replicas === 'number' ? replicas : (pools[0]?.replicas ?? 0));

  function chooseEngine(chosen: string) {
    setEngineName(chosen);
    forget([...sizePaths, ...classPaths.slice(1), 'spec.version']);
    create.reset();
  }

  function choosePreset(chosen: string) {
    setPresetName(chosen);
    create.reset();
    forget(sizePaths);
  }

  return (
    <Form layout="vertical" className="create stack" onFinish={() => create.mutate()}>
      <Cards
        label={t('engine')}
        value={engine.name}
        onChange={chooseEngine}
        options={offered.map((each) => ({ ...each, value: each.name }))}
      />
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
        {preset && (
          <Cards
            label={t('create.preset')}
            value={sizePaths.some((path) => path in edits) ? undefined : preset.name}
            onChange={choosePreset}
            options={engine.presets.map((each) => ({ ...each, value: each.name, title: each.name }))}
          />
        )}
        {pools.map((pool) => (
          <PoolFields key={pool.name} pool={pool} fields={fields} alone={pools.length === 1} />
        ))}
      </Panel>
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
      {notices.map(({ message, belowReplicas }) => (
        <Alert key={message} showIcon type={belowReplicas === null ? 'info' : 'warning'} title={message} />
      ))}
      {leftBehind.length > 0 && (
        <Alert
          showIcon
          type="warning"
          title={t('create.leftBehind', { name, volumes: leftBehind.map((volume) => volume.name).join(', ') })}
          description={
            <Checkbox checked={adopting} onChange={(event) => fields.set('spec.adoptVolumes', event.target.checked)}>
              {t('create.adopt')}
            </Checkbox>
          }
        />
      )}
      {create.error && !shownBy(create.error, paths) && <Failure error={create.error} />}
      <div className="row">
        <Button
          type="primary"
          htmlType="submit"
          loading={create.isPending}
          disabled={leftBehind.length > 0 && !adopting}
        >
          {t('create.confirm')}
        </Button>
        <Button onClick={() => void navigate('/')}>{t('cancel')}</Button>
      </div>
    </Form>
  );
}

function ProjectField({ fields, projects }: { fields: Fields; projects: Schemas['ProjectView'][] }) {
  const { t } = useTranslation();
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
          <Button type="link" size="small" className="inline-link" onClick={() => setCreating(true)}>
            {t('projects.new')}
          </Button>
        }
      />
      {creating && <NewProject onCreated={(name) => fields.set(PROJECT, name)} onClose={() => setCreating(false)} />}
    </div>
  );
}
