import type { TableColumnsType } from 'antd';
import type { TFunction } from 'i18next';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import type { Cluster, Member } from '@/api/models';
import { tabAddress, useSubject } from '@/features/cluster/context';
import { HEALTH_TONES, LiveStatus } from '@/features/cluster/Signs';
import { metricColumn } from '@/features/metrics/columns';
import { useMetrics } from '@/features/metrics/useMetrics';
import { sentence } from '@/i18n/format';
import { ActionMenu } from '@/ui/ActionMenu';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Panel } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { ActionDialog } from './ActionDialog';
import { actionsFor, type Action } from './actions';
import './members.css';
import { useMembers } from './useMembers';

export function MembersPanel() {
  const { t } = useTranslation();
  const { cluster, engine } = useSubject();
  const { readyReplicas, replicas } = cluster.status;
  const { metrics, problem } = useMetrics(engine.columns.length > 0);
  const [chosen, choose] = useState<{ member: Member; action: Action }>();

  function hasRemarks(member: Member) {
    const { reasons, lastLog } = remarksOn(member, cluster, t);
    return reasons.length > 0 || Boolean(lastLog);
  }

  // The last scrape outlives a member's engine by some seconds.
  const numbersOf = ({ name, state }: Member) => (state === 'Running' ? metrics?.members[name] : undefined);

  const columns: TableColumnsType<Member> = [
    { title: t('member'), className: 'nowrap', render: (_, { name }) => <strong>{name}</strong> },
    {
      title: t('role'),
      render: (_, { role, leader }) =>
        role ? <Chip tone={leader ? 'accent' : 'muted'}>{role}</Chip> : <span className="muted">–</span>,
    },
    { title: t('health'), render: (_, member) => <Health member={member} /> },
    ...engine.columns.map((column) => metricColumn(column, numbersOf)),
    {
      title: t('revision'),
      className: 'nowrap',
      render: (_, { revision }) =>
        revision === cluster.status.revision ? (
          revision
        ) : (
          <Chip tone="warn" title={t('member.behind')}>
            {revision}
          </Chip>
        ),
    },
    {
      title: t('node'),
      className: 'nowrap',
      render: (_, { node, ip, nodeLost, cordoned }) => (
        <span title={ip ?? undefined}>
          {node ?? '–'}{' '}
          {nodeLost ? (
            <Chip tone="bad">{t('nodes.lost')}</Chip>
          ) : (
            cordoned && <Chip tone="warn">{t('nodes.cordoned')}</Chip>
          )}
        </span>
      ),
    },
    { title: t('member.resources'), className: 'nowrap', render: (_, member) => <Amounts member={member} /> },
    { title: t('volume'), className: 'nowrap', render: (_, member) => <Volume member={member} /> },
    {
      title: t('member.started'),
      className: 'nowrap muted',
      render: (_, { startedAt, restarts }) => (
        <>
          <Time value={startedAt} />{' '}
          {restarts > 0 && <Chip tone="warn">{t('member.restarts', { count: restarts })}</Chip>}
        </>
      ),
    },
    {
      title: <span className="unseen">{t('actions')}</span>,
      align: 'right',
      fixed: 'end',
      width: 48,
      render: (_, member) => <Menu member={member} onChoose={(action) => choose({ member, action })} />,
    },
  ];

  return (
    <Panel
      flush
      title={t('members')}
      actions={
        <span className="muted">
          {t('member.serving', { ready: readyReplicas, all: Math.max(replicas, cluster.status.members.length) })}
        </span>
      }
    >
      <Loaded query={useMembers()}>
        {(members) => (
          <DataTable
            className="members"
            rowKey="name"
            // In a row of their own, since the columns leave no room for sentences.
            expandable={{
              showExpandColumn: false,
              expandedRowKeys: members.filter(hasRemarks).map(({ name }) => name),
              rowExpandable: hasRemarks,
              expandedRowRender: (member) => <Remarks {...remarksOn(member, cluster, t)} />,
            }}
            rows={members}
            columns={columns}
            blank={<Blank title={t('member.none')} hint={t('member.none.hint')} />}
          />
        )}
      </Loaded>
      {problem && <p className="bar foot muted">{t('metrics.unavailable.because', { cause: problem.message })}</p>}
      {chosen && <ActionDialog {...chosen} onClose={() => choose(undefined)} />}
    </Panel>
  );
}

