import { expect, it } from 'vitest';
import type { Cluster, Engine } from '@/api/models';
import { poolsIn, scaleIns } from './pools';

const engine = {
  pools: [
    { name: 'data', replicas: 3, chosenAtCreation: false },
    { name: 'voter', replicas: 0, chosenAtCreation: true },
  ],
} as Engine;

function cluster(spec: object, ordinals: Record<string, number[]> = {}) {
  const members = Object.entries(ordinals).flatMap(([pool, all]) =>
    all.map((ordinal) => ({ name: `${pool}-${ordinal}`, pool, ordinal })),
  );
  return { spec: { replicas: null, pools: {}, ...spec }, status: { members, demands: {} } } as Cluster;
}

it('leaves out a pool that the cluster was created without', () => {
  expect(poolsIn(engine, cluster({}))).toMatchObject([{ name: 'data' }]);
  expect(poolsIn(engine, cluster({ pools: { voter: { replicas: 1 } } }))).toHaveLength(2);
});

it('finds a scale-in in any pool, and the size that keeps all who are left', () => {
  const shrinking = cluster({ pools: { voter: { replicas: 1 } } }, { data: [0, 1, 2], voter: [0, 1, 3] });
  expect(scaleIns(engine, shrinking)).toMatchObject([
    { pool: { path: 'spec.pools.voter' }, leaving: ['voter-1', 'voter-3'], size: 4 },
  ]);
});
