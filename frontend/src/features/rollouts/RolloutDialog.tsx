import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, at, body, CLUSTER } from '@/api/client';
import { tabAddress, useSubject } from '@/features/cluster/context';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import { NumberField } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';

export type Intent = { kind: 'files' | 'update' | 'continue' } | { kind: 'back'; revision: number };

export function RolloutDialog({ intent, onClose }: { intent: Intent; onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { cluster } = useSubject();
  const { patch, fields } = useEdits({});
  const canary = patch ?? {};
  const revision = intent.kind === 'back' ? intent.revision : undefined;

  function write({ dryRun, token, note }: Terms): Promise<object> {
    const params = { path: at(cluster), query: { dryRun } };
    switch (intent.kind) {
      case 'continue':
        return body(api.POST(`${CLUSTER}/rollouts/continue`, { params, body: canary }));
      case 'update':
        return body(api.POST(`${CLUSTER}/update`, { params, body: { ...canary, note } }));
      default:
        return body(api.POST(`${CLUSTER}/rollouts`, { params, body: { ...canary, revision, token, note } }));
    }
  }

  async function send(terms: Terms) {
    const answer = await write(terms);
    if (!terms.dryRun && location.pathname === tabAddress(cluster, 'config'))
      void navigate(tabAddress(cluster, 'rollouts'));
    return answer;
  }

  const form = (error: Error | null) => (
    <div className="columns">
      <NumberField
        fields={fields(error)}
        path="maxUpdated"
        label={t('rollouts.canary')}
        placeholder={t('rollouts.canary.off')}
      />
      <span />
    </div>
  );
  return (
    <PlanDialog
      wide={intent.kind !== 'continue'}
      withNote={intent.kind !== 'continue'}
      title={t(`rollouts.${intent.kind}.title`, { name: cluster.metadata.name, revision })}
      intro={intent.kind === 'back' ? t('rollouts.back.intro') : undefined}
      confirm={t(
        (
          {
            files: 'rollouts.rollOut',
            update: 'rollouts.rollOut',
            continue: 'rollouts.continue',
            back: 'rollouts.back',
          } as const
        )[intent.kind],
      )}
      input={canary}
      paths={['maxUpdated']}
      form={intent.kind === 'back' ? undefined : form}
      send={send}
      onClose={onClose}
    />
  );
}
