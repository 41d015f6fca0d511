import type { components } from './schema';

export type Schemas = components['schemas'];

export type Cluster = Schemas['ClusterView'];
export type Backup = Schemas['BackupView'];
export type Engine = Schemas['EngineView'];
export type Job = Schemas['JobView'];
export type Workload = Schemas['WorkloadView'];
export type Member = Schemas['MemberView'];
export type Plan = Schemas['Plan'];
export type Rollout = Schemas['Rollout'];
export type FileView = Schemas['FileView'];
export type Frame = Schemas['StreamFrame'];
export type Resources = Schemas['Resources'];
