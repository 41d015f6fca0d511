import { Checkbox } from 'antd';
import { useTranslation } from 'react-i18next';
import { DeviceFields } from '@/features/devices/late';
import { hasFixedSize, hasVolumes, type Pool } from '@/features/engines/definition';
import { FieldGroup, NumberField, ResourceFields, TextField, type Fields } from '@/forms/Fields';
import { isLeftOut, usualSize } from './pools';

interface Props {
  pool: Pool;
  fields: Fields;
  /** Whether it is the engine's only pool, which then needs no heading. */
  alone: boolean;
}

export function PoolFields({ pool, fields, alone }: Props) {
  const { t } = useTranslation();
  const { name, path } = pool;
  const leftOut = isLeftOut(pool, fields.values);
  const heading = (
    <>
      {pool.chosenAtCreation ? (
        <Checkbox
          checked={!leftOut}
          onChange={({ target }) => fields.set(`${path}.replicas`, target.checked ? usualSize(pool) : 0)}
        >
          <strong>{t('create.pool', { pool: name })}</strong>
        </Checkbox>
      ) : (
        <h3>{name}</h3>
      )}
      <span className="muted">
        {pool.description} {pool.chosenAtCreation && t('create.pool.final')}
      </span>
    </>
  );
  return (
    <FieldGroup name={name} heading={!alone && heading}>
      {!leftOut && (
        <>
          {pool.onDevices ? (
            <DeviceFields fields={fields} />
          ) : (
            <div className="columns">
              <NumberField
                fields={fields}
                path={`${path}.replicas`}
                label={t('members')}
                placeholder={String(usualSize(pool))}
                readOnly={hasFixedSize(pool)}
                hint={hasFixedSize(pool) ? t('change.scale.fixed') : undefined}
              />
              {hasVolumes(pool) && (
                <>
                  <TextField
                    fields={fields}
                    path={`${path}.storage`}
                    label={t('cluster.storage')}
                    placeholder={pool.storage}
                  />
                  <TextField
                    fields={fields}
                    path={`${path}.storageClass`}
                    label={t('create.storageClass')}
                    placeholder={t('create.storageClass.default')}
                  />
                </>
              )}
            </div>
          )}
          <ResourceFields fields={fields} path={`${path}.resources`} defaults={pool.resources} />
        </>
      )}
    </FieldGroup>
  );
}
