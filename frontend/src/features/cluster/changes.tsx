/** The dialogs that change a cluster's spec. */

import { Checkbox } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, at, body, CLUSTER } from '@/api/client';
import type { Cluster, Schemas } from '@/api/models';
import { hasFixedSize, hasVolumes, versionsOf } from '@/features/engines/definition';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import {
  FieldGroup,
  NumberField,
  ResourceFields,
  resourcePaths,
  SelectField,
  TextField,
  type Fields,
} from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import { useSubject } from './context';
import { poolsIn } from './pools';

interface Closable {
  onClose: () => void;
}

export const patchCluster = (cluster: Cluster, patch: Schemas['ClusterPatchInput'], { dryRun, token, note }: Terms) =>
  body(api.PATCH(CLUSTER, { params: { path: at(cluster), query: { dryRun, token, note } }, body: patch }));

interface Props extends Closable {
  change: 'scale' | 'resources' | 'version' | 'pause';
  paths: string[];
  /** Whether the change makes a revision, which is what the history keeps notes for. */
  revises?: boolean;
  /** What the spec leaves to defaults, where the form should show the value all the same. */
  resolved?: Partial<Cluster['spec']>;
  children: (fields: Fields) => ReactNode;
}

function SpecDialog({ change, paths, revises, resolved, onClose, children }: Props) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const spec = { ...cluster.spec, ...resolved, rollout: { maxUpdated: null } };
  const { patch, fields } = useEdits({ spec });
  return (
    <PlanDialog
      title={t(`change.${change}.title`, { name: cluster.metadata.name })}
      intro={t(`change.${change}.intro`)}
      confirm={t(revises ? 'rollouts.rollOut' : 'change.apply')}
      withNote={revises}
      input={patch}
      paths={paths}
      form={(error) => children(fields(error))}
      send={(terms) => patchCluster(cluster, patch ?? {}, terms)}
      onClose={onClose}
    />
  );
}

const CANARY = 'spec.rollout.maxUpdated';

function CanaryField({ fields }: { fields: Fields }) {
  const { t } = useTranslation();
  return (
    <NumberField fields={fields} path={CANARY} label={t('rollouts.canary')} placeholder={t('rollouts.canary.off')} />
  );
}

export function ScaleDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { cluster, engine } = useSubject();
  const pools = poolsIn(engine, cluster).filter(({ onDevices }) => !onDevices);
  return (
    <SpecDialog
      change="scale"
      paths={pools.flatMap(({ path }) => [`${path}.replicas`, `${path}.storage`])}
      onClose={onClose}
    >
      {(fields) =>
        pools.map((pool, index) => (
          <FieldGroup key={pool.name} name={pool.name} heading={pools.length > 1 && <h3>{pool.name}</h3>}>
            <div className="columns">
              <NumberField
                autoFocus={index === 0}
                fields={fields}
                path={`${pool.path}.replicas`}
                label={t('members')}
                placeholder={String(cluster.status.demands[pool.name] ?? pool.replicas)}
                readOnly={hasFixedSize(pool)}
                hint={
                  hasFixedSize(pool)
                    ? t('change.scale.fixed')
                    : pool.chosenAtCreation
                      ? t('change.scale.notZero')
                      : undefined
                }
              />
              {hasVolumes(pool) && (
                <TextField
                  fields={fields}
                  path={`${pool.path}.storage`}
                  label={t('cluster.storage')}
                  placeholder={pool.storage}
                />
              )}
            </div>
          </FieldGroup>
        ))
      }
    </SpecDialog>
  );
}

export function ResourcesDialog({ onClose }: Closable) {
  const { cluster, engine } = useSubject();
  const pools = poolsIn(engine, cluster);
  return (
    <SpecDialog
      revises
      change="resources"
      paths={[CANARY, ...pools.flatMap(({ path }) => resourcePaths(`${path}.resources`))]}
      onClose={onClose}
    >
      {(fields) => (
        <>
          {pools.map((pool) => (
            <FieldGroup key={pool.name} name={pool.name} heading={pools.length > 1 && <h3>{pool.name}</h3>}>
              <ResourceFields fields={fields} path={`${pool.path}.resources`} defaults={pool.resources} />
            </FieldGroup>
          ))}
          <div className="columns">
            <CanaryField fields={fields} />
            <span />
          </div>
        </>
      )}
    </SpecDialog>
  );
}

export function VersionDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { cluster, engine } = useSubject();
  const version = cluster.spec.version ?? cluster.status.version;
  return (
    <SpecDialog revises change="version" paths={['spec.version', CANARY]} resolved={{ version }} onClose={onClose}>
      {(fields) => (
        <div className="columns">
          <SelectField
            fields={fields}
            path="spec.version"
            label={t('version')}
            options={versionsOf(engine).map((value) => ({ value }))}
          />
          <CanaryField fields={fields} />
        </div>
      )}
    </SpecDialog>
  );
}

const STEPS: Schemas['PausableStep'][] = [
  'Rollout',
  'Scaling',
  'Membership',
  'Handover',
  'PodRecovery',
  'Services',
  'Upkeep',
];

export function PauseDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  return (
    <SpecDialog change="pause" paths={[]} onClose={onClose}>
      {({ values, set }) => (
        <div className="stack">
          <Checkbox
            checked={values['spec.paused'] === true}
            onChange={(event) => set('spec.paused', event.target.checked)}
          >
            <strong>{t('pause.all')}</strong>
          </Checkbox>
          <Checkbox.Group
            className="pause-steps"
            disabled={values['spec.paused'] === true}
            value={values['spec.pausedSteps'] as string[]}
            onChange={(steps) => set('spec.pausedSteps', steps)}
            options={STEPS.map((value) => ({ value, label: t(`pause.${value}`) }))}
          />
        </div>
      )}
    </SpecDialog>
  );
}
