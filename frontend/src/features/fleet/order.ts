/** Which clusters the fleet shows, and in what order. */

import type { Cluster, Engine, Schemas } from '@/api/models';
import { jobsIn } from '@/features/cluster/jobs';

/** A cluster, with what is known of it from elsewhere. The values are plain, so that an unchanged row is not drawn. */
export interface Entry {
  cluster: Cluster;
  engine: Engine | undefined;
  stale: boolean;
  critical: number;
  warning: number;
  /** How full its fullest volume is, from 0 to 1, and whose that is. */
  disk: number | undefined;
  fullest: string | undefined;
}

/** As in the alert DiskFilling. */
export const NEARLY_FULL = 0.8;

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
const HEALTHY = WORST_FIRST.indexOf('Paused');

const phaseRank = ({ cluster }: Entry) => WORST_FIRST.indexOf(cluster.status.phase);
const healthRank = (entry: Entry) => Math.min(phaseRank(entry), entry.stale ? UNKNOWN : HEALTHY);

export const FILTERS = {
  unhealthy: (entry) => healthRank(entry) < HEALTHY,
  alerting: ({ critical, warning }) => critical + warning > 0,
  disk: ({ disk = 0 }) => disk > NEARLY_FULL,
  backup: ({ cluster: { status } }) => status.backups?.overdue === true || Boolean(status.backups?.problem),
  pending: ({ cluster }) => cluster.filesPending || cluster.status.updateWaiting,
  held: ({ cluster: { spec, status }, engine }) =>
    spec.paused ||
    spec.pausedSteps.length > 0 ||
    engine?.paused === true ||
    status.members.some(({ pin }) => pin.state === 'Stopped' || pin.state === 'Debug'),
  changing: ({ cluster }) => ['Updating', 'Creating', 'Deleting'].includes(cluster.status.phase),
} satisfies Record<string, (entry: Entry) => boolean>;

export type Filter = keyof typeof FILTERS;

type Comparison = (a: Entry, b: Entry) => number;

const collator = new Intl.Collator('en', { numeric: true });
const byText =
  (text: (entry: Entry) => string): Comparison =>
  (a, b) =>
    collator.compare(text(a), text(b));
const least =
  (amount: (entry: Entry) => number): Comparison =>
  (a, b) =>
    amount(a) - amount(b);
const having = (filter: Filter) => least((entry) => (FILTERS[filter](entry) ? 0 : 1));

const byName = byText(({ cluster }) => cluster.metadata.name);
const byProject = byText(({ cluster }) => cluster.metadata.namespace);

/** Never having had a backup is oldest, unless the engine has none to take. */
function backupTime({ cluster, engine }: Entry) {
  const at = cluster.status.backups?.lastAt;
  if (at) return Date.parse(at);
  return engine?.capabilities.includes('Backup') ? 0 : Number.MAX_SAFE_INTEGER;
}

/** Each begins with what most needs a look. */
export const SORTS = {
  state: [
    least(healthRank),
    least(({ cluster }) => (jobsIn(cluster, 'Failed').length > 0 ? 0 : 1)),
    least(({ critical }) => -critical),
    least(({ warning }) => -warning),
    having('disk'),
    having('backup'),
    least(phaseRank),
    having('held'),
    having('pending'),
  ],
  name: [byName],
  project: [byProject],
  engine: [byText(({ cluster }) => cluster.kind), byText(({ cluster }) => cluster.status.version ?? '')],
  disk: [least(({ disk = -1 }) => -disk)],
  backup: [having('backup'), least(backupTime)],
  created: [least(({ cluster }) => -Date.parse(cluster.metadata.creationTimestamp))],
} satisfies Record<string, Comparison[]>;

export type Sort = keyof typeof SORTS;

export function sorted(entries: Entry[], sort: Sort, reversed = false): Entry[] {
  const comparisons = [...SORTS[sort], byProject, byName];
  return entries.toSorted((a, b) => {
    for (const compare of comparisons) {
      const order = compare(a, b);
      if (order !== 0) return reversed ? -order : order;
    }
    return 0;
  });
}

const searched = new WeakMap<Cluster, string>();

function textOf(cluster: Cluster): string {
  let text = searched.get(cluster);
  if (text === undefined) {
    const { metadata, kind, site, status } = cluster;
    const labels = Object.entries(metadata.labels).map(([key, value]) => `${key}=${value}`);
    const nodes = status.members.map((member) => member.pod?.node);
    const engine = kind.replace(/Cluster$/, '');
    const words = [`${metadata.namespace}/${metadata.name}`, engine, site, status.phase, status.version];
    text = [...words, ...labels, ...nodes].join(' ').toLowerCase();
    searched.set(cluster, text);
  }
  return text;
}

/** Every word must occur somewhere in what names the cluster, its labels or its nodes. */
export function matching(search: string): (cluster: Cluster) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (cluster) => words.every((word) => textOf(cluster).includes(word));
}
