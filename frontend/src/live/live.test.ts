import { QueryClient, QueryObserver } from '@tanstack/react-query';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { keys } from '@/api/keys';
import type { Cluster, Frame } from '@/api/models';
import { outdatedBy, patched } from './changes';
import { Feed } from './feed';
import { follow, RIGHTS_CHANGED, SILENCE, type Socket } from './stream';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const cluster = (uid: string, generation: number) => ({ metadata: { uid, generation } }) as Cluster;
const frame = (cursor: number, uid: string, type: Frame['type'] = 'changed'): Frame => ({
  cursor,
  type,
  group: 'moorage.io',
  kind: 'SomeCluster',
  foreignKind: null,
  project: 'p',
  name: uid,
  uid,
  clusterUid: uid,
  object: { ...cluster(uid, cursor) },
});

function following(cursor: number) {
  const sockets: (Socket & { cursor: number })[] = [];
  const log: string[] = [];
  const stop = follow(cursor, {
    connect(from) {
      const socket = { cursor: from, onmessage: null, onclose: null, close: vi.fn() };
      sockets.push(socket);
      return socket;
    },
    onChange: (change) => log.push(`change ${change.cursor}`),
    onLink: (link) => log.push(link),
    onResync: () => log.push('resync'),
    onRights: () => log.push('rights'),
  });
  const send = (sent: Partial<Frame>) =>
    sockets.at(-1)?.onmessage?.(new MessageEvent('message', { data: JSON.stringify(sent) }));
  const drop = (code = 1006) => sockets.at(-1)?.onclose?.({ code } as CloseEvent);
  return { joinedAt: () => sockets.map((socket) => socket.cursor), log, send, drop, stop };
}

it('rejoins at the last cursor, and is live only once it has caught up', () => {
  const { joinedAt, log, send, drop } = following(5);
  send({ type: 'heartbeat', cursor: 5 });
  send(frame(6, 'a'));
  drop();
  vi.advanceTimersToNextTimer();
  send(frame(7, 'a'));
  send({ type: 'heartbeat', cursor: 7 });
  expect(joinedAt()).toEqual([5, 6]);
  expect(log).toEqual(['live', 'change 6', 'lost', 'change 7', 'live']);
});

it('gives up on a connection that has gone silent', () => {
  const { joinedAt, log, send } = following(5);
  send({ type: 'heartbeat', cursor: 9 });
  vi.advanceTimersByTime(SILENCE + 1000);
  expect([log, joinedAt()]).toEqual([
    ['live', 'lost'],
    [5, 9],
  ]);
});

it('ends when changes were missed', () => {
  const { log, send } = following(5);
  send({ type: 'resync', cursor: 900 });
  send(frame(901, 'a'));
  expect([log, vi.getTimerCount()]).toEqual([['resync'], 0]);
});

it('ends when the rights have changed, so that all is read again before it rejoins', () => {
  const { log, drop } = following(5);
  drop(RIGHTS_CHANGED);
  expect([log, vi.getTimerCount()]).toEqual([['rights'], 0]);
});

it('does not reconnect once it is stopped', () => {
  const { drop, stop } = following(5);
  drop();
  stop();
  expect(vi.getTimerCount()).toBe(0);
});

it('applies changes after the list, and none that the list already holds', () => {
  const fleet = { clusters: [cluster('a', 10), cluster('b', 10)], cursor: 10, listedAt: 0 };
  const pod = { ...frame(13, 'pod'), kind: 'Pod', clusterUid: 'a' };
  const frames = [frame(9, 'a'), frame(11, 'b', 'deleted'), frame(12, 'c'), pod];
  expect(patched(fleet, frames).clusters).toEqual([cluster('a', 10), cluster('c', 12)]);
});

it('reads a job and its project’s lists again when it changes, and no other job', () => {
  const cache = new QueryClient();
  const read = [[...keys.jobs('p'), 'cluster'], keys.job('p', 'a'), keys.job('p', 'b'), keys.jobs('other')];
  for (const key of read) cache.setQueryData(key, 'old');
  const feed = new Feed(cache);
  feed.add({ ...frame(1, 'uid'), kind: 'SomeJob', name: 'a', clusterUid: null });
  feed.flush();
  expect(read.map((key) => cache.getQueryState(key)?.isInvalidated)).toEqual([true, true, false, false]);
});

it('reads again after a read that a change overtook', async () => {
  const cache = new QueryClient();
  let truth = 'old';
  const slowRead = () => new Promise((resolve) => setTimeout(resolve, 1000, truth));
  const members = new QueryObserver(cache, { queryKey: keys.of('a', 'members'), queryFn: slowRead });
  members.subscribe(vi.fn());
  truth = 'new';
  new Feed(cache).add(frame(1, 'a'));
  await vi.advanceTimersByTimeAsync(3000);
  expect(members.getCurrentResult().data).toBe('new');
});

it.each(['SomeCluster', 'SomeJob', 'Backup'])('takes another operator’s %s for nothing of Moorage’s', (kind) => {
  const fleet = { clusters: [], cursor: 0, listedAt: 0 };
  const foreign = { ...frame(1, 'a'), group: 'example.com', kind, foreignKind: 'theirs' };
  expect(patched(fleet, [foreign])).toBe(fleet);
  expect(outdatedBy(foreign)).toEqual([keys.foreign('theirs')]);
});

it('keeps a workload out of the fleet, and reads its lists again', () => {
  const fleet = { clusters: [], cursor: 0, listedAt: 0 };
  const workload = { ...frame(1, 'a'), kind: 'Workload' };
  expect(patched(fleet, [workload])).toBe(fleet);
  expect(outdatedBy(workload)).toEqual(expect.arrayContaining([keys.workloads(''), keys.workloads('p')]));
});
