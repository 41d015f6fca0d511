import { Alert } from 'antd';
import { useTranslation } from 'react-i18next';
import { LiveStatus } from '@/features/cluster/Signs';
import { sentence } from '@/i18n/format';
import { addTexts } from '@/i18n/start';
import { useIsStale } from '@/live/link';
import type { Tone } from '@/ui/Status';
import type { ForeignKind } from './kinds';
import type { ForeignObject } from './objects';
import { texts } from './texts';

addTexts(texts);

const HEALTH_TONES: Record<ForeignObject['health']['state'], Tone> = {
  Ready: 'good',
  Progressing: 'busy',
  Degraded: 'warn',
  Failed: 'bad',
  Unknown: 'muted',
  Deleting: 'busy',
};

const KIND_TONES: Record<ForeignKind['status']['state'], Tone> = {
  Pending: 'busy',
  Mirrored: 'good',
  NotInstalled: 'warn',
  Forbidden: 'bad',
  Failing: 'bad',
  Refused: 'bad',
};

export const isMirrored = (kind: ForeignKind | undefined) => kind?.status.state === 'Mirrored';

/** What is known of an object is out of date also while its kind is not mirrored. */
export function Health({ object, kind }: { object: ForeignObject; kind: ForeignKind | undefined }) {
  const { t } = useTranslation();
  const { state } = object.health;
  return (
    <LiveStatus stale={useIsStale()(object) || !isMirrored(kind)} tone={HEALTH_TONES[state]}>
      {t(`foreign.${state}`)}
    </LiveStatus>
  );
}

export function KindStatus({ kind }: { kind: ForeignKind }) {
  const { t } = useTranslation();
  const { state } = kind.status;
  return (
    <LiveStatus stale={useIsStale()(kind)} tone={KIND_TONES[state]}>
      {t(`registration.${state}`)}
    </LiveStatus>
  );
}

export function KindTrouble({ kind }: { kind: ForeignKind }) {
  const { t } = useTranslation();
  if (isMirrored(kind)) return null;
  return (
    <Alert
      showIcon
      type="warning"
      title={t('foreign.trouble', { title: kind.spec.title, site: kind.site })}
      description={sentence(kind.status.message) || t(`registration.${kind.status.state}`)}
    />
  );
}
