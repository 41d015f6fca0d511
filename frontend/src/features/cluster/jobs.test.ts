import { expect, it } from 'vitest';
import type { Cluster } from '@/api/models';
import { worstJobsFirst } from './jobs';

it('shows a failed job first, and keeps the engine’s order within a state', () => {
  const states = { e: 'Finished', d: 'Running', c: 'Running', b: 'Restarting', a: 'Failed' };
  const cluster = { status: { jobs: Object.entries(states).map(([name, state]) => ({ name, state })) } } as Cluster;
  expect(worstJobsFirst(cluster).map(({ name }) => name)).toEqual(['a', 'b', 'd', 'c', 'e']);
});
