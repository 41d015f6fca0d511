import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { causesOf } from '@/api/errors';
import { valueAt } from '@/forms/tree';
import type { Values } from '@/forms/values';
import { Chip } from '@/ui/Status';
import { isWithin, leavesOf, type Schema } from './schema';
import { SchemaFields } from './SchemaFields';

interface Props {
  hint: string;
  /** Of the spec's fields that have no hand-made control. */
  schema: Schema;
  manifest: Values;
  error: Error | null;
  onChange: (spec: unknown) => void;
}

/** It opens by itself for a refusal of one of its fields. */
export function Advanced({ hint, schema, manifest, error, onChange }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const [seen, setSeen] = useState(error);
  const paths = leavesOf(schema, 'spec');
  if (error !== seen) {
    setSeen(error);
    if (causesOf(error).some(({ field }) => paths.some((path) => isWithin(field, path)))) setOpen(true);
  }
  const count = paths.filter((path) => valueAt(manifest, path.split('.')) != null).length;
  return (
    <details className="panel advanced" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong>{t('create.advanced')}</strong> <span className="muted">{hint}</span>{' '}
        {count > 0 && <Chip tone="accent">{t('create.advanced.set', { count })}</Chip>}
      </summary>
      {open && (
        <div className="panel-body">
          <SchemaFields schema={schema} path="spec" value={manifest.spec} error={error} onChange={onChange} />
        </div>
      )}
    </details>
  );
}
