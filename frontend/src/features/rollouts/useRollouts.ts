import { useQuery } from '@tanstack/react-query';
import { api, at, CLUSTER, items } from '@/api/client';
import { keys } from '@/api/keys';
import { useSubject } from '@/features/cluster/context';

/** Newest first. */
export function useRollouts() {
  const { cluster } = useSubject();
  return useQuery({
    queryKey: keys.of(cluster.metadata.uid, 'rollouts'),
    queryFn: () => items(api.GET(`${CLUSTER}/rollouts`, { params: { path: at(cluster) } })),
  });
}
