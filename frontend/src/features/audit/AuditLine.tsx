import { CodeSandboxOutlined, StopOutlined, UserOutlined } from '@ant-design/icons';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import { usePreferences } from '@/app/preferences';
import { FieldValue } from '@/features/plans/FieldValue';
import { ViaKubernetes } from '@/features/timeline/Line';
import { actorName, DEED_TONES } from '@/features/timeline/telling';
import { sentence } from '@/i18n/format';
import { Chip } from '@/ui/Status';
import { useUrlState } from '@/ui/useSearchParam';
import type { Entry } from './useAudit';

const SHOWN_AT_ONCE = 4;
const SUBJECTS = ['job', 'command', 'backup', 'alert', 'volume', 'member', 'secret', 'engine', 'user', 'group', 'name'];
const OTHER_SUBJECTS = ['pod', 'workload', 'foreignKind'];

const textOf = ({ detail }: Entry, ...keys: string[]) =>
  keys.map((key) => detail[key]).find((value) => typeof value === 'string') ?? '';

function headline(entry: Entry, t: TFunction): string {
  const { action, outcome, changes } = entry;
  const actor = actorName(entry.actor, t);
  if (action === 'LogIn' && outcome !== 'Succeeded') return t('audit.failedLogIn', { actor });
  const operation = textOf(entry, 'operation').replaceAll('_', ' ');
  const object = action.endsWith('ForeignObject') && `${textOf(entry, 'kind')} ${textOf(entry, 'object')}`;
  const named = object || textOf(entry, ...OTHER_SUBJECTS, ...SUBJECTS);
  const subject = operation.replace(/^terminal$/, 'open a terminal') || named || t('timeline.all');
  if (action === 'Scale' && textOf(entry, 'workload')) return t('audit.scaledWorkload', { actor, subject });
  return t(`deed.${action}`, { actor, subject, count: changes.length, defaultValue: action });
}

export function AuditLine({ entry }: { entry: Entry }) {
  const { t } = useTranslation();
  const { language } = usePreferences();
  const [, change] = useUrlState();
  const { actor, action, outcome, source, project, cluster, detail } = entry;
  const at = new Date(entry.createdAt);
  const stopped = outcome === 'Failed' || outcome === 'Refused';
  const doer = source === 'Kubernetes' ? <CodeSandboxOutlined aria-hidden /> : <UserOutlined aria-hidden />;
  const [why, note] = [textOf(entry, 'why', 'cause'), textOf(entry, 'note', 'reason')];
  const workload = textOf(entry, 'workload');
  const asked = [textOf(entry, 'method'), textOf(entry, 'path', 'address')].join(' ').trim();
  return (
    <li className={`tone-${stopped ? 'bad' : (DEED_TONES[action] ?? 'accent')}`}>
      <time
        className="muted"
        dateTime={entry.createdAt}
        title={at.toLocaleString(language, { dateStyle: 'medium', timeStyle: 'long' })}
      >
        {at.toLocaleTimeString(language, { hourCycle: 'h23' })}
      </time>
      <span className="timeline-mark">{stopped ? <StopOutlined aria-hidden /> : doer}</span>
      <div className="grow breakable">
        <div className="row">
          <span className="timeline-title">{headline(entry, t)}</span>
          {workload && <Chip>{t('audit.workload', { name: workload })}</Chip>}
          {outcome !== 'Succeeded' && <Chip tone={stopped ? 'bad' : 'warn'}>{t(`audit.outcome.${outcome}`)}</Chip>}
          {source === 'Kubernetes' && <ViaKubernetes actor={actor} />}
          {detail.late === true && (
            <span title={t('audit.late.hint')}>
              <Chip tone="warn">{t('audit.late')}</Chip>
            </span>
          )}
        </div>
        {why && <p>{sentence(why)}</p>}
        {asked && <p className="muted mono">{asked}</p>}
        {note && <p className="notice">{note}</p>}
        {Array.isArray(detail.blockers) && detail.blockers.length > 0 && (
          <p className="muted">{t('timeline.despite', { blockers: detail.blockers.join('; ') })}</p>
        )}
        {typeof detail.omitted === 'number' && <p>{t('audit.omitted', { omitted: detail.omitted })}</p>}
        <Changes entry={entry} />
      </div>
      <div className="audit-about">
        {project ? (
          <button type="button" onClick={() => change({ project, cluster: cluster ?? undefined })}>
            {cluster ? `${project} / ${cluster}` : project}
          </button>
        ) : (
          <span className="muted">{t('audit.platform')}</span>
        )}
      </div>
      <div className="audit-about audit-actor">
        {actor && (
          <button type="button" title={t('audit.onlyActor', { name: actor })} onClick={() => change({ actor })}>
            {actor}
          </button>
        )}
      </div>
    </li>
  );
}

function Changes({ entry: { action, changes, detail } }: { entry: Entry }) {
  const { t } = useTranslation();
  const fresh = action.startsWith('Create') || action === 'Restore' || 'createdAt' in detail;
  const lines = changes.map(({ field, before, after }) => (
    <div key={field} className="row mono">
      <span className="muted">{field}</span>
      <span>
        {!fresh && <>{detail.beforeUnknown === true ? t('audit.unknown') : <FieldValue value={before} />} → </>}
        <strong>
          <FieldValue value={after} />
        </strong>
      </span>
    </div>
  ));
  if (lines.length <= SHOWN_AT_ONCE + 1) return lines;
  return (
    <>
      {lines.slice(0, SHOWN_AT_ONCE)}
      <details>
        <summary className="muted">{t('timeline.more', { count: lines.length - SHOWN_AT_ONCE })}</summary>
        {lines.slice(SHOWN_AT_ONCE)}
      </details>
    </>
  );
}
