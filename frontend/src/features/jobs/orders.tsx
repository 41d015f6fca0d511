/** Cancelling and deleting a job. */

import { Alert, Button } from 'antd';
import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import type { Job, Plan } from '@/api/models';
import { useSubject } from '@/features/cluster/context';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import { Sentences } from '@/ui/Page';
import { canCancel } from './state';
import { atJob, JOB } from './useJobs';

export interface Order {
  /** As it was when the dialog opened, so that the order never hits a namesake that has come since. */
  job: Job;
  action: 'cancel' | 'delete';
}

export function OrderButtons({ job, onOrder }: { job: Job; onOrder: (order: Order) => void }) {
  const { t } = useTranslation();
  const { name, deletionTimestamp } = job.metadata;
  if (!useSubject().operates || deletionTimestamp) return null;
  return (
    <div className="row end unbroken">
      {canCancel(job) && (
        <Button
          size="small"
          aria-label={t('jobs.cancel.title', { name })}
          onClick={() => onOrder({ job, action: 'cancel' })}
        >
          {t('cancel')}
        </Button>
      )}
      <Button
        danger
        size="small"
        aria-label={t('jobs.delete.title', { name })}
        onClick={() => onOrder({ job, action: 'delete' })}
      >
        {t('delete')}
      </Button>
    </div>
  );
}

/** A job's plan touches no member, so it is a sentence with the API's reservations. */
export function JobPlan({ plan, children }: { plan: Plan; children: string }) {
  return (
    <>
      <p>{children}</p>
      {plan.blockers.length > 0 && <Alert showIcon type="error" title={<Sentences items={plan.blockers} />} />}
      {plan.warnings.length > 0 && <Alert showIcon type="warning" title={<Sentences items={plan.warnings} />} />}
    </>
  );
}

export function OrderDialog({ job, action, onDone, onClose }: Order & { onDone?: () => void; onClose: () => void }) {
  const { t } = useTranslation();
  const { name, uid, generation } = job.metadata;
  function send({ dryRun }: Terms) {
    const params = { path: atJob(job), query: { dryRun }, header: { 'If-Match': `"${uid}.${generation}"` } };
    return body(action === 'cancel' ? api.POST(`${JOB}/cancel`, { params }) : api.DELETE(JOB, { params }));
  }
  return (
    <PlanDialog
      danger
      title={t(`jobs.${action}.title`, { name })}
      confirm={t(`jobs.${action}`)}
      dismiss={action === 'cancel' ? t('work.goOn') : undefined}
      send={send}
      show={(plan) => <JobPlan plan={plan}>{t(plan.changed ? `jobs.${action}.effect` : 'jobs.cancel.late')}</JobPlan>}
      onDone={onDone}
      onClose={onClose}
    />
  );
}
