/** A plain table, and not a DataTable, so that a change to one cluster draws one row. */

import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { clusterAddress, tabAddress } from '@/features/cluster/context';
import { Flags, MemberBar, PhaseStatus } from '@/features/cluster/Signs';
import { Experimental } from '@/features/engines/Experimental';
import { sentence } from '@/i18n/format';
import { Chip, Status } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { NEARLY_FULL, type Entry, type Sort } from './order';

const COLUMNS = [
  ['name', 'name'],
  ['project', 'project'],
  ['engine', 'engine'],
  ['state', 'state'],
  ['members', null],
  ['fleet.column.disk', 'disk'],
  ['fleet.column.backup', 'backup'],
  ['fleet.details', null],
  ['created', 'created'],
] as const;

const GREATEST_FIRST: Sort[] = ['state', 'disk', 'backup', 'created'];

interface Props {
  rows: Entry[];
  withSite: boolean;
  by: Sort;
  reversed: boolean;
  onSort: (by: Sort) => void;
}

export function FleetTable({ rows, withSite, by, reversed, onSort }: Props) {
  const { t } = useTranslation();
  const direction = GREATEST_FIRST.includes(by) === reversed ? 'ascending' : 'descending';
  return (
    <div className="fleet">
      <table aria-label={t('fleet.title')}>
        <thead>
          <tr>
            {COLUMNS.map(([title, sort]) => (
              <th key={title} scope="col" aria-sort={sort === by ? direction : undefined}>
                {sort ? (
                  <button type="button" onClick={() => onSort(sort)}>
                    {t(title)}
                  </button>
                ) : (
                  t(title)
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((entry) => (
            <Row key={entry.cluster.metadata.uid} withSite={withSite} {...entry} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

const Row = memo(function Row({ withSite, ...entry }: Entry & { withSite: boolean }) {
  const { t } = useTranslation();
  const { cluster, engine, critical, warning } = entry;
  const { metadata, status } = cluster;
  return (
    <tr>
      <td>
        <Link className="strong-link" to={clusterAddress(metadata.namespace, metadata.name)}>
          {metadata.name}
        </Link>
      </td>
      <td>
        {metadata.namespace}
        {withSite && (
          <span className="muted" title={t('site')}>
            {' '}
            · {cluster.site}
          </span>
        )}
      </td>
      <td>
        {engine?.title ?? cluster.kind} <span className="muted">{status.version}</span> <Experimental engine={engine} />
      </td>
      <td>
        <PhaseStatus cluster={cluster} />
      </td>
      <td>
        <MemberBar cluster={cluster} />
      </td>
      <td>
        <Disk {...entry} />
      </td>
      <td>
        <LastBackup {...entry} />
      </td>
      <td className="details">
        <div className="row">
          {critical > 0 && <Chip tone="bad">{t('fleet.critical', { count: critical })}</Chip>}
          {warning > 0 && <Chip tone="warn">{t('fleet.alerts', { count: warning })}</Chip>}
          <Flags cluster={cluster} withBackups={false} />
          {status.phase !== 'Ready' && (
            <span className="muted clipped" title={status.message}>
              {sentence(status.message)}
            </span>
          )}
        </div>
      </td>
      <td className="muted">
        <Time value={metadata.creationTimestamp} />
      </td>
    </tr>
  );
});

function Disk({ disk, fullest, stale }: Entry) {
  const { t } = useTranslation();
  if (disk === undefined) return <span className="muted">–</span>;
  const tone = stale || disk <= NEARLY_FULL ? 'muted' : disk > 0.9 ? 'bad' : 'warn';
  const percent = `${Math.round(disk * 100)}%`;
  return (
    <span className={`fleet-disk tone-${tone}`} title={t('fleet.fullest', { member: fullest })}>
      <i>
        <i style={{ width: percent }} />
      </i>
      {percent}
    </span>
  );
}

function LastBackup({ cluster, engine, stale }: Entry) {
  const { t } = useTranslation();
  const { overdue, problem, lastAt, schedule } = cluster.status.backups ?? {};
  if (overdue === true || problem) {
    return (
      <>
        <Link to={tabAddress(cluster, 'backups')} title={problem ? sentence(problem) : undefined}>
          <Status tone={stale ? 'muted' : overdue ? 'bad' : 'warn'}>
            {t(overdue ? 'fleet.backup.overdue' : 'fleet.backup.failing')}
          </Status>
        </Link>{' '}
        <span className="muted">{lastAt && <Time value={lastAt} />}</span>
      </>
    );
  }
  if (lastAt) return <Time value={lastAt} />;
  return engine?.capabilities.includes('Backup') ? (
    <span className="muted">{t(schedule ? 'fleet.backup.noneYet' : 'fleet.backup.none')}</span>
  ) : (
    <span className="muted" title={engine && t('fleet.backup.unable')}>
      –
    </span>
  );
}
