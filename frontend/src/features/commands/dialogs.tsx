import { useTranslation } from 'react-i18next';
import { api, at, body, CLUSTER } from '@/api/client';
import type { Schemas } from '@/api/models';
import { useSubject } from '@/features/cluster/context';
import { PlanDialog } from '@/features/plans/PlanDialog';

const COMMAND = `${CLUSTER}/commands/{command}` as const;

interface Props {
  command: Schemas['Command'];
  onClose: () => void;
}

export function RunDialog({ command, onClose }: Props) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const path = { ...at(cluster), command: command.name };
  return (
    <PlanDialog
      title={t('command.title', { command: command.title, name: path.name })}
      intro={command.description}
      confirm={t('command.run')}
      irreversibleFor={command.irreversible ? path.name : undefined}
      send={({ dryRun }) => body(api.POST(COMMAND, { params: { path, query: { dryRun } } }))}
      onClose={onClose}
    />
  );
}

export function CancelDialog({ command, onClose }: Props) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const path = { ...at(cluster), command: command.name };
  return (
    <PlanDialog
      title={t('command.cancel.title', { command: command.title })}
      intro={t('command.cancel.intro')}
      confirm={t('command.cancel')}
      dismiss={t('work.goOn')}
      send={({ dryRun }) => body(api.DELETE(COMMAND, { params: { path, query: { dryRun } } }))}
      onClose={onClose}
    />
  );
}
