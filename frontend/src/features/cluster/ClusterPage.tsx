import { Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, NavLink, Outlet, useLocation, useParams } from 'react-router';
import { useEngineOf, useEngines, useFleet } from '@/api/catalog';
import { hasBackups } from '@/features/backups/schedule';
import { Experimental } from '@/features/engines/Experimental';
import { useRights } from '@/features/session/me';
import { sentence } from '@/i18n/format';
import { useIsStale } from '@/live/link';
import { Loaded, Loading } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { ClusterActions } from './ClusterActions';
import { SubjectContext } from './context';
import { Flags, PhaseStatus } from './Signs';

const TABS = ['jobs', 'charts', 'config', 'rollouts', 'backups', 'timeline', 'ownership', 'logs', 'terminal'] as const;
const FOR_OPERATORS: (typeof TABS)[number][] = ['config', 'logs'];

export function ClusterPage() {
  const { t } = useTranslation();
  const { project = '', name = '' } = useParams();
  const { pathname } = useLocation();
  const engines = useEngines();
  const engineOf = useEngineOf();
  const isStale = useIsStale();
  const { admin, may } = useRights();
  const operates = may('operator', project);
  const cluster = useFleet().data?.clusters.find(
    ({ metadata }) => metadata.namespace === project && metadata.name === name,
  );
  if (!cluster) {
    return (
      // A cluster that was just created is a moment behind its page.
      <div className="late">
        <Blank title={t('cluster.missing', { project, name })} hint={t('cluster.missing.hint')}>
          <Link to="/">{t('toClusters')}</Link>
        </Blank>
      </div>
    );
  }

  const engine = engineOf(cluster);
  const governs = operates && (admin || !engine?.privileged);
  const subject = engine ? { cluster, engine, stale: isStale(cluster), operates, governs } : null;
  const tabs = TABS.filter((tab) => (tab === 'terminal' ? governs : operates || !FOR_OPERATORS.includes(tab)));
  const open = tabs.find((tab) => pathname.endsWith(`/clusters/${name}/${tab}`));
  const summary = [
    `${engine?.title ?? cluster.kind} ${cluster.status.version ?? ''}`,
    sentence(cluster.status.message) || t('cluster.unseen'),
  ];
  return (
    <SubjectContext key={cluster.metadata.uid} value={subject}>
      <Page
        title={name}
        part={open && t(`tab.${open}`)}
        trail={
          <>
            <Link to="/">{t('fleet.title')}</Link>/<Link to={`/?project=${project}`}>{project}</Link>
          </>
        }
        beside={
          <>
            <PhaseStatus cluster={cluster} />
            <Flags cluster={cluster} />
            <Experimental engine={engine} />
          </>
        }
        summary={summary.join(' · ')}
        actions={
          operates ? subject && <ClusterActions /> : <Chip title={t('level.viewer.hint')}>{t('cluster.viewOnly')}</Chip>
        }
      >
        {subject ? (
          <>
            <nav className="tabs" aria-label={name}>
              <NavLink end to=".">
                {t('tab.overview')}
              </NavLink>
              {subject.engine.tables.map((table) => (
                <NavLink key={table.name} to={`tables/${table.name}`}>
                  {table.title}
                </NavLink>
              ))}
              {tabs
                .filter((tab) => tab !== 'backups' || hasBackups(subject.engine))
                .filter((tab) => tab !== 'jobs' || subject.engine.jobKind)
                .map((tab) => (
                  <NavLink key={tab} to={tab}>
                    {t(`tab.${tab}`)}
                  </NavLink>
                ))}
            </nav>
            <Suspense fallback={<Loading />}>
              <Outlet />
            </Suspense>
          </>
        ) : (
          <Loaded query={engines}>
            {() => <Blank title={t('cluster.noEngine', { kind: cluster.kind })} hint={t('engines.none.hint')} />}
          </Loaded>
        )}
      </Page>
    </SubjectContext>
  );
}
