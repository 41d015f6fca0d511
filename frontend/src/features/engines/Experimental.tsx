import { useTranslation } from 'react-i18next';
import type { Engine } from '@/api/models';
import { Chip } from '@/ui/Status';

export function Experimental({ engine }: { engine: Engine | undefined }) {
  const { t } = useTranslation();
  if (!engine?.experimental) return null;
  return (
    <Chip tone="warn" title={engine.experimental}>
      {t('engines.experimental')}
    </Chip>
  );
}

/** The badge with its reason, which a tooltip alone would keep from keyboards and touch screens. */
export function WhyExperimental({ engine }: { engine: Engine }) {
  if (!engine.experimental) return null;
  return (
    <p className="notice">
      <Experimental engine={engine} /> {engine.experimental}
    </p>
  );
}
