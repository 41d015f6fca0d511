import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Panel } from '@/ui/Page';
import { MAX_ADDRESSES } from './ConnectionPanel';
import { useSubject } from './context';
import { ExposeDialog } from './expose';
import { webAddresses } from './webUi';

/** Those pages show what users' code wrote, so they are only linked to: never framed, and never on this origin. */
export function WebUiPanel() {
  const { t } = useTranslation();
  const { cluster, engine, governs } = useSubject();
  const [exposing, setExposing] = useState(false);
  if (!engine.webUi) return null;
  const type = cluster.spec.expose?.type;
  const addresses = type ? webAddresses(cluster.status.external, location.hostname).slice(0, MAX_ADDRESSES) : [];
  const expose = (
    <Button size="small" disabled={cluster.status.phase === 'Deleting'} onClick={() => setExposing(true)}>
      {t('webUi.expose')}
    </Button>
  );
  return (
    <Panel title={t('webUi.title', { title: engine.webUi.title })} actions={governs && !type && expose}>
      <div className="stack">
        {addresses.map(({ text, use }) => (
          <div key={text} className="breakable">
            {use === 'link' ? (
              <a href={text} target="_blank" rel="noopener noreferrer">
                {text}
              </a>
            ) : (
              <code>{text}</code>
            )}
            {use === 'ownHost' && <p className="muted">{t('webUi.ownHost')}</p>}
          </div>
        ))}
        <p className="muted">
          {!type
            ? t('webUi.unexposed')
            : addresses.length === 0
              ? t('connection.outside.pending', { type })
              : t('webUi.login')}
        </p>
      </div>
      {exposing && <ExposeDialog onClose={() => setExposing(false)} />}
    </Panel>
  );
}