function Health({ member: { state, health } }: { member: Member }) {
  const { t } = useTranslation();
  return (
    <LiveStatus stale={useSubject().stale} tone={state === 'Running' ? HEALTH_TONES[health] : 'warn'}>
      {t(`health.${state === 'Running' ? health : state}`)}
    </LiveStatus>
  );
}

function remarksOn(member: Member, { status }: Cluster, t: TFunction) {
  const { operation, halt } = status;
  const { state, message, lastLog, waiting, requests } = member;
  const step = (action: string) => t(`step.${action}`, { defaultValue: action });
  const request = requests.at(-1);
  const reasons = [
    state === 'Running' && message,
    operation?.member === member.name && `${step(operation.action)}: ${operation.error ?? operation.reason}`,
    ...waiting.map((wait) => t('member.waits', { step: step(wait.action), reasons: wait.reasons.join('; ') })),
    (request?.outcome === 'Refused' || request?.outcome === 'Expired') &&
      t(`request.${request.outcome}`, { action: request.action, message: request.message }),
  ];
  return {
    reasons: reasons.filter((reason): reason is string => Boolean(reason)),
    lastLog: halt?.member === member.name ? null : lastLog,
  };
}

function Remarks({ reasons, lastLog }: ReturnType<typeof remarksOn>) {
  const { t } = useTranslation();
  return (
    <>
      {reasons.map((reason, index) => (
        <div key={index} className="muted breakable">
          {sentence(reason)}
        </div>
      ))}
      {lastLog && (
        <details>
          <summary className="muted">{t('member.lastLog')}</summary>
          <pre className="snippet tail">{lastLog}</pre>
        </details>
      )}
    </>
  );
}

function Amounts({ member: { resources, spec } }: { member: Member }) {
  const { t } = useTranslation();
  const { requests, limits } = resources;
  const own = [spec.resources.requests, spec.resources.limits].some(({ cpu, memory }) => cpu ?? memory);
  return (
    <>
      {limits.cpu ?? requests.cpu ?? '–'} <span className="muted">/</span> {limits.memory ?? requests.memory ?? '–'}{' '}
      {own && <Chip title={t('member.own.hint')}>{t('member.own')}</Chip>}
    </>
  );
}

function Volume({ member: { storage, capacity, volumeProblem } }: { member: Member }) {
  if (storage && capacity && storage !== capacity) {
    return (
      <span title={volumeProblem ?? undefined}>
        {capacity} → {storage}
      </span>
    );
  }
  return capacity ?? <span className="muted">{storage ?? '–'}</span>;
}

function Menu({ member, onChoose }: { member: Member; onChoose: (action: Action) => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { cluster, engine } = useSubject();
  const looks = (['logs', 'terminal'] as const).map((tab) => ({
    key: tab,
    label: t(`tab.${tab}`),
    disabled: member.podUid === null,
    onClick: () => void navigate(`${tabAddress(cluster, tab)}?member=${member.name}`),
  }));
  const actions = actionsFor(member, engine, cluster.status.operation).map((action) => ({
    key: action,
    label: t(`action.${action}`),
    danger: action === 'rebuild' || action === 'force',
    onClick: () => onChoose(action),
  }));
  return (
    <ActionMenu
      type="text"
      size="small"
      label={t('member.actions', { name: member.name })}
      items={[...looks, { type: 'divider' }, ...actions]}
    />
  );
}
