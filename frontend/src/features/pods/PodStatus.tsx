import { useTranslation } from 'react-i18next';
import { LiveStatus } from '@/features/cluster/Signs';
import { addTexts } from '@/i18n/start';
import type { Tone } from '@/ui/Status';
import { texts } from './texts';

addTexts(texts);

const TONES: Partial<Record<string, Tone>> = {
  Ready: 'good',
  NotReady: 'warn',
  Pending: 'busy',
  Terminating: 'busy',
  Succeeded: 'good',
  Failed: 'bad',
};

/** Of a pod that is no cluster's member, in Kubernetes' own terms. */
export function PodStatus({ phase, ready, stale }: { phase: string; ready: boolean; stale: boolean }) {
  const { t } = useTranslation();
  const state = phase === 'Running' ? (ready ? 'Ready' : 'NotReady') : phase;
  return (
    <LiveStatus stale={stale} tone={TONES[state] ?? 'muted'}>
      {t(`pod.${state}`, { defaultValue: state })}
    </LiveStatus>
  );
}
