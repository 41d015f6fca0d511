import { Button, Select, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import type { Job } from '@/api/models';
import { tabAddress, useSubject } from '@/features/cluster/context';
import { sentence } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Panel } from '@/ui/Page';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { JobStatus } from './JobStatus';
import { OrderButtons, OrderDialog, type Order } from './orders';
import { PHASES } from './state';
import { SubmitDialog } from './SubmitDialog';
import { useJobs } from './useJobs';

export function JobList({ kind }: { kind: string }) {
  const { t } = useTranslation();
  const { cluster, operates } = useSubject();
  const [wanted, setPhase] = useSearchParam('phase');
  const phase = PHASES.find((each) => each === wanted);
  const jobs = useJobs(cluster, phase);
  const [submitting, setSubmitting] = useState(false);
  const [order, setOrder] = useState<Order>();

  const time = (title: string, of: (job: Job) => string | null) => ({
    title,
    className: 'muted nowrap',
    render: (_: unknown, job: Job) => <Time value={of(job)} />,
  });
  const columns: TableColumnsType<Job> = [
    {
      title: t('name'),
      className: 'nowrap',
      render: (_, { metadata: { name } }) => (
        <Link className="strong-link" to={tabAddress(cluster, `jobs/${name}`)}>
          {name}
        </Link>
      ),
    },
    { title: t('state'), render: (_, job) => <JobStatus job={job} /> },
    {
      title: t('fleet.details'),
      render: (_, { status: { message } }) => (
        <div className="muted clipped" title={message}>
          {sentence(message)}
        </div>
      ),
    },
    time(t('jobs.submitted'), ({ metadata }) => metadata.creationTimestamp),
    time(t('jobs.started'), ({ status }) => status.startedAt),
    time(t('jobs.ended'), ({ status }) => status.endedAt),
    {
      title: t('jobs.exitCode'),
      className: 'nowrap',
      align: 'right',
      render: (_, { status }) => status.exitCode ?? '–',
    },
    {
      title: <span className="unseen">{t('actions')}</span>,
      align: 'right',
      hidden: !operates,
      render: (_, job) => <OrderButtons job={job} onOrder={setOrder} />,
    },
  ];

  const actions = (
    <>
      <Select
        allowClear
        className="filter"
        virtual={false}
        aria-label={t('state')}
        placeholder={t('jobs.allStates')}
        options={PHASES.map((value) => ({ value, label: t(`job.${value}`) }))}
        value={phase}
        onChange={setPhase}
      />
      {operates && (
        <Button type="primary" disabled={cluster.status.phase === 'Deleting'} onClick={() => setSubmitting(true)}>
          {t('jobs.submit')}
        </Button>
      )}
    </>
  );
  return (
    <Panel flush title={t('tab.jobs')} actions={actions}>
      <Loaded query={jobs}>
        {(rows) => (
          <DataTable
            rowKey={({ metadata }) => metadata.uid}
            rows={rows}
            // The API pages them.
            pageSize={rows.length}
            columns={columns}
            blank={
              phase ? (
                <Blank title={t('jobs.noMatch')} />
              ) : (
                <Blank title={t('jobs.none')} hint={t('jobs.none.hint', { kind })} />
              )
            }
          />
        )}
      </Loaded>
      {jobs.hasNextPage && (
        <div className="bar foot">
          <Button size="small" loading={jobs.isFetchingNextPage} onClick={() => void jobs.fetchNextPage()}>
            {t('timeline.older')}
          </Button>
        </div>
      )}
      {submitting && <SubmitDialog kind={kind} onClose={() => setSubmitting(false)} />}
      {order && <OrderDialog {...order} onClose={() => setOrder(undefined)} />}
    </Panel>
  );
}
