import { useTranslation } from 'react-i18next';
import type { Schemas } from '@/api/models';
import { useSubject } from '@/features/cluster/context';
import { LiveStatus } from '@/features/cluster/Signs';
import { sentence } from '@/i18n/format';
import { addTexts } from '@/i18n/start';
import { DataTable } from '@/ui/DataTable';
import { Blank, Panel } from '@/ui/Page';
import type { Tone } from '@/ui/Status';
import { texts } from './texts';

addTexts(texts);

const TONES: Record<Schemas['DeviceState'], Tone> = {
  Probing: 'busy',
  Refused: 'bad',
  Accepted: 'busy',
  InUse: 'good',
  Releasing: 'busy',
  Cleaning: 'busy',
};

export function DevicesPanel() {
  const { t } = useTranslation();
  const { cluster, stale } = useSubject();
  return (
    <Panel flush title={t('devices.title')}>
      <DataTable
        rowKey={({ node, path }) => node + path}
        rows={cluster.status.devices}
        blank={<Blank title={t('devices.none')} />}
        columns={[
          { title: t('node'), className: 'nowrap', dataIndex: 'node' },
          { title: t('devices.device'), className: 'breakable', render: (_, { path }) => <code>{path}</code> },
          { title: t('member'), className: 'nowrap', render: (_, { member }) => member ?? '–' },
          {
            title: t('state'),
            render: (_, { state }) => (
              <LiveStatus stale={stale} tone={TONES[state]}>
                {t(`device.${state}`)}
              </LiveStatus>
            ),
          },
          {
            title: t('fleet.details'),
            width: '40%',
            className: 'muted breakable',
            render: (_, { message }) => sentence(message),
          },
        ]}
      />
    </Panel>
  );
}
