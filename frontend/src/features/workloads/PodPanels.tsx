import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Advanced } from '@/features/create/Advanced';
import { SchemaFields } from '@/features/create/SchemaFields';
import { ResourceFields, TextField } from '@/forms/Fields';
import { fieldsOver } from '@/forms/over';
import { isObject, type Values } from '@/forms/values';
import { Panel } from '@/ui/Page';
import { withNumbers } from './draft';
import type { Kind } from './kinds';
import { OF_THE_PROGRAM, schemaOf, SELDOM, type Shaped } from './shapes';

interface Edited {
  manifest: Values;
  error: Error | null;
  onChange: (manifest: Values) => void;
}

const DEFAULTS = { requests: { cpu: '50m', memory: '256Mi' }, limits: { cpu: null, memory: '256Mi' } };

const withSpec = (manifest: Values, spec: unknown) => ({ ...manifest, spec: withNumbers(isObject(spec) ? spec : {}) });

export function SpecFields({
  manifest,
  error,
  onChange,
  fields,
  kind,
}: Edited & { fields: readonly Shaped[]; kind?: Kind }) {
  const { t } = useTranslation();
  return (
    <SchemaFields
      schema={schemaOf(fields, t, kind)}
      path="spec"
      value={manifest.spec}
      error={error}
      onChange={(spec) => onChange(withSpec(manifest, spec))}
    />
  );
}

export function ImageField({ manifest, error, onChange }: Edited) {
  const { t } = useTranslation();
  const fields = fieldsOver(manifest, onChange, error);
  return <TextField fields={fields} path="spec.image" label={t('field.image')} hint={t('field.image.hint')} />;
}

/** The fields of the pods, which are the same for every kind. Those that are seldom needed come after the children. */
export function PodPanels({ children, ...edited }: Edited & { children: ReactNode }) {
  const { t } = useTranslation();
  const { manifest, error, onChange } = edited;
  return (
    <>
      <Panel title={t('container')}>
        <ImageField {...edited} />
        <SpecFields {...edited} fields={OF_THE_PROGRAM} />
        <ResourceFields fields={fieldsOver(manifest, onChange, error)} path="spec.resources" defaults={DEFAULTS} />
      </Panel>
      {children}
      <Advanced
        hint={t('workloads.advanced')}
        schema={schemaOf(SELDOM, t)}
        manifest={manifest}
        error={error}
        onChange={(spec) => onChange(withSpec(manifest, spec))}
      />
    </>
  );
}
