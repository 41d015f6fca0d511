import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert } from 'antd';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, at, CLUSTER } from '@/api/client';
import { ConfirmByName } from '@/ui/ConfirmByName';
import { late } from '@/ui/late';
import { Failure } from '@/ui/Loaded';
import { useSubject } from './context';

const WhatGoes = late<object>(async () => (await import('@/features/ownership/ofCluster')).WhatGoes);

export function DeleteDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { cluster } = useSubject();
  const { name, uid, generation } = cluster.metadata;
  const destroys = cluster.spec.deletionPolicy === 'Delete';

  // The ETag makes sure that the deletion policy on the screen is the one that applies.
  const etag = `"${uid}.${generation}"`;
  const remove = (dryRun: boolean) =>
    api.DELETE(CLUSTER, { params: { path: at(cluster), query: { dryRun }, header: { 'If-Match': etag } } });
  const trial = useQuery({ queryKey: ['deletion', etag], queryFn: () => remove(true), gcTime: 0 });
  const deletion = useMutation({ mutationFn: () => remove(false), onSuccess: () => navigate('/') });

  return (
    <ConfirmByName
      title={t('cluster.delete.title', { name })}
      name={name}
      disabled={!trial.isSuccess}
      action={deletion}
      onClose={onClose}
    >
      <p>{t('cluster.delete.intro')}</p>
      <Alert
        showIcon
        type={destroys ? 'error' : 'info'}
        title={t(destroys ? 'cluster.delete.destroyed' : 'cluster.delete.kept')}
        description={destroys && cluster.status.devices.length > 0 && t('cluster.delete.wiped')}
      />
      {cluster.status.dependencies
        .filter(({ made }) => made)
        .map((provider) => (
          <p key={provider.engine}>{t('cluster.delete.made', { name: provider.cluster })}</p>
        ))}
      <WhatGoes />
      {trial.error && <Failure error={trial.error} retry={trial.refetch} />}
    </ConfirmByName>
  );
}
