import { Form, Input, InputNumber, Select } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Resources } from '@/api/models';
import { errorAt, flatten, textOf, type Values } from './values';

export interface Fields {
  values: Values;
  set: (path: string, value: unknown) => void;
  error: Error | null;
}

interface Props {
  fields: Fields;
  path: string;
  label: string;
  hint?: ReactNode;
  placeholder?: string;
  autoFocus?: boolean;
}

export function Field({ fields, path, label, hint, children }: Props & { children: ReactNode }) {
  const problem = errorAt(fields.error, path);
  return (
    <Form.Item
      label={label}
      htmlFor={path}
      validateStatus={problem && 'error'}
      help={(problem ?? hint) && <span id={`${path}-help`}>{problem ?? hint}</span>}
    >
      {children}
    </Form.Item>
  );
}

export const control = ({ fields, path, placeholder, autoFocus }: Props) => ({
  id: path,
  placeholder,
  autoFocus,
  'aria-invalid': errorAt(fields.error, path) !== undefined,
  'aria-describedby': `${path}-help`,
});

export function TextField(props: Props & { type?: 'password' | 'datetime-local' }) {
  const { fields, path, type } = props;
  return (
    <Field {...props}>
      <Input
        {...control(props)}
        type={type}
        step={type === 'datetime-local' ? 1 : undefined}
        // Browsers ignore `off` here, and would fill in the console's own password.
        autoComplete={type === 'password' ? 'new-password' : 'off'}
        spellCheck={false}
        value={textOf(fields.values[path])}
        onChange={(event) => fields.set(path, event.target.value)}
      />
    </Field>
  );
}

export function NumberField(props: Props & { readOnly?: boolean }) {
  const { fields, path } = props;
  const value = fields.values[path];
  return (
    <Field {...props}>
      <InputNumber
        {...control(props)}
        className="wide"
        precision={0}
        readOnly={props.readOnly}
        value={typeof value === 'number' ? value : null}
        onChange={(number) => fields.set(path, number)}
      />
    </Field>
  );
}

export function SelectField(props: Props & { options: { value: string; label?: string; disabled?: boolean }[] }) {
  const { fields, path, options } = props;
  return (
    <Field {...props}>
      <Select
        {...control(props)}
        showSearch
        virtual={false}
        options={options}
        value={textOf(fields.values[path]) || undefined}
        onChange={(value) => fields.set(path, value)}
      />
    </Field>
  );
}

/** Tells fields of the same label apart, such as those of two pools. Without a heading it adds nothing. */
export function FieldGroup({ name, heading, children }: { name: string; heading: ReactNode; children: ReactNode }) {
  if (!heading) return children;
  return (
    <div role="group" aria-label={name} className="field-group">
      <div className="row">{heading}</div>
      {children}
    </div>
  );
}

const AMOUNTS = ['requests.cpu', 'limits.cpu', 'requests.memory', 'limits.memory'] as const;

export const resourcePaths = (path: string) => [path, ...AMOUNTS.map((amount) => `${path}.${amount}`)];

/** `defaults` stand in for the fields that are left empty. */
export function ResourceFields({ fields, path, defaults }: { fields: Fields; path: string; defaults: Resources }) {
  const { t } = useTranslation();
  const fallback = flatten(defaults);
  const problem = errorAt(fields.error, path);
  return (
    <>
      <div className="columns">
        {AMOUNTS.map((amount) => (
          <TextField
            key={amount}
            fields={fields}
            path={`${path}.${amount}`}
            label={t(amount)}
            placeholder={textOf(fallback[amount]) || t('noLimit')}
          />
        ))}
      </div>
      {problem && (
        <p className="field-problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
