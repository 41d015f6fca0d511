/** What each of Kubernetes' controllers has, and can be asked for. */

import type { Schemas, Workload } from '@/api/models';

export type Kind = Schemas['WorkloadKind'];
export type SpecField = keyof Workload['spec'];

export const KINDS: Kind[] = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob'];

const OF_A_RUN = [
  'completions',
  'parallelism',
  'completionMode',
  'backoffLimit',
  'activeDeadlineSeconds',
  'ttlSecondsAfterFinished',
  'suspend',
] as const;

export const OWN_FIELDS = {
  Deployment: ['replicas', 'maxSurge', 'maxUnavailable', 'minReadySeconds', 'progressDeadlineSeconds'],
  StatefulSet: ['replicas', 'minReadySeconds', 'podManagementPolicy', 'volumes'],
  DaemonSet: ['maxSurge', 'maxUnavailable', 'minReadySeconds'],
  Job: OF_A_RUN,
  CronJob: [
    'schedule',
    'timeZone',
    'concurrencyPolicy',
    'startingDeadlineSeconds',
    'successfulJobsHistoryLimit',
    'failedJobsHistoryLimit',
    ...OF_A_RUN,
  ],
} as const satisfies Record<Kind, readonly SpecField[]>;

export const has = (kind: Kind, field: string) => OWN_FIELDS[kind].some((own) => own === field);

/** Whether its pods are kept running, and so are replaced by a change and have a history. */
export const rolls = (kind: Kind) => kind !== 'Job' && kind !== 'CronJob';

export const hasEnded = ({ kind, status }: Workload) =>
  kind === 'Job' && ['Succeeded', 'Failed'].includes(status.phase);

const WORST_FIRST: Schemas['WorkloadPhase'][] = ['Failed', 'Degraded', 'Deleting', 'Progressing', 'Running'];

const rank = ({ status }: Workload) => (WORST_FIRST.includes(status.phase) ? WORST_FIRST.indexOf(status.phase) : 99);

export const worstFirst = (a: Workload, b: Workload) =>
  rank(a) - rank(b) ||
  a.metadata.namespace.localeCompare(b.metadata.namespace) ||
  a.metadata.name.localeCompare(b.metadata.name);
