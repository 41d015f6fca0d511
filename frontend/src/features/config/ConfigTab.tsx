import { useTranslation } from 'react-i18next';
import { at, CLUSTER } from '@/api/client';
import { useSubject } from '@/features/cluster/context';
import { FilesPending } from '@/features/rollouts/offers';
import { useRollouts } from '@/features/rollouts/useRollouts';
import { FileSpace } from './FileSpace';

export function ConfigTab() {
  const { t } = useTranslation();
  const { cluster, engine, governs } = useSubject();
  const { revision } = cluster.status;
  const running = useRollouts().data?.find((rollout) => rollout.revision === revision)?.files;
  const defaults = Object.keys(engine.files);
  const locked = governs ? undefined : t('config.privileged');
  return (
    <>
      <FilesPending />
      <FileSpace
        owner={{ uid: cluster.metadata.uid, route: CLUSTER, at: at(cluster), revision, running, defaults, locked }}
      />
    </>
  );
}
