import { Alert, Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Rollout } from '@/api/models';
import { patchCluster } from '@/features/cluster/changes';
import { useSubject } from '@/features/cluster/context';
import { ForOperators } from '@/features/cluster/ForOperators';
import { LiveStatus } from '@/features/cluster/Signs';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { sentence } from '@/i18n/format';
import { Panel } from '@/ui/Page';
import type { Tone } from '@/ui/Status';
import { RolloutDialog, type Intent } from './RolloutDialog';
import './rollouts.css';
import { stageOf, type Stage } from './stage';
import { useRollouts } from './useRollouts';

const STAGE_TONES: Record<Stage, Tone> = {
  waiting: 'muted',
  updating: 'busy',
  updated: 'good',
  failed: 'bad',
  leftAlone: 'warn',
};

const STATE_TONES: Record<Rollout['state'], Tone> = {
  Pending: 'busy',
  Progressing: 'busy',
  Canary: 'warn',
  Paused: 'warn',
  Halted: 'bad',
  Refused: 'bad',
  Complete: 'good',
  Superseded: 'muted',
};

export function RolloutStatus({ state }: { state: Rollout['state'] }) {
  const { t } = useTranslation();
  return (
    <LiveStatus stale={useSubject().stale && state !== 'Superseded'} tone={STATE_TONES[state]}>
      {t(`rollout.${state}`)}
    </LiveStatus>
  );
}

/** The rollout under way, member by member. Creating the cluster is not one: there is nothing to go back to. */
export function Progress() {
  const { t } = useTranslation();
  const { cluster, governs } = useSubject();
  const { revision, stableRevision, halt } = cluster.status;
  const rollout = useRollouts().data?.find((each) => each.revision === revision);
  const [intent, setIntent] = useState<Intent>();
  const [holding, setHolding] = useState<'pause' | 'resume'>();
  const underWay = halt !== null || (stableRevision !== null && stableRevision !== revision);
  const { paused, pausedSteps } = cluster.spec;
  const others = pausedSteps.filter((step) => step !== 'Rollout');
  const hold = { spec: { pausedSteps: holding === 'pause' ? [...others, 'Rollout'] : others } };

  const actions = (
    <>
      {rollout && <RolloutStatus state={rollout.state} />}
      <ForOperators>
        {rollout?.state === 'Progressing' && (
          <Button size="small" onClick={() => setHolding('pause')}>
            {t('rollouts.pause')}
          </Button>
        )}
        {governs && stableRevision !== null && stableRevision !== revision && (
          <Button
            size="small"
            type={halt ? 'primary' : 'default'}
            onClick={() => setIntent({ kind: 'back', revision: stableRevision })}
          >
            {t('rollouts.backTo', { revision: stableRevision })}
          </Button>
        )}
        {!paused && !halt && pausedSteps.includes('Rollout') && (
          <Button size="small" type="primary" onClick={() => setHolding('resume')}>
            {t('rollouts.continue')}
          </Button>
        )}
        {governs && rollout?.state === 'Canary' && (
          <Button size="small" type="primary" onClick={() => setIntent({ kind: 'continue' })}>
            {t('rollouts.continue')}
          </Button>
        )}
      </ForOperators>
    </>
  );
  return (
    <>
      {underWay && (
        <Panel title={t('rollouts.underWay', { revision })} actions={actions}>
          <div className="stack">
            <Stages />
            {halt ? <Halt /> : rollout?.message && <p className="muted">{sentence(rollout.message)}</p>}
          </div>
        </Panel>
      )}
      {intent && <RolloutDialog intent={intent} onClose={() => setIntent(undefined)} />}
      {holding && (
        <PlanDialog
          title={
            holding === 'pause' ? t('rollouts.pause') : t('rollouts.continue.title', { name: cluster.metadata.name })
          }
          confirm={t(holding === 'pause' ? 'change.pause' : 'rollouts.continue')}
          send={(terms) => patchCluster(cluster, hold, terms)}
          onClose={() => setHolding(undefined)}
        />
      )}
    </>
  );
}

function Stages() {
  const { t } = useTranslation();
  const { cluster, stale } = useSubject();
  const { members, revision, operation } = cluster.status;
  return (
    <ul className="stages">
      {members.map((member) => {
        const stage = stageOf(member, revision, operation);
        return (
          <li key={member.name} className={`tone-${stale ? 'muted' : STAGE_TONES[stage]}`}>
            <strong>{member.name}</strong>
            <LiveStatus stale={stale} tone={STAGE_TONES[stage]}>
              {t(`stage.${stage}`)}
            </LiveStatus>
          </li>
        );
      })}
    </ul>
  );
}

function Halt() {
  const { t } = useTranslation();
  const { halt, members } = useSubject().cluster.status;
  if (!halt) return null;
  const lastLog = members.find(({ name }) => name === halt.member)?.lastLog;
  return (
    <>
      <Alert
        showIcon
        type="error"
        title={t('rollouts.halted', { member: halt.member, reason: halt.reason })}
        description={t('rollouts.halted.hint')}
      />
      {lastLog && (
        <pre className="snippet tail" tabIndex={0} aria-label={t('member.lastLog')}>
          {lastLog}
        </pre>
      )}
    </>
  );
}
