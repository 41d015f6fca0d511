import { useQuery } from '@tanstack/react-query';
import { api, at, CLUSTER, items } from '@/api/client';
import { keys } from '@/api/keys';
import { useSubject } from '@/features/cluster/context';

export function useMembers() {
  const { cluster } = useSubject();
  return useQuery({
    queryKey: keys.of(cluster.metadata.uid, 'members'),
    queryFn: () => items(api.GET(`${CLUSTER}/members`, { params: { path: at(cluster) } })),
  });
}
