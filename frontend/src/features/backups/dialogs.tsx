import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Checkbox } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import type { Backup, Plan } from '@/api/models';
import { usePreferences } from '@/app/preferences';
import { clusterAddress } from '@/features/cluster/context';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { SelectField, TextField } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import { textOf } from '@/forms/values';
import { ConfirmByName } from '@/ui/ConfirmByName';
import { Failure } from '@/ui/Loaded';
import { Sentences } from '@/ui/Page';
import { instantOf, onTheClock, viewerZone } from './times';
import { BACKUP } from './useBackups';

interface Props {
  backup: Backup;
  onClose: () => void;
}

const POINTS = ['backup', 'latest', 'time'] as const;

export function RestoreDialog({ backup: { metadata, status }, onClose }: Props) {
  const { t } = useTranslation();
  const { language } = usePreferences();
  const navigate = useNavigate();
  const path = { project: metadata.namespace, name: metadata.name };
  const { fields } = useEdits({ point: 'backup' });
  const { values } = fields(null);
  const name = textOf(values.name).trim();
  const timed = values.point === 'time';
  const time = timed ? instantOf(textOf(values.time)) : values.point === 'latest' ? 'latest' : undefined;
  const zone = viewerZone();
  return (
    <PlanDialog
      creates
      title={t('restore.title', { name: metadata.name })}
      intro={t('restore.intro', { when: onTheClock(status.startedAt ?? metadata.creationTimestamp, zone, language) })}
      confirm={t('restore')}
      input={name && time !== null ? { name, time } : null}
      awaiting={t(name ? 'restore.needsTime' : 'restore.needsName')}
      paths={timed ? ['name', 'time'] : ['name']}
      form={(error) => (
        <>
          <TextField
            autoFocus
            fields={fields(error)}
            path="name"
            label={t('restore.name')}
            hint={t('create.name.hint')}
          />
          <div className="columns">
            {status.pointInTime && (
              <SelectField
                fields={fields(error)}
                path="point"
                label={t('restore.point')}
                options={POINTS.map((value) => ({ value, label: t(`restore.point.${value}`) }))}
              />
            )}
            {timed && (
              <TextField type="datetime-local" fields={fields(error)} path="time" label={t('when')} hint={zone} />
            )}
          </div>
        </>
      )}
      send={({ dryRun, token }) =>
        body(api.POST(`${BACKUP}/restore`, { params: { path, query: { dryRun, token } }, body: { name, time } }))
      }
      onDone={() => void navigate(clusterAddress(path.project, name))}
      onClose={onClose}
    />
  );
}

export function DeleteBackup({ backup: { metadata, status }, onClose }: Props) {
  const { t } = useTranslation();
  const [force, setForce] = useState(false);
  const path = { project: metadata.namespace, name: metadata.name };
  const remove = (query: { dryRun?: boolean; force?: boolean }) =>
    body(api.DELETE(BACKUP, { params: { path, query } }));
  const trial = useQuery({
    queryKey: ['deletion', metadata.uid],
    queryFn: async () => (await remove({ dryRun: true })) as Plan,
    gcTime: 0,
  });
  const deletion = useMutation({
    mutationFn: () => remove({ force }),
    onSuccess: onClose,
    onError: () => void trial.refetch(),
  });
  const blockers = trial.data?.blockers ?? [];
  return (
    <ConfirmByName
      title={t('backups.delete', { name: path.name })}
      name={path.name}
      disabled={!trial.isSuccess || (blockers.length > 0 && !force)}
      action={deletion}
      onClose={onClose}
    >
      <p>{t(status.phase === 'Completed' ? 'backups.delete.data' : 'backups.delete.unfinished')}</p>
      {blockers.length > 0 && (
        <Alert
          showIcon
          type="error"
          title={<Sentences items={blockers} />}
          description={
            <Checkbox checked={force} onChange={(event) => setForce(event.target.checked)}>
              {t('backups.delete.force')}
            </Checkbox>
          }
        />
      )}
      {trial.error && <Failure error={trial.error} retry={trial.refetch} />}
    </ConfirmByName>
  );
}
