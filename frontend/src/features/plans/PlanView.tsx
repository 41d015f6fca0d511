import { Alert, Select, Tabs } from 'antd';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Plan } from '@/api/models';
import { sentence } from '@/i18n/format';
import { Loading } from '@/ui/Loaded';
import { Sentences } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { BOOKKEEPING, FieldValue } from './FieldValue';
import { FileDiff } from './FileDiff';
import './plans.css';

const Editor = lazy(async () => ({ default: (await import('@/editor/Editor')).Editor }));

export function PlanView({ plan, refused, creates }: { plan: Plan; refused: boolean; creates?: boolean }) {
  const { t } = useTranslation();
  if (!plan.changed) return <p className="plan-empty">{t('plan.nothing')}</p>;
  const changes = plan.changes.filter(({ field }) => !BOOKKEEPING.test(field));

  const summary = (
    <div className="stack">
      {changes.length > 0 && <FieldChanges changes={changes} creates={creates ? t('plan.newCluster') : undefined} />}
      {!creates && plan.files.map((file) => <FileDiff key={file.path} file={file} />)}
      <Steps plan={plan} />
    </div>
  );
  return (
    <>
      {plan.blockers.length > 0 && (
        <Alert
          showIcon
          type={refused ? 'error' : 'warning'}
          title={t(refused ? 'plan.refused' : 'plan.blocked')}
          description={<Sentences items={plan.blockers} />}
        />
      )}
      {plan.rendered.length === 0 ? (
        summary
      ) : (
        <Tabs
          size="small"
          items={[
            { key: 'plan', label: t('plan.title'), children: summary },
            { key: 'rendered', label: t('plan.rendered'), children: <Rendered members={plan.rendered} /> },
          ]}
        />
      )}
      {plan.warnings.length > 0 && <Alert showIcon type="warning" title={<Sentences items={plan.warnings} />} />}
    </>
  );
}

export function FieldChanges({
  changes,
  creates,
  unset,
}: {
  changes: Plan['changes'];
  creates?: string;
  unset?: string;
}) {
  const { t } = useTranslation();
  return (
    <section className="plan-part">
      <h3>{creates ?? t('plan.changes')}</h3>
      {changes.map(({ field, before, after }) => (
        <div key={field} className="plan-line mono">
          <span className="grow">{field}</span>
          <span>
            {!creates && (
              <>
                <FieldValue value={before} unset={unset} /> →{' '}
              </>
            )}
            <strong>
              <FieldValue value={after} unset={unset} />
            </strong>
          </span>
        </div>
      ))}
    </section>
  );
}

function Steps({ plan }: { plan: Plan }) {
  const { t } = useTranslation();
  // An order that changes neither spec nor files, such as a command, may still set the members to work.
  const none = plan.changes.length + plan.files.length > 0 ? 'plan.noSteps' : 'plan.noRestarts';
  return (
    <section className="plan-part">
      <h3>
        {t('plan.steps')}
        <span className="muted">{plan.restarts.length > 0 && t('plan.restarts', { count: plan.restarts.length })}</span>
      </h3>
      {plan.steps.length + plan.waiting.length === 0 && <p className="plan-line muted">{t(none)}</p>}
      <ol aria-label={t('plan.steps')}>
        {plan.steps.map((step, index) => (
          <li key={index} className="plan-line plan-step">
            <span className="muted">{index + 1}</span>
            <span>
              <Chip tone={step.disruptive ? 'warn' : 'accent'}>
                {t(`step.${step.action}`, { defaultValue: step.action })}
              </Chip>
            </span>
            <strong>{step.member}</strong>
            <span className="muted">
              {sentence(step.reason)} {step.blockers.length > 0 && <Chip tone="bad">{t('plan.blockedStep')}</Chip>}
            </span>
          </li>
        ))}
        {plan.waiting.map((wait, index) => (
          <li key={`wait-${index}`} className="plan-line plan-step">
            <span className="muted">–</span>
            <span>
              <Chip>{t('plan.waits')}</Chip>
            </span>
            {wait.member && <strong>{wait.member}</strong>}
            <span className="muted">{sentence(wait.reasons.join('; '))}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Rendered({ members }: { members: Plan['rendered'] }) {
  const { t } = useTranslation();
  const [name, setName] = useState<string>();
  const [path, setPath] = useState<string>();
  const member = members.find((each) => each.name === name) ?? members[0];
  const file = member?.files.find((each) => each.path === path) ?? member?.files[0];
  return (
    <div className="panel plan-rendered">
      <div className="bar">
        <Select
          className="filter"
          aria-label={t('member')}
          value={member?.name}
          onChange={setName}
          options={members.map((each) => ({ value: each.name }))}
        />
        <Select
          className="filter"
          showSearch
          aria-label={t('plan.file')}
          value={file?.path}
          onChange={setPath}
          options={member?.files.map((each) => ({ value: each.path }))}
        />
        <span className="muted">{t('plan.masked')}</span>
      </div>
      {typeof file?.content === 'string' ? (
        <Suspense fallback={<Loading />}>
          <Editor readOnly path={file.path} text={file.content} />
        </Suspense>
      ) : (
        <p className="plan-line muted">{t('plan.notShown')}</p>
      )}
    </div>
  );
}
