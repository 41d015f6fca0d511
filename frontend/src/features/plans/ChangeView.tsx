import { Alert } from 'antd';
import { useTranslation } from 'react-i18next';
import type { Plan } from '@/api/models';
import { Sentences } from '@/ui/Page';
import { FileDiff } from './FileDiff';
import { FieldChanges } from './PlanView';

/** The plan for what has no members and no steps. `creates` is the heading for the fields of a new object. */
export function ChangeView({ plan, creates }: { plan: Plan; creates?: string }) {
  const { t } = useTranslation();
  return (
    <>
      {!plan.changed && <p className="plan-empty">{t('plan.nothing')}</p>}
      {plan.blockers.length > 0 && <Alert showIcon type="error" title={<Sentences items={plan.blockers} />} />}
      {plan.warnings.length > 0 && <Alert showIcon type="warning" title={<Sentences items={plan.warnings} />} />}
      {plan.changed && plan.changes.length > 0 && (
        <FieldChanges changes={plan.changes} creates={creates} unset={t('plan.none')} />
      )}
      {plan.files.map((file) => (
        <FileDiff key={file.path} file={file} />
      ))}
    </>
  );
}
