import { useTranslation } from 'react-i18next';
import type { Plan } from '@/api/models';
import { ChangeView } from '@/features/plans/ChangeView';

export function WorkloadPlan({ plan, creates }: { plan: Plan; creates?: string }) {
  const { t } = useTranslation();
  return (
    <>
      <ChangeView plan={plan} creates={creates} />
      {plan.restarts.length > 0 && (
        <section className="plan-part" aria-label={t('workloads.replaced')}>
          <h3>{t('workloads.replaced')}</h3>
          <p className="plan-line mono">{plan.restarts.join(', ')}</p>
        </section>
      )}
    </>
  );
}
