type Part = 'members' | 'timeline' | 'files' | 'rollouts' | 'backups' | 'tree' | 'pods' | 'runs' | 'events';

/** The query cache's keys. They are in one place because the stream must know which of them a change outdates. */
export const keys = {
  me: ['me'],
  fleet: ['fleet'],
  sites: ['live', 'sites'],
  engines: ['live', 'engines'],
  projects: ['live', 'projects'],
  nodes: ['live', 'nodes'],
  backups: ['live', 'backups'],
  alerts: ['live', 'alerts'],
  silences: ['live', 'silences'],
  volumes: (project: string) => ['live', 'volumes', project],
  jobs: (project: string) => ['live', 'jobs', project],
  job: (project: string, name: string) => ['live', 'job', project, name],
  /** Of a project, or with '' of all. A single workload's key goes on from its project's. */
  workloads: (project: string) => ['live', 'workloads', project],
  leftovers: (project: string) => ['live', 'leftovers', project],
  foreignKinds: ['live', 'foreign-kinds'],
  /** By the name of its registration. */
  foreign: (kind: string) => ['live', 'foreign', kind],
  /** Of a cluster or a workload. */
  of: (clusterUid: string, part: Part) => ['live', clusterUid, part],
  metrics: (clusterUid: string) => ['metrics', clusterUid],
  charts: (clusterUid: string) => ['charts', clusterUid],
  usage: ['usage'],
  /** Users, groups, grants and tokens. */
  people: ['people'],
  /** All that the stream keeps fresh by having it read again. */
  live: ['live'],
} as const;
