import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import type { Job } from '@/api/models';
import { tabAddress, useSubject } from '@/features/cluster/context';
import { MAX_LINES } from '@/features/logs/lines';
import { LogView } from '@/features/logs/LogView';
import type { Source } from '@/features/logs/useLog';
import { pruned } from '@/forms/tree';
import { flatten } from '@/forms/values';
import { sentence } from '@/i18n/format';
import { Loaded } from '@/ui/Loaded';
import { Blank, Facts, Panel } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { JobStatus } from './JobStatus';
import { OrderButtons, OrderDialog, type Order } from './orders';
import { logOf } from './state';
import { atJob, JOB, useJob } from './useJobs';

export function JobDetails({ name }: { name: string }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { cluster, operates } = useSubject();
  const [order, setOrder] = useState<Order>();
  const list = tabAddress(cluster, 'jobs');
  return (
    <>
      <div className="trail">
        <Link to={list}>{t('jobs.all')}</Link>
      </div>
      <Loaded query={useJob(cluster.metadata.namespace, name)}>
        {(job) =>
          job?.spec.cluster === cluster.metadata.name ? (
            <>
              <div className="overview">
                <Summary job={job} onOrder={setOrder} />
                <Spec job={job} />
              </div>
              {operates && <DriverLog job={job} />}
            </>
          ) : (
            <Blank title={t('jobs.missing', { cluster: cluster.metadata.name, name })} />
          )
        }
      </Loaded>
      {order && (
        <OrderDialog
          {...order}
          onDone={order.action === 'delete' ? () => void navigate(list) : undefined}
          onClose={() => setOrder(undefined)}
        />
      )}
    </>
  );
}

function Summary({ job, onOrder }: { job: Job; onOrder: (order: Order) => void }) {
  const { t } = useTranslation();
  const { metadata, status } = job;
  return (
    <Panel title={metadata.name} actions={<OrderButtons job={job} onOrder={onOrder} />}>
      <Facts
        items={[
          [t('state'), <JobStatus key="state" job={job} />],
          [t('fleet.details'), sentence(status.message) || null],
          [t('jobs.submitted'), <Time key="submitted" value={metadata.creationTimestamp} />],
          [t('jobs.started'), <Time key="started" value={status.startedAt} />],
          [t('jobs.ended'), <Time key="ended" value={status.endedAt} />],
          [t('jobs.exitCode'), status.exitCode],
          [t('jobs.pod'), status.pod],
        ]}
      />
    </Panel>
  );
}

function Spec({ job }: { job: Job }) {
  const { t } = useTranslation();
  const { operates } = useSubject();
  const { files, cancel, ...rest } = job.spec;
  const fields = Object.entries(flatten(pruned({ ...rest, cancel: cancel || null })));
  return (
    <Panel title={t('jobs.spec')}>
      <div className="stack">
        <Facts
          items={fields.map(([path, value]) => [
            path,
            <code key={path}>{typeof value === 'string' ? value : JSON.stringify(value)}</code>,
          ])}
        />
        {Object.entries(files).map(([name, text]) => (
          <details key={name}>
            <summary className="mono breakable">{name}</summary>
            <pre className="snippet" tabIndex={0}>
              {text}
            </pre>
          </details>
        ))}
        {!operates && <p className="notice">{t('jobs.viewer')}</p>}
      </div>
    </Panel>
  );
}

function DriverLog({ job }: { job: Job }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParam('search');
  const [attempt, setAttempt] = useState(0);
  const where = logOf(job);
  const follow = where === 'live';
  const params = { path: atJob(job), query: { follow, tail: MAX_LINES } };
  const source: Source = {
    follow,
    file: `${job.metadata.name}.log`,
    open: (signal) => body(api.GET(`${JOB}/logs`, { params, parseAs: 'stream', signal })),
  };
  return (
    <section className="panel fill" aria-label={t('jobs.log')}>
      <header className="bar">
        <h2 className="grow">{t('jobs.log')}</h2>
        <SearchBox label={t('logs.search')} value={search} onChange={setSearch} />
      </header>
      {where === 'notYet' || where === 'none' ? (
        <Blank title={t(`jobs.log.${where}`)} />
      ) : (
        <LogView
          key={[job.metadata.uid, where, attempt].join()}
          source={source}
          search={search}
          onRetry={() => setAttempt(attempt + 1)}
        />
      )}
    </section>
  );
}
