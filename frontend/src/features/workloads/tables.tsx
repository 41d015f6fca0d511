/** A workload's pods, runs, revisions and events. */

import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { PodStatus } from '@/features/pods/PodStatus';
import { sentence } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Panel } from '@/ui/Page';
import { Chip, Status } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { addressOf, useWorkload } from './context';
import { rolls } from './kinds';
import { DeletePodDialog, RolloutDialog } from './orders';
import { useEvents, usePods, useRevisions, useRuns } from './reads';
import { Count, WorkloadStatus } from './signs';

const DASH = <span className="muted">–</span>;

export function PodsPanel() {
  const { t } = useTranslation();
  const { workload, stale, operates } = useWorkload();
  const [doomed, setDoomed] = useState<string>();
  return (
    <Panel flush title={t('workloads.pods')}>
      <Loaded query={usePods(workload)}>
        {(pods) => (
          <DataTable
            rowKey="uid"
            rows={pods}
            pageSize={20}
            blank={<Blank title={t('pod.none')} />}
            columns={[
              {
                title: t('name'),
                className: 'nowrap',
                render: (_, { name, release }) => (
                  <>
                    <strong>{name}</strong> {release && <Chip tone="accent">{t('release.new')}</Chip>}
                  </>
                ),
              },
              { title: t('state'), render: (_, pod) => <PodStatus {...pod} stale={stale} /> },
              {
                title: t('fleet.details'),
                render: (_, { message }) => (
                  <div className="muted clipped" title={message}>
                    {sentence(message)}
                  </div>
                ),
              },
              { title: t('revision'), hidden: !rolls(workload.kind), render: (_, { revision }) => revision ?? DASH },
              {
                title: t('workloads.exitCode'),
                hidden: rolls(workload.kind),
                render: (_, { exitCode }) => exitCode ?? DASH,
              },
              { title: t('pod.restarts'), dataIndex: 'restarts' },
              { title: t('node'), className: 'nowrap', render: (_, { node }) => node ?? DASH },
              { title: t('created'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
              {
                title: <span className="unseen">{t('actions')}</span>,
                align: 'right',
                hidden: !operates,
                render: (_, { name, phase }) => (
                  <div className="row end unbroken">
                    <Link className="nowrap" to={addressOf(workload, `logs?pod=${name}`)}>
                      {t('tab.logs')}
                    </Link>
                    <Button
                      size="small"
                      disabled={phase === 'Terminating'}
                      aria-label={t('workloads.delete.title', { name })}
                      onClick={() => setDoomed(name)}
                    >
                      {t('delete')}
                    </Button>
                  </div>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {doomed && <DeletePodDialog pod={doomed} onClose={() => setDoomed(undefined)} />}
    </Panel>
  );
}

export function RunsPanel() {
  const { t } = useTranslation();
  const { workload, stale } = useWorkload();
  return (
    <Panel flush title={t('workloads.runs')}>
      <Loaded query={useRuns(workload)}>
        {(runs) => (
          <DataTable
            rowKey="uid"
            rows={runs}
            pageSize={10}
            blank={<Blank title={t('workloads.noRuns')} />}
            columns={[
              { title: t('name'), className: 'nowrap', render: (_, { name }) => <strong>{name}</strong> },
              { title: t('state'), render: (_, { status }) => <WorkloadStatus status={status} stale={stale} /> },
              { title: t('fleet.details'), className: 'muted', render: (_, { status }) => sentence(status.message) },
              { title: t('workloads.pods'), render: (_, { status }) => <Count kind="Job" status={status} /> },
              { title: t('who'), render: (_, { startedBy }) => startedBy ?? t('workloads.bySchedule') },
              { title: t('workloads.started'), render: (_, { createdAt }) => <Time value={createdAt} /> },
              { title: t('workloads.ended'), render: (_, { status }) => <Time value={status.finishedAt} /> },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function HistoryTab() {
  const { t } = useTranslation();
  const { workload, operates } = useWorkload();
  const [wanted, setWanted] = useState<number>();
  return (
    <Panel flush title={t('tab.history')}>
      <Loaded query={useRevisions(workload)}>
        {(revisions) => (
          <DataTable
            rowKey="revision"
            rows={revisions}
            blank={<Blank title={t('workloads.noHistory')} />}
            columns={[
              {
                title: t('revision'),
                className: 'nowrap',
                render: (_, { revision, current }) => (
                  <>
                    <strong>{revision}</strong> {current && <Chip tone="accent">{t('workloads.current')}</Chip>}
                  </>
                ),
              },
              { title: t('field.image'), className: 'breakable', render: (_, { spec }) => <code>{spec.image}</code> },
              { title: t('note'), width: '30%', className: 'breakable', render: (_, { note }) => note || DASH },
              { title: t('workloads.pods'), dataIndex: 'pods' },
              { title: t('who'), render: (_, { author }) => author ?? DASH },
              { title: t('when'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
              {
                title: <span className="unseen">{t('actions')}</span>,
                align: 'right',
                hidden: !operates,
                render: (_, { revision, current }) =>
                  !current && (
                    <Button
                      size="small"
                      aria-label={t('workloads.undo.to', { revision })}
                      onClick={() => setWanted(revision)}
                    >
                      {t('workloads.undo')}
                    </Button>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
      {wanted !== undefined && <RolloutDialog revision={wanted} onClose={() => setWanted(undefined)} />}
    </Panel>
  );
}

export function EventsTab() {
  const { t } = useTranslation();
  return (
    <Panel flush title={t('tab.events')}>
      <Loaded query={useEvents(useWorkload().workload)}>
        {(events) => (
          <DataTable
            rowKey="uid"
            rows={events}
            blank={<Blank title={t('workloads.noEvents')} />}
            columns={[
              { title: t('when'), className: 'muted', render: (_, { lastAt }) => <Time value={lastAt} /> },
              {
                title: t('workloads.reason'),
                render: (_, { type, reason }) => <Status tone={type === 'Warning' ? 'warn' : 'muted'}>{reason}</Status>,
              },
              {
                title: t('workloads.object'),
                className: 'nowrap',
                render: (_, { objectKind, objectName }) => (
                  <>
                    <span className="muted">{objectKind}</span> {objectName}
                  </>
                ),
              },
              {
                title: t('fleet.details'),
                width: '50%',
                className: 'breakable',
                render: (_, { message, count }) => (
                  <>
                    {message} {count > 1 && <Chip>×{count}</Chip>}
                  </>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
