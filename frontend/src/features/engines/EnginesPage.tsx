import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useEngines, useFleet } from '@/api/catalog';
import { api, body } from '@/api/client';
import type { Engine } from '@/api/models';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { useRights } from '@/features/session/me';
import { SiteFilter } from '@/features/sites/SiteFilter';
import { Loaded } from '@/ui/Loaded';
import { Blank, Facts, Page, Panel } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { useSearchParam } from '@/ui/useSearchParam';
import { versionsOf } from './definition';
import { WhyExperimental } from './Experimental';

export function EnginesPage() {
  const { t } = useTranslation();
  const [site, setSite] = useSearchParam('site');
  return (
    <Page
      title={t('engines.title')}
      summary={t('engines.summary')}
      actions={<SiteFilter value={site} onChange={setSite} />}
    >
      <Loaded query={useEngines()}>
        {(all) => {
          const engines = all.filter((engine) => !site || engine.site === site);
          return engines.length === 0 ? (
            <NoEngines />
          ) : (
            <div className="cards">
              {engines.map((engine) => (
                <EnginePanel key={`${engine.site}/${engine.name}`} engine={engine} />
              ))}
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

export function NoEngines() {
  const { t } = useTranslation();
  return (
    <div className="panel">
      <Blank title={t('engines.none')} hint={t('engines.none.hint')} />
    </div>
  );
}

function EnginePanel({ engine }: { engine: Engine }) {
  const { t } = useTranslation();
  const { admin } = useRights();
  const clusters = useFleet().data?.clusters.filter(({ site, kind }) => site === engine.site && kind === engine.kind);
  const [intent, setIntent] = useState<'pause' | 'resume'>();
  const offered = engine.paused ? 'resume' : 'pause';
  const chips = (labels: string[]) =>
    labels.length > 0 && (
      <div className="row">
        {labels.map((label) => (
          <Chip key={label}>{label}</Chip>
        ))}
      </div>
    );

  const actions = (
    <>
      {engine.paused && <Chip tone="warn">{t('phase.Paused')}</Chip>}
      {admin && (
        <Button size="small" onClick={() => setIntent(offered)}>
          {t(`engines.${offered}`)}
        </Button>
      )}
    </>
  );
  return (
    <Panel title={engine.title} actions={actions}>
      <div className="stack">
        <p>{engine.description}</p>
        <WhyExperimental engine={engine} />
        <Facts
          items={[
            [t('site'), engine.site],
            [t('engines.kind'), <code key="kind">{engine.kind}</code>],
            [t('engines.versions'), chips(versionsOf(engine))],
            [t('engines.capabilities'), chips(engine.capabilities.map((capability) => t(`capability.${capability}`)))],
            [t('fleet.title'), clusters?.length],
          ]}
        />
        {engine.notices.map(({ message }) => (
          <p key={message} className="notice">
            {message}
          </p>
        ))}
      </div>
      {intent && (
        <PlanDialog
          title={t(`engines.${intent}.title`, { engine: engine.title })}
          intro={t(`engines.${intent}.intro`)}
          confirm={t(`engines.${intent}`)}
          send={({ dryRun }) =>
            body(
              api.PATCH('/api/v1/engines/{name}', {
                params: { path: { name: engine.name }, query: { site: engine.site, dryRun } },
                body: { paused: intent === 'pause' },
              }),
            )
          }
          onClose={() => setIntent(undefined)}
        />
      )}
    </Panel>
  );
}
