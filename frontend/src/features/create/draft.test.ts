import { expect, it, vi } from 'vitest';
import type { Engine } from '@/api/models';
import { poolsOf } from '@/features/engines/definition';
import { forEngine, MADE, NAME, presetOf, PROJECT, valuesOf, withField, withPreset } from './draft';
import { idlePathsOf, pathsOf } from './pools';
import { itemsOf } from './schema';

// It needs a browser as it loads, and the backup schedule's controls import it.
vi.mock('@/app/preferences', () => ({}));

const small = { name: 'small', description: '', spec: { replicas: 2 } };
const large = { name: 'large', description: '', spec: { replicas: 9, replicasPerShard: 3 } };
const engine = {
  kind: 'SomeCluster',
  defaultVersion: '1',
  capabilities: [],
  presets: [small, large],
  pools: [
    { name: 'worker', volumes: {} },
    { name: 'master', volumes: { data: '/data' } },
    { name: 'gateway', volumes: {} },
  ],
} as unknown as Engine;

const STORE = 'spec.dependencies.store';
const fresh = forEngine(engine, { metadata: { name: 'a', namespace: 'p' } });
const named = withField(fresh, engine, STORE, 'shared');

it('names an existing dependency, and names none to have one made', () => {
  expect(named.manifest.spec).toMatchObject({ dependencies: { store: 'shared' } });
  expect(withField(named, engine, STORE, MADE).manifest).toEqual(fresh.manifest);
});

it('forgets a dependency in another project, and keeps it under another name', () => {
  expect([PROJECT, NAME].map((path) => valuesOf(withField(named, engine, path, 'other'))[STORE])).toEqual([
    undefined,
    'shared',
  ]);
});

it('leaves nothing of one preset in the next', () => {
  expect(withPreset(withPreset(fresh, engine, large), engine, small).manifest).toEqual(fresh.manifest);
});

it('is no longer a preset once a field of the engine’s own differs', () => {
  const chosen = withPreset(fresh, engine, large);
  const drafts = [chosen, withField(chosen, engine, 'spec.replicasPerShard', 1)];
  expect(drafts.map((draft) => presetOf(valuesOf(draft), engine)?.name)).toEqual(['large', undefined]);
});

it('asks about volumes only where a pool has them, and leaves the class that a dependency inherits to “Advanced”', () => {
  const pools = poolsOf(engine);
  expect(pools.flatMap(pathsOf).filter((path) => path.includes('storage'))).toEqual([
    'spec.pools.master.storage',
    'spec.pools.master.storageClass',
  ]);
  expect(pools.flatMap(idlePathsOf)).toEqual([
    'spec.storage',
    'spec.pools.gateway.storage',
    'spec.pools.gateway.storageClass',
  ]);
});

it('reads a list line by line, with its repeats, spaces and empty items', () => {
  expect(['-n\n1\n-m\n1\n', ' a b\n\nc', '\n'].map(itemsOf)).toEqual([['-n', '1', '-m', '1'], [' a b', '', 'c'], []]);
});
