import type { Cluster, Engine } from '@/api/models';
import { poolsOf, type Pool } from '@/features/engines/definition';

const wantedSize = ({ spec, status }: Cluster, pool: Pool) =>
  (pool.path === 'spec' ? spec : spec.pools[pool.name])?.replicas ?? status.demands[pool.name] ?? pool.replicas;

/** Without those that the cluster was created without, and so can never have. */
export const poolsIn = (engine: Engine, cluster: Cluster) =>
  poolsOf(engine).filter((pool) => !pool.chosenAtCreation || wantedSize(cluster, pool) > 0);

export interface ScaleIn {
  pool: Pool;
  leaving: string[];
  /** The size that keeps every member that is still there. */
  size: number;
}

export function scaleIns(engine: Engine, cluster: Cluster): ScaleIn[] {
  return poolsOf(engine).flatMap((pool) => {
    // Its members go by their devices, not by their ordinals. The table of devices shows those that are leaving.
    if (pool.onDevices) return [];
    const wanted = wantedSize(cluster, pool);
    const leaving = cluster.status.members.filter((member) => member.pool === pool.name && member.ordinal >= wanted);
    const size = Math.max(...leaving.map(({ ordinal }) => ordinal)) + 1;
    return leaving.length > 0 ? [{ pool, leaving: leaving.map(({ name }) => name), size }] : [];
  });
}
