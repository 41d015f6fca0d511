/** Whether clients outside Kubernetes can connect. */

import { useTranslation } from 'react-i18next';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { SelectField, type Fields } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import type { Values } from '@/forms/values';
import { patchCluster } from './changes';
import { useSubject } from './context';

export const EXPOSE = 'spec.expose.type';
export const NOT_EXPOSED = 'None';
const TYPES = ['NodePort', 'LoadBalancer'] as const;

/** The form's choice, as `spec.expose`. In a merge patch, a new type keeps the annotations. */
export function exposeOf(values: Values) {
  const type = TYPES.find((each) => each === values[EXPOSE]);
  return type ? { type } : null;
}

export function ExposeField({ fields }: { fields: Fields }) {
  const { t } = useTranslation();
  return (
    <SelectField
      fields={fields}
      path={EXPOSE}
      label={t('expose')}
      hint={t(`expose.${exposeOf(fields.values)?.type ?? NOT_EXPOSED}.hint`)}
      options={[{ value: NOT_EXPOSED, label: t('expose.None') }, ...TYPES.map((value) => ({ value }))]}
    />
  );
}

export function ExposeDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const { patch, fields } = useEdits({ [EXPOSE]: cluster.spec.expose?.type ?? NOT_EXPOSED });
  return (
    <PlanDialog
      title={t('expose.title', { name: cluster.metadata.name })}
      intro={t('expose.intro')}
      confirm={t('change.apply')}
      input={patch}
      paths={[EXPOSE]}
      form={(error) => <ExposeField fields={fields(error)} />}
      send={(terms) => patchCluster(cluster, { spec: { expose: exposeOf(fields(null).values) } }, terms)}
      onClose={onClose}
    />
  );
}
