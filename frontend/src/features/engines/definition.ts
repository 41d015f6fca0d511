import type { Engine } from '@/api/models';

/** An engine's pools, each with its place in a spec: the main pool's fields stand directly under `spec`. */
export const poolsOf = (engine: Engine) =>
  engine.pools.map((pool, index) => ({
    ...pool,
    path: index === 0 ? 'spec' : `spec.pools.${pool.name}`,
    /** It has one member for each device, and neither replicas nor a volume size. */
    onDevices: pool.name === engine.devicePool,
  }));

export type Pool = ReturnType<typeof poolsOf>[number];

export const hasVolumes = (pool: Pool) => !pool.onDevices && Object.keys(pool.volumes).length > 0;

export const hasFixedSize = (pool: Pool) => pool.minReplicas === pool.maxReplicas;

/** What the engine tells users of a cluster whose main pool has this size. */
export const noticesFor = (engine: Engine, replicas: number) =>
  engine.notices.filter(({ belowReplicas }) => belowReplicas === null || replicas < belowReplicas);

/** The engine's own versions, and those for which an admin has added an image. */
export const versionsOf = (engine: Engine) => [
  ...new Set([
    ...engine.versions.map(({ version }) => version),
    ...Object.keys(engine.images).filter((version) => version.includes('+')),
  ]),
];
