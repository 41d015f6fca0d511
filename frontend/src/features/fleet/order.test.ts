import { expect, it } from 'vitest';
import type { Cluster, Schemas } from '@/api/models';
import { FILTERS, matching, sorted, type Entry } from './order';

function entry(name: string, phase: Schemas['Phase'], known: Partial<Entry> = {}, status: object = {}) {
  const cluster = {
    kind: 'KafkaCluster',
    metadata: { name, namespace: 'shop', labels: { team: 'pay' } },
    spec: { paused: false, pausedSteps: [] },
    status: { phase, updateWaiting: false, jobs: [], members: [{ pod: { node: 'node-2' }, pin: {} }], ...status },
    filesPending: false,
  } as unknown as Cluster;
  return { cluster, stale: false, critical: 0, warning: 0, ...known } as Entry;
}

const names = (entries: Entry[]) => entries.map(({ cluster }) => cluster.metadata.name);

it('puts known trouble first, then what is unknown, failed jobs, alerts, disks and backups, and the quiet last', () => {
  const worstFirst = [
    entry('down', 'Failed'),
    entry('degraded-and-alerting', 'Degraded', { warning: 1 }),
    entry('degraded', 'Degraded'),
    entry('stale', 'Ready', { stale: true }),
    entry('job-failed', 'Ready', {}, { jobs: [{ state: 'Running' }, { state: 'Failed' }] }),
    entry('critical', 'Ready', { critical: 1 }),
    entry('warned', 'Ready', { warning: 4 }),
    entry('full', 'Ready', { disk: 0.93 }),
    entry('overdue', 'Ready', {}, { backups: { overdue: true } }),
    entry('busy', 'Updating'),
    entry('debugged', 'Ready', {}, { members: [{ pin: { state: 'Debug' } }] }),
    entry('c9', 'Ready', { disk: 0.1 }),
    entry('c10', 'Ready', { disk: 0.7 }, { jobs: [{ state: 'Finished' }] }),
  ];
  expect(names(sorted(worstFirst.toReversed(), 'state'))).toEqual(names(worstFirst));
});

it('sorts by disk with the fullest first and the unknown last', () => {
  const fleet = [entry('a', 'Ready'), entry('b', 'Ready', { disk: 0 }), entry('c', 'Ready', { disk: 0.5 })];
  expect(names(sorted(fleet, 'disk'))).toEqual(['c', 'b', 'a']);
});

it('never counts a stale cluster as healthy', () => {
  expect([false, true].map((stale) => FILTERS.unhealthy(entry('a', 'Ready', { stale })))).toEqual([false, true]);
});

it.each([
  ['', true],
  ['ORD kafka', true],
  ['shop/orders', true],
  ['team=pay node-2', true],
  ['orders redis', false],
  ['.*', false],
])('searching for "%s" gives %s', (search, found) => {
  expect(matching(search)(entry('orders', 'Ready').cluster)).toBe(found);
});
