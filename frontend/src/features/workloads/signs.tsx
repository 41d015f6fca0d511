import { useTranslation } from 'react-i18next';
import type { Schemas, Workload } from '@/api/models';
import { LiveStatus } from '@/features/cluster/Signs';
import { Chip, type Tone } from '@/ui/Status';

const TONES: Record<Schemas['WorkloadPhase'], Tone> = {
  Progressing: 'busy',
  Ready: 'good',
  Degraded: 'warn',
  Running: 'busy',
  Scheduled: 'good',
  Suspended: 'muted',
  Succeeded: 'good',
  Failed: 'bad',
  Deleting: 'busy',
};

export function WorkloadStatus({ status: { phase }, stale }: { status: Workload['status']; stale: boolean }) {
  const { t } = useTranslation();
  return (
    <LiveStatus stale={stale} tone={TONES[phase]}>
      {t(`workload.${phase}`)}
    </LiveStatus>
  );
}

export function WorkloadFlags({ workload: { release, filesPending } }: { workload: Workload }) {
  const { t } = useTranslation();
  return (
    <>
      {release && <Chip tone="accent">{t(`release.${release.strategy}`)}</Chip>}
      {filesPending && <Chip tone="accent">{t('flag.filesPending')}</Chip>}
    </>
  );
}

export function Count({ kind, status }: Pick<Workload, 'kind' | 'status'>) {
  const { t } = useTranslation();
  const { ready, wanted, succeeded, active } = status;
  if (kind === 'CronJob') return t('workloads.count.active', { active });
  return kind === 'Job'
    ? t('workloads.count.done', { succeeded, wanted })
    : t('workloads.count.ready', { ready, wanted });
}
