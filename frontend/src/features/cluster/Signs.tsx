/** The small marks by which a cluster's state is read, the same in every list and page. */

import { useTranslation } from 'react-i18next';
import { useEngineOf } from '@/api/catalog';
import type { Cluster, Schemas } from '@/api/models';
import { useIsStale } from '@/live/link';
import { Chip, Status, type Tone } from '@/ui/Status';
import './cluster.css';
import { jobsIn } from './jobs';

const PHASE_TONES: Record<Schemas['Phase'], Tone> = {
  Ready: 'good',
  Creating: 'busy',
  Updating: 'busy',
  Deleting: 'busy',
  Degraded: 'warn',
  Paused: 'warn',
  Halted: 'bad',
  Failed: 'bad',
};

export const HEALTH_TONES: Record<Schemas['Health'], Tone> = {
  Serving: 'good',
  Recovering: 'busy',
  Failed: 'bad',
  Unknown: 'muted',
};

export function LiveStatus({ tone, stale, children }: { tone: Tone; stale: boolean; children: string }) {
  const { t } = useTranslation();
  return <Status tone={stale ? 'muted' : tone}>{stale ? t('lastKnown', { state: children }) : children}</Status>;
}

export function PhaseStatus({ cluster }: { cluster: Cluster }) {
  const { t } = useTranslation();
  const { phase } = cluster.status;
  return (
    <LiveStatus tone={PHASE_TONES[phase]} stale={useIsStale()(cluster)}>
      {t(`phase.${phase}`)}
    </LiveStatus>
  );
}

const MAX_CELLS = 12;

export function MemberBar({ cluster }: { cluster: Cluster }) {
  const stale = useIsStale()(cluster);
  const { members, readyReplicas, replicas } = cluster.status;
  const worstFirst = members.toSorted((a, b) => Number(a.health === 'Serving') - Number(b.health === 'Serving'));
  return (
    <span className="member-bar">
      <span>
        {readyReplicas}/{replicas}
      </span>
      {(members.length > MAX_CELLS ? worstFirst.slice(0, MAX_CELLS) : members).map(({ name, health }) => (
        <i key={name} title={name} className={`tone-${stale ? 'muted' : HEALTH_TONES[health]}`} />
      ))}
    </span>
  );
}

function JobFlag({ cluster, state, tone }: { cluster: Cluster; state: 'Failed' | 'Restarting'; tone: Tone }) {
  const { t } = useTranslation();
  const jobs = jobsIn(cluster, state);
  if (jobs.length === 0) return null;
  return (
    <Chip tone={tone} title={jobs.map(({ name, message }) => (message ? `${name}: ${message}` : name)).join('\n')}>
      {t(`flag.jobs${state}`, { count: jobs.length })}
    </Chip>
  );
}

/** What is easily forgotten, since the phase does not show it. */
export function Flags({ cluster, withBackups = true }: { cluster: Cluster; withBackups?: boolean }) {
  const { t } = useTranslation();
  const { spec, status } = cluster;
  const engine = useEngineOf()(cluster);
  const [stopped = 0, debug = 0] = ['Stopped', 'Debug'].map(
    (state) => status.members.filter((member) => member.pin.state === state).length,
  );
  return (
    <>
      <JobFlag cluster={cluster} state="Failed" tone="bad" />
      <JobFlag cluster={cluster} state="Restarting" tone="warn" />
      {cluster.database && <Chip title={t('cluster.owned', { name: cluster.database })}>Database</Chip>}
      {withBackups && status.backups?.overdue && <Chip tone="bad">{t('flag.overdue')}</Chip>}
      {cluster.filesPending && <Chip tone="accent">{t('flag.filesPending')}</Chip>}
      {status.updateWaiting && <Chip tone="accent">{t('flag.updateWaiting')}</Chip>}
      {engine?.paused && <Chip tone="warn">{t('flag.enginePaused')}</Chip>}
      {spec.pausedSteps.length > 0 && <Chip tone="warn">{t('flag.pausedSteps')}</Chip>}
      {stopped > 0 && <Chip tone="warn">{t('flag.stopped', { count: stopped })}</Chip>}
      {debug > 0 && <Chip tone="warn">{t('flag.debug', { count: debug })}</Chip>}
      {status.warnings.length > 0 && (
        <Chip tone="warn" title={status.warnings.join('\n')}>
          {t('flag.warnings', { count: status.warnings.length })}
        </Chip>
      )}
    </>
  );
}
