import { useSubject } from '@/features/cluster/context';
import { late } from '@/ui/late';
import { engineOf, useForeignKinds } from './kinds';

const ClusterResources = late(async () => (await import('./ClusterResources')).ClusterResources);

/** Nothing more is fetched for an engine that brings no kinds. */
export function EngineResources() {
  const { engine } = useSubject();
  const kinds = useForeignKinds().data?.filter((kind) => kind.site === engine.site && engineOf(kind) === engine.name);
  return kinds && kinds.length > 0 && <ClusterResources kinds={kinds} />;
}
