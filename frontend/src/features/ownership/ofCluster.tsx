import { useQuery } from '@tanstack/react-query';
import { api, at, body, CLUSTER } from '@/api/client';
import { keys } from '@/api/keys';
import { useSubject } from '@/features/cluster/context';
import { Loaded } from '@/ui/Loaded';
import { Fate, Ownership } from './Tree';

function useTree() {
  const { cluster } = useSubject();
  return useQuery({
    queryKey: keys.of(cluster.metadata.uid, 'tree'),
    queryFn: () => body(api.GET(`${CLUSTER}/tree`, { params: { path: at(cluster) } })),
    // The stream does not report a cluster's Services, Secrets and ConfigMaps.
    staleTime: 0,
  });
}

export function OwnershipTab() {
  return <Ownership query={useTree()} />;
}

/** What has no owner is left out: the deletion policy decides about that. */
export function WhatGoes() {
  return (
    <div className="what-goes" tabIndex={0}>
      <Loaded query={useTree()}>{({ root }) => <Fate fate="goes" objects={[root]} />}</Loaded>
    </div>
  );
}
