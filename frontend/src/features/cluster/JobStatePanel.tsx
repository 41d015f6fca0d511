import { useTranslation } from 'react-i18next';
import type { Schemas } from '@/api/models';
import { sentence } from '@/i18n/format';
import { Facts, Panel } from '@/ui/Page';
import type { Tone } from '@/ui/Status';
import { useSubject } from './context';
import { worstJobsFirst } from './jobs';
import { LiveStatus } from './Signs';

const TONES: Record<Schemas['JobState'], Tone> = {
  Starting: 'busy',
  Running: 'good',
  Restarting: 'warn',
  Stopped: 'muted',
  Finished: 'muted',
  Failed: 'bad',
  Unknown: 'muted',
};

/** Every member can serve while the job that they are there for has failed, so this stands above them. */
export function JobStatePanel() {
  const { t } = useTranslation();
  const { cluster, stale } = useSubject();
  const jobs = worstJobsFirst(cluster);
  if (jobs.length === 0) return null;
  return (
    <Panel flush title={t('jobState.title')}>
      <ul className="tasks job-states">
        {/* An engine may run several jobs of one name. */}
        {jobs.map(({ name, state, message, facts }, index) => (
          <li key={index}>
            <div>
              <div className="row">
                <strong className="breakable">{name}</strong>
                <LiveStatus stale={stale} tone={TONES[state]}>
                  {t(`jobState.${state}`)}
                </LiveStatus>
              </div>
              {message && <p className="muted breakable">{sentence(message)}</p>}
            </div>
            {Object.keys(facts).length > 0 && <Facts items={Object.entries(facts)} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
