/** A cluster's backup schedule, as the create form and the Backups tab edit it. */

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Checkbox } from 'antd';
import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import { ApiError } from '@/api/errors';
import type { Engine } from '@/api/models';
import { usePreferences } from '@/app/preferences';
import { patchCluster } from '@/features/cluster/changes';
import { useSubject } from '@/features/cluster/context';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { NumberField, SelectField, TextField, type Fields } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import { nest, shownBy, textOf, type Values } from '@/forms/values';
import { Failure } from '@/ui/Loaded';
import { useDebounced } from '@/ui/useDebounced';
import './backups.css';
import { onTheClock, viewerZone, zones } from './times';

const ENABLED = 'spec.backup.enabled';
const CRON = 'spec.backup.schedule';
const ZONE = 'spec.backup.timeZone';
const KEEP = 'spec.backup.keep';
const NIGHTLY = '0 2 * * *';
const KEPT = 7;

export const SCHEDULE_PATHS = [CRON, ZONE, KEEP];

export const hasBackups = (engine: Engine) => engine.capabilities.includes('Backup');

export const firstSchedule = (enabled: boolean) => ({ enabled, schedule: NIGHTLY, timeZone: viewerZone(), keep: KEPT });

/** A new cluster's values, without a schedule that is switched off or that its engine cannot have. */
export function withSchedule(values: Values, engine: Engine): Values {
  if (hasBackups(engine) && values[ENABLED] === true) return values;
  return Object.fromEntries(Object.entries(values).filter(([path]) => !path.startsWith('spec.backup.')));
}

export function NextRuns({ runs, zone }: { runs: string[]; zone: string }) {
  const { t } = useTranslation();
  const { language } = usePreferences();
  const own = viewerZone();
  const shown = [...new Set([zone, own])];
  return (
    <table className="runs" aria-label={t('schedule.next')}>
      <thead>
        <tr>
          {shown.map((each) => (
            <th key={each}>{t(each === zone ? 'schedule.nextIn' : 'schedule.yours', { zone: each })}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run}>
            {shown.map((each) => (
              <td key={each}>
                <time dateTime={run}>{onTheClock(run, each, language)}</time>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function usePreview(values: Values) {
  const schedule = useDebounced(textOf(values[CRON]).trim() || NIGHTLY, 250);
  const timeZone = textOf(values[ZONE]);
  return useQuery({
    queryKey: ['schedule', schedule, timeZone],
    async queryFn() {
      try {
        const { nextRuns } = await body(api.GET('/api/v1/schedules', { params: { query: { schedule, timeZone } } }));
        return { runs: nextRuns, zone: timeZone };
      } catch (error) {
        throw error instanceof ApiError ? error.under('spec.backup.') : error;
      }
    },
    enabled: values[ENABLED] === true,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function ScheduleFields({ fields: given }: { fields: Fields }) {
  const { t } = useTranslation();
  const { data, error } = usePreview(given.values);
  const enabled = given.values[ENABLED] === true;
  const fields = { ...given, error: error ?? given.error };
  return (
    <div className="schedule">
      <Checkbox checked={enabled} onChange={(event) => fields.set(ENABLED, event.target.checked)}>
        {t('schedule.enable')}
      </Checkbox>
      {enabled && (
        <div>
          <div className="columns">
            <TextField
              fields={fields}
              path={CRON}
              label={t('schedule.cron')}
              placeholder={NIGHTLY}
              hint={t('schedule.cron.hint')}
            />
            <SelectField
              fields={fields}
              path={ZONE}
              label={t('schedule.zone')}
              options={zones().map((value) => ({ value }))}
            />
            <NumberField
              fields={fields}
              path={KEEP}
              label={t('schedule.keep')}
              placeholder={String(KEPT)}
              hint={t('schedule.keep.hint')}
            />
          </div>
          {error ? !shownBy(error, SCHEDULE_PATHS) && <Failure error={error} /> : data && <NextRuns {...data} />}
        </div>
      )}
    </div>
  );
}

export function ScheduleDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const { backup } = cluster.spec;
  const edits = useEdits({ spec: { backup: backup ?? firstSchedule(true) } });
  const { values } = edits.fields(null);
  // A first schedule is sent whole, since the form's time zone is not the API's default.
  const patch = backup ? edits.patch : values[ENABLED] === true ? nest(values) : null;
  return (
    <PlanDialog
      title={t('schedule.title', { name: cluster.metadata.name })}
      intro={t('schedule.intro')}
      confirm={t('change.apply')}
      input={patch}
      paths={values[ENABLED] === true ? SCHEDULE_PATHS : []}
      form={(error) => <ScheduleFields fields={edits.fields(error)} />}
      send={(terms) => patchCluster(cluster, patch ?? {}, terms)}
      onClose={onClose}
    />
  );
}
