import { useTranslation } from 'react-i18next';

/** How the API records a rollout, which is said in words elsewhere. */
export const BOOKKEEPING = /^spec\.(config\.bundle|rollout\.)/;

export function FieldValue({ value, unset }: { value: unknown; unset?: string }) {
  const { t } = useTranslation();
  if (value === null) return <span className="muted">{unset ?? t('plan.unset')}</span>;
  return typeof value === 'string' ? value : JSON.stringify(value);
}
