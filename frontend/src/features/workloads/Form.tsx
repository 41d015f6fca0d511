/** The page that creates a workload, and the tab that edits one. */

import { useQuery } from '@tanstack/react-query';
import { Alert, Button, Checkbox, Form, Switch } from 'antd';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useProjects } from '@/api/catalog';
import { api, body } from '@/api/client';
import { causesOf } from '@/api/errors';
import type { Plan, Schemas } from '@/api/models';
import { Cards } from '@/features/create/Cards';
import '@/features/create/create.css';
import { NAME, PROJECT } from '@/features/create/draft';
import { LazyYaml } from '@/features/create/LazyYaml';
import { SchemaFields } from '@/features/create/SchemaFields';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import { useRights } from '@/features/session/me';
import { SelectField, TextField } from '@/forms/Fields';
import { fieldsOver } from '@/forms/over';
import { pruned, valueAt, withValue } from '@/forms/tree';
import { refusal, textOf, type Values } from '@/forms/values';
import { Failure, Loaded } from '@/ui/Loaded';
import { Page, Panel } from '@/ui/Page';
import { useSearchParam } from '@/ui/useSearchParam';
import { addressOf, useWorkload, workloadAddress } from './context';
import { manifestOf, patchOf, specOf, unmended, withKind } from './draft';
import { KINDS, OWN_FIELDS, type Kind } from './kinds';
import { PodPanels, SpecFields } from './PodPanels';
import { atWorkload, leftoversQuery, WORKLOAD } from './reads';
import { filesSchema } from './shapes';
import { WorkloadPlan } from './WorkloadPlan';

interface Props {
  kind: Kind;
  manifest: Values;
  onChange: (manifest: Values) => void;
  before?: (error: Error | null) => ReactNode;
  after?: (error: Error | null) => ReactNode;
  title: string;
  creates?: boolean;
  send: (terms: Terms) => Promise<object>;
  /** Where to go once it is done, and where if it is given up. */
  done: string;
  back: string;
}

/** A refusal comes to the form, beside its fields. Only a write that would be taken opens the preview. */
function ManifestForm({ kind, manifest, onChange, before, after, title, creates, send, done, back }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [view, setView] = useSearchParam('view');
  const [unreadable, setUnreadable] = useState(false);
  const [trial, setTrial] = useState<
    { state: 'asking' | 'passed' } | { state: 'refused'; error: Error; sent: Values }
  >();
  const error = trial?.state === 'refused' ? unmended(trial.error, trial.sent, manifest) : null;

  function preview() {
    setTrial({ state: 'asking' });
    send({ dryRun: true }).then(
      () => setTrial({ state: 'passed' }),
      (cause: unknown) => {
        setTrial({
          state: 'refused',
          error: cause instanceof Error ? cause : new Error(String(cause)),
          sent: manifest,
        });
        setTimeout(() => document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), 50);
      },
    );
  }

  const edited = { manifest, error, onChange };
  const own = (
    <Panel title={kind}>
      <SpecFields {...edited} kind={kind} fields={OWN_FIELDS[kind]} />
    </Panel>
  );
  return (
    <>
      <Form layout="vertical" className="create" onFinish={preview}>
        {/* A change here would overwrite text that cannot be read yet. */}
        <div className="stack" inert={unreadable}>
          {before?.(error)}
          {kind === 'Job' && !creates ? (
            <>
              <Alert showIcon type="info" title={t('workloads.jobIsFixed')} />
              {own}
            </>
          ) : (
            <PodPanels {...edited}>
              {own}
              {after?.(error)}
            </PodPanels>
          )}
        </div>
        {view === 'yaml' && (
          <LazyYaml
            hint={t('workloads.yaml')}
            manifest={manifest}
            error={error}
            onChange={(read) => {
              setUnreadable(read === null);
              if (read) onChange(read);
            }}
          />
        )}
        <div className="row create-actions">
          {error && (causesOf(error).length === 0 || view !== 'yaml') && <Failure error={error} />}
          <Button type="primary" htmlType="submit" loading={trial?.state === 'asking'} disabled={unreadable}>
            {t('workloads.preview')}
          </Button>
          <Button onClick={() => void navigate(back)}>{t('cancel')}</Button>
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
      {trial?.state === 'passed' && (
        <PlanDialog
          wide
          withNote
          title={title}
          confirm={t(creates ? 'workloads.create' : 'change.apply')}
          dismiss={t('workloads.backToForm')}
          send={send}
          show={(plan: Plan) => <WorkloadPlan plan={plan} creates={creates ? kind : undefined} />}
          onDone={() => void navigate(done)}
          onClose={() => setTrial(undefined)}
        />
      )}
    </>
  );
}

