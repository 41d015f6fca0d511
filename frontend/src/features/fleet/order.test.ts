import { expect, it } from 'vitest';
import type { Cluster, Schemas } from '@/api/models';
import { groupOf, matches, worstFirst } from './order';

const cluster = (name: string, phase: Schemas['Phase']) =>
  ({
    kind: 'KafkaCluster',
    metadata: { name, namespace: 'shop', labels: { team: 'pay' } },
    status: { phase, members: [{ pod: { node: 'node-2' } }] },
  }) as unknown as Cluster;

it('puts known trouble first, then what is unknown, and the healthy last', () => {
  const fleet = [
    cluster('c10', 'Ready'),
    cluster('c9', 'Ready'),
    cluster('busy', 'Updating'),
    cluster('stale', 'Ready'),
    cluster('down', 'Failed'),
  ];
  const sorted = worstFirst(fleet, ({ metadata }) => metadata.name === 'stale');
  expect(sorted.map(({ metadata }) => metadata.name)).toEqual(['down', 'stale', 'busy', 'c9', 'c10']);
});

it('never counts a stale cluster as ready', () => {
  expect([false, true].map((stale) => groupOf(cluster('a', 'Ready'), stale))).toEqual(['ready', 'trouble']);
});

it.each([
  ['', true],
  ['ORD kafka', true],
  ['team=pay node-2', true],
  ['orders redis', false],
  ['.*', false],
])('searching for "%s" gives %s', (search, found) => {
  expect(matches(cluster('orders', 'Ready'), search)).toBe(found);
});
