/** Controls made from a schema, so that a field which an engine adds needs no change here. */

import { DeleteOutlined } from '@ant-design/icons';
import { Button, Input, InputNumber, Select } from 'antd';
import { useState, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError, causesOf } from '@/api/errors';
import { control, Field } from '@/forms/Fields';
import { unlessEmpty, valueAt, withValue } from '@/forms/tree';
import { errorAt, isObject, textOf } from '@/forms/values';
import { isWithin, itemsOf, labelOf, type Schema } from './schema';

interface Props {
  schema: Schema;
  path: string;
  value: unknown;
  error: Error | null;
  /** With undefined for a field that is left to its default. */
  onChange: (value: unknown) => void;
}

type Labelled = Props & { label: string; required?: boolean };

const entriesOf = ({ additionalProperties: each }: Schema) => (typeof each === 'object' ? each : undefined);
const isGroup = (schema: Schema) => Boolean(schema.properties ?? entriesOf(schema));

export function SchemaFields({ schema, path, value, error, onChange }: Props) {
  const fields = Object.entries(schema.properties ?? {});
  const required = (key: string) => schema.required?.includes(key) ?? false;
  return (
    <div className="generated">
      {fields
        .toSorted(([a], [b]) => Number(required(b)) - Number(required(a)))
        .toSorted(([, a], [, b]) => Number(isGroup(a)) - Number(isGroup(b)))
        .map(([key, field]) => {
          const Kind = isGroup(field) ? Group : Leaf;
          return (
            <Kind
              key={key}
              schema={field}
              label={field.title ?? labelOf(key)}
              required={required(key)}
              path={`${path}.${key}`}
              value={valueAt(value, [key])}
              error={error}
              onChange={(changed) => onChange(unlessEmpty(withValue(value, [key], changed)))}
            />
          );
        })}
    </div>
  );
}

