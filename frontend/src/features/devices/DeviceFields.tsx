import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button, Input } from 'antd';
import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import { api, items } from '@/api/client';
import { causesOf } from '@/api/errors';
import { keys } from '@/api/keys';
import { isWithin } from '@/features/create/schema';
import { List } from '@/features/create/SchemaFields';
import { useRights } from '@/features/session/me';
import type { Fields } from '@/forms/Fields';
import { addTexts } from '@/i18n/start';
import './devices.css';
import { NODES, nodesIn, type DeviceNode } from './nodes';
import { texts } from './texts';

addTexts(texts);

export function DeviceFields({ fields }: { fields: Fields }) {
  const { t } = useTranslation();
  const nodes = nodesIn(fields.values[NODES]);
  const suggestions = useId();
  const known = useQuery({
    queryKey: keys.nodes,
    queryFn: () => items(api.GET('/api/v1/nodes')),
    enabled: useRights().admin,
  }).data;
  const unlisted = new Set(known?.map(({ name }) => name).filter((each) => !nodes.some(({ name }) => name === each)));
  const change = (index: number, part: Partial<DeviceNode>) =>
    fields.set(
      NODES,
      nodes.map((node, each) => (each === index ? { ...node, ...part } : node)),
    );
  const refused = (path: string) =>
    causesOf(fields.error).some(({ field }) => isWithin(field.replace(/\[(\d+)]/g, '.$1'), `${NODES}.${path}`));
  const marked = (path: string) => refused(path) && ({ status: 'error', 'aria-invalid': true } as const);
  return (
    <div role="group" aria-label={t('devices.title')} className="stack device-fields">
      <p className="muted">{t('devices.hint')}</p>
      <datalist id={suggestions}>
        {[...unlisted].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {nodes.map(({ name, devices }, index) => {
        const number = index + 1;
        return (
          <div key={index} className="device-node">
            <Input
              autoComplete="off"
              spellCheck={false}
              list={suggestions}
              aria-label={t('devices.node', { number })}
              placeholder={t('node')}
              {...marked(`${index}.name`)}
              value={name}
              onChange={({ target }) => change(index, { name: target.value.trim() })}
            />
            <List
              className="mono"
              aria-label={t('devices.of', { number })}
              placeholder={t('devices.paths')}
              {...marked(`${index}.devices`)}
              list={devices}
              onChange={(paths = []) => change(index, { devices: paths })}
            />
            <Button
              type="text"
              icon={<DeleteOutlined />}
              aria-label={t('devices.remove', { number })}
              onClick={() => fields.set(NODES, nodes.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <div>
        <Button
          icon={<PlusOutlined aria-hidden />}
          onClick={() => fields.set(NODES, [...nodes, { name: '', devices: [] }])}
        >
          {t('devices.add')}
        </Button>
      </div>
    </div>
  );
}
