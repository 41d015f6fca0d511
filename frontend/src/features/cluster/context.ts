import { createContext, use } from 'react';
import type { Cluster, Engine } from '@/api/models';

export interface Subject {
  cluster: Cluster;
  engine: Engine;
  /** What is known of the cluster may no longer be true. */
  stale: boolean;
  /** The person may change it, and read its files and logs. */
  operates: boolean;
  /** The person may also change what its pods run, enter them, and see its login. A privileged engine keeps that for platform admins. */
  governs: boolean;
}

export const SubjectContext = createContext<Subject | null>(null);

/** The cluster whose page this is. */
export function useSubject(): Subject {
  const subject = use(SubjectContext);
  if (!subject) throw new Error('useSubject is for the pages of a cluster');
  return subject;
}

export const clusterAddress = (project: string, name: string) => `/projects/${project}/clusters/${name}`;

export const tabAddress = ({ metadata }: Cluster, tab: string) =>
  `${clusterAddress(metadata.namespace, metadata.name)}/${tab}`;
