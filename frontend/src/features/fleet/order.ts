import type { Cluster, Schemas } from '@/api/models';

const WORST_FIRST: Schemas['Phase'][] = [
  'Failed',
  'Halted',
  'Degraded',
  'Paused',
  'Updating',
  'Creating',
  'Deleting',
  'Ready',
];

/** Not knowing is worse than anything but known trouble. */
const UNKNOWN = WORST_FIRST.indexOf('Degraded') + 0.5;

export const GROUPS = ['trouble', 'changing', 'ready'] as const;
export type Group = (typeof GROUPS)[number];

export function groupOf({ status }: Cluster, stale: boolean): Group {
  if (stale || WORST_FIRST.indexOf(status.phase) <= WORST_FIRST.indexOf('Paused')) return 'trouble';
  return status.phase === 'Ready' ? 'ready' : 'changing';
}

const collator = new Intl.Collator('en', { numeric: true });

export function worstFirst(clusters: Cluster[], isStale: (cluster: Cluster) => boolean): Cluster[] {
  const rank = (cluster: Cluster) =>
    Math.min(WORST_FIRST.indexOf(cluster.status.phase), isStale(cluster) ? UNKNOWN : Infinity);
  return clusters.toSorted(
    (a, b) =>
      rank(a) - rank(b) ||
      collator.compare(a.metadata.namespace, b.metadata.namespace) ||
      collator.compare(a.metadata.name, b.metadata.name),
  );
}

/** Every word must occur somewhere in what names the cluster, its labels or its nodes. */
export function matches({ metadata, kind, site, status }: Cluster, search: string): boolean {
  const labels = Object.entries(metadata.labels).map(([key, value]) => `${key}=${value}`);
  const nodes = status.members.map((member) => member.pod?.node);
  const engine = kind.replace(/Cluster$/, '');
  const text = [metadata.name, metadata.namespace, engine, site, status.phase, status.version, ...labels, ...nodes]
    .join(' ')
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
