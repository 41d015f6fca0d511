import { expect, it } from 'vitest';
import type { Pool } from '@/features/engines/definition';
import { withChosenPools } from './pools';

const pools = [{ path: 'spec.pools.voter', replicas: 0, maxReplicas: 9, chosenAtCreation: true }] as Pool[];

it('sends none of the hidden fields of a pool that is left out', () => {
  expect(withChosenPools({ 'spec.storage': '1Gi', 'spec.pools.voter.storage': 'lots' }, pools)).toEqual({
    'spec.storage': '1Gi',
    'spec.pools.voter.replicas': 0,
  });
});

it('gives a chosen pool whose size was emptied the size that its field suggests', () => {
  expect(withChosenPools({ 'spec.pools.voter.replicas': null }, pools)).toEqual({ 'spec.pools.voter.replicas': 3 });
});
