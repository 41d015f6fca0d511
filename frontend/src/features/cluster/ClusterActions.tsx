import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { SpecDialog } from '@/features/create/SpecDialog';
import { DevicesDialog } from '@/features/devices/late';
import { ActionMenu } from '@/ui/ActionMenu';
import { PauseDialog, ResourcesDialog, ScaleDialog, VersionDialog } from './changes';
import { useSubject } from './context';
import { DeleteDialog } from './DeleteDialog';

function YamlDialog({ onClose }: { onClose: () => void }) {
  return <SpecDialog cluster={useSubject().cluster} onClose={onClose} />;
}

const DIALOGS = {
  devices: DevicesDialog,
  scale: ScaleDialog,
  resources: ResourcesDialog,
  version: VersionDialog,
  pause: PauseDialog,
  yaml: YamlDialog,
  delete: DeleteDialog,
};

export function ClusterActions() {
  const { t } = useTranslation();
  const { cluster, engine, governs } = useSubject();
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const Dialog = open && DIALOGS[open];
  const going = cluster.status.phase === 'Deleting';
  const changes = (['devices', 'scale', 'resources', 'version', 'pause'] as const).filter((change) =>
    governs ? change !== 'devices' || engine.devicePool : change === 'pause',
  );
  return (
    <>
      {changes.map((change) => (
        <Button key={change} disabled={going} onClick={() => setOpen(change)}>
          {t(`change.${change}`)}
        </Button>
      ))}
      {governs && (
        <ActionMenu
          disabled={going}
          label={t('cluster.more')}
          items={[
            { key: 'yaml', label: t('spec.edit'), onClick: () => setOpen('yaml') },
            { key: 'delete', danger: true, label: t('cluster.delete'), onClick: () => setOpen('delete') },
          ]}
        />
      )}
      {Dialog && <Dialog onClose={() => setOpen(undefined)} />}
    </>
  );
}
