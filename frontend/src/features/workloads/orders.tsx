/** The dialogs that give a workload an order. Each shows the API's dry run first. */

import { Radio } from 'antd';
import { useState, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import type { Schemas, Workload } from '@/api/models';
import { Fate } from '@/features/ownership/Tree';
import { ChangeView } from '@/features/plans/ChangeView';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import { NumberField } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import { useWorkload } from './context';
import { atWorkload, WORKLOAD } from './reads';
import { WorkloadPlan } from './WorkloadPlan';

export interface Closable {
  onClose: () => void;
}

export function OrderDialog(props: ComponentProps<typeof PlanDialog>) {
  return <PlanDialog show={(plan) => <WorkloadPlan plan={plan} />} {...props} />;
}

export const paramsOf = (workload: Workload, { dryRun }: Terms) => ({ path: atWorkload(workload), query: { dryRun } });

const patch = (workload: Workload, change: Schemas['WorkloadPatchInput'], { dryRun }: Terms) =>
  body(api.PATCH(WORKLOAD, { params: { path: atWorkload(workload), query: { dryRun } }, body: change }));

export function ScaleDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const edits = useEdits({ spec: { replicas: workload.spec.replicas } });
  const emptied = edits.fields(null).values['spec.replicas'] === null;
  return (
    <OrderDialog
      title={t('change.scale.title', { name: workload.metadata.name })}
      confirm={t('change.apply')}
      input={emptied ? null : edits.patch}
      paths={['spec.replicas']}
      form={(error) => (
        <div className="columns">
          <NumberField autoFocus fields={edits.fields(error)} path="spec.replicas" label={t('field.replicas')} />
          <span />
        </div>
      )}
      send={(terms) => patch(workload, edits.patch ?? {}, terms)}
      onClose={onClose}
    />
  );
}

export function SuspendDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const [suspend] = useState(!workload.spec.suspend);
  const order = suspend ? 'suspend' : 'resume';
  return (
    <OrderDialog
      title={t(`workloads.${order}.title`, { name: workload.metadata.name })}
      intro={t(`workloads.${order}.${workload.kind === 'Job' ? 'Job' : 'CronJob'}`)}
      confirm={t(`workloads.${order}`)}
      send={(terms) => patch(workload, { spec: { suspend } }, terms)}
      onClose={onClose}
    />
  );
}

export function RunDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  // If an answer is lost and the person tries again, this keeps a second run from starting.
  const [id] = useState(() => Date.now().toString(36));
  return (
    <OrderDialog
      title={t('workloads.run.title', { name: workload.metadata.name })}
      confirm={t('workloads.run')}
      send={(terms) => body(api.POST(`${WORKLOAD}/runs`, { params: paramsOf(workload, terms), body: { id } }))}
      onClose={onClose}
    />
  );
}

export function RestartDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  return (
    <OrderDialog
      title={t('workloads.restart.title', { name: workload.metadata.name })}
      confirm={t('workloads.restart')}
      send={(terms) => body(api.POST(`${WORKLOAD}/restart`, { params: paramsOf(workload, terms) }))}
      onClose={onClose}
    />
  );
}

/** Without a revision, it rolls out the saved files. */
export function RolloutDialog({ revision, onClose }: Closable & { revision?: number }) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const { name } = workload.metadata;
  const send = (terms: Terms) => {
    const asked = { revision, token: terms.token, note: terms.note };
    return body(api.POST(`${WORKLOAD}/rollouts`, { params: paramsOf(workload, terms), body: asked }));
  };
  return (
    <OrderDialog
      wide
      withNote
      title={revision ? t('workloads.undo.title', { name, revision }) : t('rollouts.files.title', { name })}
      intro={revision ? t('workloads.undo.intro') : undefined}
      confirm={t(revision ? 'workloads.undo' : 'rollouts.rollOut')}
      send={send}
      onClose={onClose}
    />
  );
}

export function DeletePodDialog({ pod, onClose }: Closable & { pod: string }) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const path = { ...atWorkload(workload), pod };
  return (
    <OrderDialog
      danger
      title={t('workloads.delete.title', { name: pod })}
      intro={t('workloads.deletePod.intro')}
      confirm={t('delete')}
      send={({ dryRun }) => body(api.DELETE(`${WORKLOAD}/pods/{pod}`, { params: { path, query: { dryRun } } }))}
      onClose={onClose}
    />
  );
}

const PROPAGATIONS: Schemas['Propagation'][] = ['Background', 'Foreground', 'Orphan'];

export function DeleteDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { workload } = useWorkload();
  const [propagation, setPropagation] = useState<Schemas['Propagation']>('Background');
  const path = atWorkload(workload);
  const form = () => (
    <Radio.Group
      vertical
      aria-label={t('propagation')}
      value={propagation}
      onChange={({ target }) => setPropagation(target.value as Schemas['Propagation'])}
      options={PROPAGATIONS.map((value) => ({
        value,
        label: (
          <>
            <strong>{t(`propagation.${value}`)}</strong> <span className="muted">{t(`propagation.${value}.hint`)}</span>
          </>
        ),
      }))}
    />
  );
  return (
    <PlanDialog
      title={t('workloads.delete.title', { name: path.name })}
      confirm={t('delete')}
      irreversibleFor={path.name}
      input={{ propagation }}
      form={form}
      send={({ dryRun }) => {
        const params = { path, query: { dryRun, propagation }, header: { 'If-Match': workload.etag } };
        return body(api.DELETE(WORKLOAD, { params }));
      }}
      show={(plan) => (
        <>
          <ChangeView plan={{ ...plan, changes: [] }} />
          <Fate fate="goes" objects={(plan as Schemas['DeletionPlan']).goes} />
          <Fate fate="stays" objects={(plan as Schemas['DeletionPlan']).stays} />
        </>
      )}
      onDone={() => void navigate(`/workloads?project=${path.project}`)}
      onClose={onClose}
    />
  );
}
