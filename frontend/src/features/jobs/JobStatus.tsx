import { useTranslation } from 'react-i18next';
import type { Job } from '@/api/models';
import { LiveStatus } from '@/features/cluster/Signs';
import { useIsStale } from '@/live/link';
import type { Tone } from '@/ui/Status';
import { stateOf } from './state';

const TONES: Record<ReturnType<typeof stateOf>, Tone> = {
  Pending: 'muted',
  Running: 'busy',
  Succeeded: 'good',
  Failed: 'bad',
  Cancelling: 'busy',
  Cancelled: 'muted',
  Deleting: 'busy',
};

export function JobStatus({ job }: { job: Job }) {
  const { t } = useTranslation();
  const state = stateOf(job);
  return (
    <LiveStatus stale={useIsStale()(job)} tone={TONES[state]}>
      {t(`job.${state}`)}
    </LiveStatus>
  );
}
