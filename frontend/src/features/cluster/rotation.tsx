/** Giving a cluster's clients a new password. */

import { useTranslation } from 'react-i18next';
import { api, at, body, CLUSTER } from '@/api/client';
import type { Cluster } from '@/api/models';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { sentence } from '@/i18n/format';
import { Time } from '@/ui/Time';
import { useSubject } from './context';
import { LiveStatus } from './Signs';

const openRequest = ({ status }: Cluster) =>
  status.requests.find(({ action, outcome }) => action === 'RotatePassword' && outcome === 'Waiting');

const applying = ({ status: { password, bootstrapped } }: Cluster) =>
  bootstrapped && password !== null && password.applied !== password.wanted;

export const hasRotation = (cluster: Cluster) =>
  applying(cluster) || openRequest(cluster) !== undefined || Boolean(cluster.status.password?.rotatedAt);

export function Rotation() {
  const { t } = useTranslation();
  const { cluster, stale } = useSubject();
  const request = openRequest(cluster);
  if (!applying(cluster) && !request) return <Time value={cluster.status.password?.rotatedAt} />;
  return (
    <>
      <LiveStatus tone="busy" stale={stale}>
        {t(applying(cluster) ? 'rotate.applying' : 'rotate.waiting')}
      </LiveStatus>{' '}
      <span className="muted">{sentence(request?.message ?? '')}</span>
    </>
  );
}

export function RotateDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const path = at(useSubject().cluster);
  return (
    <PlanDialog
      danger
      title={t('rotate.title', { name: path.name })}
      intro={t('rotate.intro')}
      confirm={t('rotate')}
      send={({ dryRun }) => body(api.POST(`${CLUSTER}/connection/rotate`, { params: { path, query: { dryRun } } }))}
      onClose={onClose}
    />
  );
}
