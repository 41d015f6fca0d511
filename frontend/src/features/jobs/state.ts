import type { Job, Schemas } from '@/api/models';

export type Phase = Schemas['JobPhase'];

export const PHASES: Phase[] = ['Pending', 'Running', 'Succeeded', 'Failed', 'Cancelled'];

const hasEnded = ({ status }: Job) => status.phase !== 'Pending' && status.phase !== 'Running';

/** Its phase, unless an order has yet to take effect. */
export function stateOf(job: Job) {
  if (job.metadata.deletionTimestamp) return 'Deleting';
  return job.spec.cancel && !hasEnded(job) ? 'Cancelling' : job.status.phase;
}

export const canCancel = (job: Job) => ['Pending', 'Running'].includes(stateOf(job));

/** Where its driver's log is now. The API would refuse to read one that is `notYet` or `none`. */
export function logOf(job: Job): 'notYet' | 'live' | 'ended' | 'kept' | 'none' {
  const { phase, pod, logSecret } = job.status;
  if (logSecret) return 'kept';
  if (hasEnded(job)) return pod ? 'ended' : 'none';
  return phase === 'Running' ? 'live' : 'notYet';
}
