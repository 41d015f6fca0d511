/** What a frame means for the query cache. */

import type { QueryKey } from '@tanstack/react-query';
import type { Fleet } from '@/api/catalog';
import { keys } from '@/api/keys';
import type { Cluster, Frame } from '@/api/models';

const isOfWorkload = ({ kind }: Frame) => kind === 'Workload' || kind === 'WorkloadPart';

const isCluster = (frame: Frame) =>
  !frame.foreignKind && !isOfWorkload(frame) && frame.uid !== null && frame.uid === frame.clusterUid;

/** Clusters are patched in place: a fleet is too large to list again at each change. */
export function patched(fleet: Fleet, frames: Frame[]): Fleet {
  const news = frames.filter((frame) => isCluster(frame) && frame.cursor > fleet.cursor);
  if (news.length === 0) return fleet;
  const clusters = new Map(fleet.clusters.map((cluster) => [cluster.metadata.uid, cluster]));
  for (const { type, uid, object } of news) {
    if (type === 'deleted') clusters.delete(uid ?? '');
    else if (object) clusters.set(uid ?? '', object as Cluster);
  }
  return { ...fleet, clusters: [...clusters.values()] };
}

/** All else is read again, and only if a page shows it. */
export function outdatedBy(frame: Frame): QueryKey[] {
  // Another operator's kind may be named like one of Moorage's, so the name says nothing before this is ruled out.
  if (frame.foreignKind) return [keys.foreign(frame.foreignKind)];
  const parts = (...names: Parameters<typeof keys.of>[1][]) =>
    names.map((name) => keys.of(frame.clusterUid ?? '', name));
  const volumes = keys.volumes(frame.project ?? '');
  const workloads = [keys.workloads(''), keys.workloads(frame.project ?? '')];
  if (isCluster(frame)) return [...parts('members', 'rollouts', 'files', 'timeline', 'tree'), volumes, keys.nodes];
  if (isOfWorkload(frame))
    return [...parts('pods', 'rollouts', 'runs', 'files', 'tree'), ...workloads, keys.leftovers(frame.project ?? '')];
  // Each engine has a kind of its own for its jobs.
  if (frame.kind?.endsWith('Job'))
    return [keys.jobs(frame.project ?? ''), keys.job(frame.project ?? '', frame.name ?? '')];
  const byKind: Record<string, QueryKey[]> = {
    Pod: parts('members', 'tree'),
    PersistentVolumeClaim: [...parts('tree'), volumes],
    Event: parts('timeline', 'events'),
    Deed: parts('timeline'),
    File: [...parts('files', 'timeline'), ...workloads],
    Rollout: parts('rollouts', 'files', 'timeline'),
    Backup: [...parts('backups', 'timeline'), keys.backups],
    Alert: [keys.alerts],
    Silence: [keys.silences],
    Project: [keys.projects],
    Engine: [keys.engines],
    ForeignKind: [keys.foreignKinds, keys.foreign(frame.name ?? '')],
    Node: [keys.nodes],
    Site: [keys.sites],
  };
  return byKind[frame.kind ?? ''] ?? [];
}
