/** Which pools a new cluster has, and which of their fields apply. */

import { NODES } from '@/features/devices/nodes';
import { hasVolumes, type Pool } from '@/features/engines/definition';
import { resourcePaths } from '@/forms/Fields';
import type { Values } from '@/forms/values';

const SMALLEST_QUORUM = 3;

/** The size of a pool that is wanted, where the person gives none. */
export const usualSize = (pool: Pool) =>
  pool.chosenAtCreation && pool.replicas === 0 ? Math.min(SMALLEST_QUORUM, pool.maxReplicas) : pool.replicas;

/** Those that `PoolFields` has a control for. */
export const pathsOf = (pool: Pool) => [
  pool.onDevices ? NODES : `${pool.path}.replicas`,
  ...(hasVolumes(pool) ? [`${pool.path}.storage`, `${pool.path}.storageClass`] : []),
  ...resourcePaths(`${pool.path}.resources`),
];

/** Those that mean nothing without a volume. `spec.storageClass` stays: a dependency that is made takes it. */
export function idlePathsOf(pool: Pool): string[] {
  if (pool.onDevices) return ['spec.replicas', 'spec.storageClass'];
  if (hasVolumes(pool)) return [];
  return [`${pool.path}.storage`, ...(pool.path === 'spec' ? [] : [`${pool.path}.storageClass`])];
}

/** A field that was emptied, which is null, is about to get another number. */
export function isLeftOut(pool: Pool, values: Values): boolean {
  const size = values[`${pool.path}.replicas`];
  return pool.chosenAtCreation && (size === undefined ? pool.replicas : size) === 0;
}
