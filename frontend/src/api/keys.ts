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
  of: (clusterUid: string, part: 'members' | 'timeline' | 'files' | 'rollouts' | 'backups') => [
    'live',
    clusterUid,
    part,
  ],
  metrics: (clusterUid: string) => ['metrics', clusterUid],
  charts: (clusterUid: string) => ['charts', clusterUid],
  usage: ['usage'],
  /** Users, groups, grants and tokens. */
  people: ['people'],
  /** All that the stream keeps fresh by having it read again. */
  live: ['live'],
} as const;
