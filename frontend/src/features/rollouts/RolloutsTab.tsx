import { Button, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Rollout } from '@/api/models';
import { Attention } from '@/features/cluster/Attention';
import { useSubject } from '@/features/cluster/context';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Panel } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { Progress, RolloutStatus } from './Progress';
import { RolloutDialog } from './RolloutDialog';
import { useRollouts } from './useRollouts';

export function RolloutsTab() {
  const { t } = useTranslation();
  const { cluster, governs } = useSubject();
  const rollouts = useRollouts();
  const [target, setTarget] = useState<number>();

  const columns: TableColumnsType<Rollout> = [
    { title: t('revision'), width: 90, render: (_, { revision }) => <strong>{revision ?? '–'}</strong> },
    { title: t('state'), render: (_, { state }) => <RolloutStatus state={state} /> },
    {
      title: t('rollouts.what'),
      render: (_, rollout) => <What rollout={rollout} before={rollouts.data?.[rollouts.data.indexOf(rollout) + 1]} />,
    },
    {
      title: t('note'),
      width: '28%',
      className: 'breakable',
      render: (_, { note }) => note || <span className="muted">–</span>,
    },
    {
      title: t('who'),
      className: 'nowrap',
      render: (_, { author }) => author ?? <span className="muted">{t('rollouts.direct')}</span>,
    },
    { title: t('when'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
    {
      title: <span className="unseen">{t('actions')}</span>,
      align: 'right',
      hidden: !governs,
      render: (_, { revision }) =>
        revision !== null &&
        revision !== cluster.status.revision && (
          <Button size="small" onClick={() => setTarget(revision)}>
            {t('rollouts.backHere')}
          </Button>
        ),
    },
  ];

  return (
    <>
      <Attention />
      <Progress />
      <Panel flush title={t('rollouts.history')}>
        <Loaded query={rollouts}>
          {(rows) => (
            <DataTable
              rowKey={({ revision }) => revision ?? 'pending'}
              rows={rows}
              columns={columns}
              blank={<Blank title={t('rollouts.none')} />}
            />
          )}
        </Loaded>
      </Panel>
      {target !== undefined && (
        <RolloutDialog intent={{ kind: 'back', revision: target }} onClose={() => setTarget(undefined)} />
      )}
    </>
  );
}

/** What sets a revision apart from the one before it. */
function What({ rollout, before }: { rollout: Rollout; before?: Rollout }) {
  const { t } = useTranslation();
  if (rollout.revision === null) return <span className="muted">{rollout.message}</span>;
  if (!before)
    return (
      <span className="muted">
        {t(rollout.revision === 1 ? 'rollouts.first' : 'rollouts.oldest', { version: rollout.version })}
      </span>
    );
  const paths = Object.keys({ ...before.files, ...rollout.files }).filter(
    (path) => before.files[path] !== rollout.files[path],
  );
  return (
    <div className="row">
      {rollout.restores !== null && <Chip tone="accent">{t('rollouts.restores', { revision: rollout.restores })}</Chip>}
      {rollout.version !== before.version ? (
        <Chip>
          {before.version} → {rollout.version}
        </Chip>
      ) : (
        rollout.image !== before.image && <Chip title={rollout.image ?? undefined}>{t('rollouts.image')}</Chip>
      )}
      {JSON.stringify(rollout.resources) !== JSON.stringify(before.resources) && <Chip>{t('member.resources')}</Chip>}
      {paths.length > 3 ? (
        <Chip title={paths.join('\n')}>{t('rollouts.fileCount', { count: paths.length })}</Chip>
      ) : (
        paths.map((path) => <Chip key={path}>{path}</Chip>)
      )}
    </div>
  );
}