/** Descriptions put code between backticks. */
function Described({ text = '' }: { text?: string }) {
  return text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

function Group(props: Labelled) {
  const { schema, label, error, path } = props;
  const each = entriesOf(schema);
  const problem = errorAt(error, path);
  return (
    <div role="group" aria-label={label} className="generated-group">
      <div className="row">
        <h3>{label}</h3>
        <span className="muted">
          <Described text={schema.description} />
        </span>
      </div>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      {each ? <Entries {...props} schema={each} /> : <SchemaFields {...props} />}
    </div>
  );
}

/** A map, whose keys the person chooses. The schema is that of each value. */
function Entries({ schema, label, path, value, error, onChange }: Labelled) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  const entries = isObject(value) ? value : {};
  const Kind = isGroup(schema) ? Group : Leaf;
  const blank = isGroup(schema) ? {} : '';
  const set = (key: string, changed: unknown) => onChange(unlessEmpty(withValue(entries, [key], changed)));
  const addable = typed.trim() !== '' && !Object.hasOwn(entries, typed.trim());
  const add = () => {
    if (!addable) return;
    set(typed.trim(), blank);
    setTyped('');
  };
  return (
    <>
      {Object.entries(entries).map(([key, entry]) => (
        <div key={key} className="entry">
          <Kind
            lines
            schema={schema}
            label={key}
            path={`${path}.${key}`}
            value={entry}
            error={error}
            onChange={(changed) => set(key, changed ?? blank)}
          />
          <Button
            type="text"
            size="small"
            icon={<DeleteOutlined />}
            aria-label={t('schema.remove', { key })}
            onClick={() => set(key, undefined)}
          />
        </div>
      ))}
      <div className="row unbroken new-entry">
        <Input
          aria-label={t('schema.key', { field: label })}
          placeholder={t('name')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onPressEnter={(event) => {
            event.preventDefault(); // It would submit the form.
            add();
          }}
        />
        <Button disabled={!addable || undefined} onClick={add}>
          {t('schema.add')}
        </Button>
      </div>
    </>
  );
}

type ListProps = Omit<ComponentProps<typeof Input.TextArea>, 'onChange'> & {
  list: string[];
  onChange: (list: string[] | undefined) => void;
};

/** Lines and not tags, since tags cannot repeat, and a command's arguments do. */
export function List({ list, onChange, ...rest }: ListProps) {
  const [typed, setTyped] = useState('');
  const text = list.join('\n');
  return (
    <Input.TextArea
      {...rest}
      spellCheck={false}
      autoSize={{ maxRows: 12 }}
      value={itemsOf(typed).join('\n') === text ? typed : text}
      onChange={({ target }) => {
        const items = itemsOf(target.value);
        setTyped(target.value);
        onChange(items.length > 0 ? items : undefined);
      }}
    />
  );
}

function Leaf({ schema, label, required, path, value, error, onChange, lines }: Labelled & { lines?: boolean }) {
  const { t } = useTranslation();
  // A list's control also shows what is wrong with its items.
  const errors = causesOf(error).flatMap((cause) => (isWithin(cause.field, path) ? [{ ...cause, field: path }] : []));
  const fields = { values: {}, set: onChange, error: new ApiError({ status: 422, detail: '', errors }) };
  const common = control({
    fields,
    path,
    label,
    placeholder: schema.placeholder ?? t(required ? 'required' : 'schema.default'),
  });
  const numeric = schema.type === 'integer' || schema.type === 'number';
  const { minimum, maximum, items } = schema;
  const limit = minimum === undefined ? maximum !== undefined && 'atMost' : maximum === undefined ? 'atLeast' : 'range';
  const bounds = numeric && limit ? t(`schema.${limit}`, { minimum, maximum }) : '';
  const hint = [schema.description, bounds].join(' ').trim();

  function input() {
    const choices: (string | number | boolean)[] | undefined = schema.type === 'boolean' ? [true, false] : schema.enum;
    if (choices) {
      return (
        <Select<string | undefined>
          {...common}
          allowClear
          virtual={false}
          options={choices.map((choice) => ({
            value: String(choice),
            label: typeof choice === 'boolean' ? t(choice ? 'schema.true' : 'schema.false') : String(choice),
          }))}
          value={typeof value === 'boolean' ? String(value) : textOf(value) || undefined}
          onChange={(chosen) => onChange(choices.find((choice) => String(choice) === chosen))}
        />
      );
    }
    if (numeric) {
      return (
        <InputNumber
          {...common}
          className="wide"
          precision={schema.type === 'integer' ? 0 : undefined}
          value={typeof value === 'number' ? value : null}
          onChange={(number) => onChange(number ?? undefined)}
        />
      );
    }
    if (items?.type === 'string') {
      const list = Array.isArray(value) ? value.map(textOf) : [];
      if (!items.enum) return <List {...common} placeholder={t('schema.list')} list={list} onChange={onChange} />;
      return (
        <Select
          {...common}
          mode="multiple"
          virtual={false}
          notFoundContent={null}
          maxCount={schema.maxItems}
          options={items.enum.map((choice) => ({ value: choice }))}
          value={list}
          onChange={(chosen) => onChange(chosen.length > 0 ? chosen : undefined)}
          onInputKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      );
    }
    if (schema.type !== 'string' && !schema['x-kubernetes-int-or-string']) {
      return <Input {...common} readOnly placeholder={t('schema.yamlOnly')} value={JSON.stringify(value)} />;
    }
    const text = {
      ...common,
      spellCheck: false,
      value: textOf(value),
      onChange: ({ target }: { target: { value: string } }) => onChange(target.value || undefined),
    };
    return lines ? (
      <Input.TextArea {...text} className="mono" placeholder="" autoSize={{ maxRows: 12 }} />
    ) : (
      <Input {...text} autoComplete="off" />
    );
  }

  return (
    <Field fields={fields} path={path} label={label} hint={hint ? <Described text={hint} /> : undefined}>
      {input()}
    </Field>
  );
}
