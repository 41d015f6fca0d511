import { useTranslation } from 'react-i18next';
import { patchCluster } from '@/features/cluster/changes';
import { useSubject } from '@/features/cluster/context';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { useEdits } from '@/forms/useEdits';
import { DeviceFields } from './DeviceFields';
import { NODES, nodesIn } from './nodes';

/** Apart from the other pools' sizes, so that the plan is in sight of whoever takes a device off the list. */
export function DevicesDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const { patch, fields } = useEdits({ spec: cluster.spec });
  const unfinished = nodesIn(fields(null).values[NODES]).some(({ name, devices }) => !name || devices.length === 0);
  return (
    <PlanDialog
      wide
      title={t('devices.change.title', { name: cluster.metadata.name })}
      intro={t('devices.change.intro')}
      confirm={t('change.apply')}
      input={unfinished ? null : patch}
      awaiting={unfinished ? t('devices.unfinished') : undefined}
      form={(error) => <DeviceFields fields={fields(unfinished ? null : error)} />}
      send={(terms) => patchCluster(cluster, patch ?? {}, terms)}
      onClose={onClose}
    />
  );
}