export function NewWorkloadPage() {
  const { t } = useTranslation();
  const { may } = useRights();
  return (
    <Page title={t('workloads.new')} trail={<Link to="/workloads">{t('workloads.title')}</Link>}>
      <Loaded query={useProjects()}>
        {(all) => (
          <Creation
            projects={all.filter(({ name, deleting }) => may('operator', name) && !deleting).map(({ name }) => name)}
          />
        )}
      </Loaded>
    </Page>
  );
}

function Creation({ projects }: { projects: string[] }) {
  const { t } = useTranslation();
  const [params] = useSearchParams();
  const [manifest, setManifest] = useState<Values>(() => {
    const namespace = projects.find((each) => each === params.get('project') || projects.length === 1);
    return { kind: 'Deployment', metadata: pruned({ namespace }), spec: {} };
  });
  const chosen = KINDS.find((each) => each === manifest.kind);
  const [project = '', name = ''] = [PROJECT, NAME].map((path) => textOf(valueAt(manifest, path.split('.'))));
  const leftovers = useQuery({ ...leftoversQuery(project), enabled: projects.includes(project) }).data ?? [];
  const left = leftovers.filter((each) => each.workload === name).map((each) => `${each.kind} ${each.name}`);

  function change(edited: Values) {
    // Adopting was agreed to for the leftovers of one name.
    const same = JSON.stringify([edited.kind, edited.metadata]) === JSON.stringify([manifest.kind, manifest.metadata]);
    setManifest(same ? edited : withValue(edited, ['adopt'], undefined));
  }

  async function send({ dryRun, token, note }: Terms) {
    if (!project || !name) throw refusal(project ? NAME : PROJECT, t('required'));
    // Without the header, a name that is taken would have that workload's spec replaced.
    const params = {
      path: { project, name },
      query: { dryRun, token, note },
      header: { 'If-None-Match': '*' as const },
    };
    const sent = { ...manifest, spec: specOf(manifest) } as Schemas['WorkloadBodyInput'];
    return body(api.PUT(WORKLOAD, { params, body: sent }));
  }

  const before = (error: Error | null) => {
    const fields = fieldsOver(manifest, change, error);
    return (
      <>
        <Cards
          label={t('workloads.kind')}
          value={chosen}
          onChange={(kind) => change(withKind(manifest, kind as Kind))}
          options={KINDS.map((value) => ({ value, title: value, description: t(`kind.${value}`) }))}
        />
        <Panel title={t('create.identity')}>
          <div className="columns">
            <SelectField
              fields={fields}
              path={PROJECT}
              label={t('project')}
              options={projects.map((value) => ({ value }))}
            />
            <TextField fields={fields} path={NAME} label={t('name')} hint={t('create.name.hint')} />
          </div>
        </Panel>
      </>
    );
  };
  const after = (error: Error | null) => (
    <>
      {left.length > 0 && (
        <Alert
          showIcon
          type="warning"
          title={t('workloads.leftBehind', { name, objects: left.join(', ') })}
          description={
            <Checkbox
              checked={manifest.adopt === true}
              onChange={({ target }) => change(withValue(manifest, ['adopt'], target.checked || undefined))}
            >
              {t('workloads.adopt')}
            </Checkbox>
          }
        />
      )}
      <div className="panel">
        <div className="panel-body">
          <SchemaFields
            schema={filesSchema(t)}
            path="body"
            value={manifest}
            error={error}
            onChange={(edited) => change(edited as Values)}
          />
        </div>
      </div>
    </>
  );
  return (
    <ManifestForm
      creates
      kind={chosen ?? 'Deployment'}
      manifest={manifest}
      onChange={change}
      before={before}
      after={after}
      title={t('workloads.create.title', { name })}
      send={send}
      done={workloadAddress(project, name)}
      back="/workloads"
    />
  );
}

export function EditTab() {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const [opened] = useState(() => manifestOf(workload));
  const [manifest, setManifest] = useState(opened);
  const send = ({ dryRun, token, note }: Terms) => {
    const params = { path: atWorkload(workload), query: { dryRun, token, note } };
    return body(api.PATCH(WORKLOAD, { params, body: patchOf(opened, manifest) ?? {} }));
  };
  return (
    <ManifestForm
      kind={workload.kind}
      manifest={manifest}
      onChange={setManifest}
      title={t('workloads.edit.title', { name: workload.metadata.name })}
      send={send}
      done={addressOf(workload)}
      back={addressOf(workload)}
    />
  );
}
