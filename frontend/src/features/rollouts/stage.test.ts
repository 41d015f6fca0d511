import { expect, it } from 'vitest';
import type { Schemas } from '@/api/models';
import { stageOf } from './stage';

it.each([
  [1, 'Running', 'pinned', 'Serving', 'waiting'],
  [2, 'Running', 'older', 'Serving', 'updating'],
  [2, 'Running', 'older', 'Failed', 'updating'],
  [2, 'Running', 'pinned', 'Recovering', 'updating'],
  [2, 'Running', 'pinned', 'Failed', 'failed'],
  [2, 'Running', 'pinned', 'Serving', 'updated'],
  [1, 'Debug', 'pinned', 'Unknown', 'leftAlone'],
])('pinned to %i, %s, with the %s pod %s, is %s', (revision, state, stamp, health, stage) => {
  const member = { name: 'm', pin: { revision, state, stamp: 'pinned' }, pod: { stamp }, health };
  expect(stageOf(member as Schemas['MemberStatus'], 2, null)).toBe(stage);
});
