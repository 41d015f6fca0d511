import { expect, it } from 'vitest';
import type { Engine, Member } from '@/api/models';
import { actionsFor } from './actions';

const leader = {
  name: 'c-redis-0',
  leader: true,
  podUid: 'p',
  storage: '1Gi',
  spec: { state: 'Running' },
  waiting: [],
} as unknown as Member;
const engine = (...capabilities: Engine['capabilities']) => ({ capabilities }) as Engine;

it('offers switchover and rebuild only where the engine can', () => {
  expect(actionsFor(leader, engine(), null)).toEqual(['restart', 'stop', 'debug', 'resources', 'storage']);
  expect(actionsFor(leader, engine('Switchover', 'Rebuild'), null)).toEqual(
    expect.arrayContaining(['switchover', 'rebuild']),
  );
});

it('offers a stopped member nothing that needs a pod', () => {
  const stopped: Member = { ...leader, leader: false, podUid: null, spec: { ...leader.spec, state: 'Stopped' } };
  expect(actionsFor(stopped, engine('Switchover', 'Rebuild'), null)).toEqual([
    'start',
    'debug',
    'resources',
    'storage',
  ]);
});
