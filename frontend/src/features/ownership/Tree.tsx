import type { UseQueryResult } from '@tanstack/react-query';
import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '@/api/models';
import '@/features/plans/plans.css';
import { addTexts } from '@/i18n/start';
import { Loaded } from '@/ui/Loaded';
import { Panel } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import './ownership.css';
import { texts } from './texts';

addTexts(texts);

type Owned = Schemas['OwnedObject'];

const AT_ONCE = 25;

function Branches({ objects, className }: { objects: Owned[]; className?: string }) {
  const { t } = useTranslation();
  const [all, setAll] = useState(false);
  const shown = all ? objects : objects.slice(0, AT_ONCE);
  return (
    <ul className={className}>
      {shown.map(({ kind, name, state, deleting, children }) => (
        <li key={`${kind}/${name}`}>
          <div className="row">
            <Chip>{kind}</Chip> <span className="breakable">{name}</span> <span className="muted">{state}</span>{' '}
            {deleting && <Chip tone="warn">{t('phase.Deleting')}</Chip>}
          </div>
          {children.length > 0 && <Branches objects={children} />}
        </li>
      ))}
      {shown.length < objects.length && (
        <li>
          <Button type="link" size="small" onClick={() => setAll(true)}>
            {t('tree.more', { count: objects.length - shown.length })}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function Ownership({ query }: { query: UseQueryResult<Schemas['OwnershipTree']> }) {
  const { t } = useTranslation();
  return (
    <Loaded query={query}>
      {({ root, unowned }) => (
        <>
          <Panel title={t('tree.owned')}>
            <Branches className="tree" objects={[root]} />
          </Panel>
          {unowned.length > 0 && (
            <Panel title={t('tree.unowned')} actions={<span className="muted">{t('tree.unowned.hint')}</span>}>
              <Branches className="tree" objects={unowned} />
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}

/** One side of a deletion's preview. */
export function Fate({ fate, objects }: { fate: 'goes' | 'stays'; objects: Owned[] }) {
  const { t } = useTranslation();
  if (objects.length === 0) return null;
  return (
    <section className="plan-part" aria-label={t(`tree.${fate}`)}>
      <h3>{t(`tree.${fate}`)}</h3>
      <Branches className="tree" objects={objects} />
    </section>
  );
}
