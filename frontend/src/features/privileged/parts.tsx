import { useQueryClient } from '@tanstack/react-query';
import { Alert, Checkbox } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Engine, Schemas } from '@/api/models';
import { ChangeView } from '@/features/plans/ChangeView';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { useRights } from '@/features/session/me';
import { addTexts } from '@/i18n/start';
import { texts } from './texts';

addTexts(texts);

type Project = Schemas['ProjectView'];

export function PrivilegesDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const [privileged, setPrivileged] = useState(project.privileged);
  const { name, site } = project;
  return (
    <PlanDialog
      danger={privileged}
      title={t('privileged.title', { name })}
      confirm={t('change.apply')}
      input={privileged === project.privileged ? null : { privileged }}
      form={() => (
        <div className="stack">
          <p>{t('privileged.warning')}</p>
          <Checkbox checked={privileged} onChange={({ target }) => setPrivileged(target.checked)}>
            {t('privileged.allow')}
          </Checkbox>
        </div>
      )}
      send={({ dryRun }) => {
        const params = { path: { project: name }, query: { dryRun } };
        return body(api.PUT('/api/v1/projects/{project}', { params, body: { site, privileged } }));
      }}
      show={(plan) => <ChangeView plan={plan} />}
      onDone={() => void cache.invalidateQueries({ queryKey: keys.projects })}
      onClose={onClose}
    />
  );
}

/** For the form that creates a cluster of a privileged engine. */
export function PrivilegesNeeded({ engine, project }: { engine: Engine; project: Project | undefined }) {
  const { t } = useTranslation();
  const obstacle = useRights().admin
    ? project && !project.privileged && t('privileged.notProject', { name: project.name })
    : t('privileged.notAdmin');
  return (
    <Alert
      showIcon
      type={obstacle ? 'warning' : 'info'}
      title={[t('privileged.engine', { engine: engine.title }), obstacle].filter(Boolean).join(' ')}
    />
  );
}
