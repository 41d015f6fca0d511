import { Alert, Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { usePreferences } from '@/app/preferences';
import { pruned } from '@/forms/tree';
import { flatten } from '@/forms/values';
import { Facts, Panel } from '@/ui/Page';
import { Time } from '@/ui/Time';
import { useWorkload } from './context';
import { rolls } from './kinds';
import { RolloutDialog } from './orders';
import { ReleasePanel } from './releases';
import { Count } from './signs';
import { PodsPanel, RunsPanel } from './tables';

export function OverviewTab() {
  const { workload } = useWorkload();
  return (
    <>
      <FilesPending />
      <ReleasePanel />
      {workload.kind === 'CronJob' && <RunsPanel />}
      <PodsPanel />
      <div className="overview">
        <About />
        <Spec />
      </div>
    </>
  );
}

/** The dialog outlives the offer, which goes as soon as the rollout is accepted. */
export function FilesPending() {
  const { t } = useTranslation();
  const { workload, operates } = useWorkload();
  const [open, setOpen] = useState(false);
  const review = operates && (
    <Button type="primary" size="small" onClick={() => setOpen(true)}>
      {t('rollouts.files.review')}
    </Button>
  );
  return (
    <>
      {workload.filesPending && !workload.release && (
        <Alert showIcon type="info" title={t('workloads.filesPending')} action={review} />
      )}
      {open && <RolloutDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function About() {
  const { t } = useTranslation();
  const { language } = usePreferences();
  const { workload } = useWorkload();
  const { kind, metadata, status, service } = workload;
  const time = (value: string | null) => value && <Time value={value} />;
  const next = status.nextRuns.map((run) => (
    <div key={run}>{new Date(run).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'long' })}</div>
  ));
  return (
    <Panel title={t('cluster.about')}>
      <Facts
        items={[
          [t(kind === 'CronJob' ? 'workloads.runs' : 'workloads.pods'), <Count key="count" {...workload} />],
          [t('workloads.updated'), rolls(kind) && status.updated],
          [t('workloads.failedPods'), kind === 'Job' && status.failed],
          [t('workloads.indexes'), status.completedIndexes],
          [t('revision'), status.revision],
          ['Service', service && <code>{service}</code>],
          [t('workloads.started'), time(status.startedAt)],
          [t('workloads.ended'), time(status.finishedAt)],
          [t('workloads.lastScheduled'), time(status.lastScheduledAt)],
          [t('workloads.lastSucceeded'), time(status.lastSucceededAt)],
          [t('workloads.next'), next.length > 0 && next],
          [t('site'), workload.site],
          [t('created'), time(metadata.creationTimestamp)],
        ]}
      />
    </Panel>
  );
}

function Spec() {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const fields = Object.entries(flatten(pruned(workload.spec)));
  return (
    <Panel title={t('workloads.spec')}>
      <Facts
        items={fields.map(([path, value]) => [
          path,
          <code key={path}>{typeof value === 'string' ? value : JSON.stringify(value)}</code>,
        ])}
      />
    </Panel>
  );
}
