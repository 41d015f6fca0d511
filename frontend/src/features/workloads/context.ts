import { createContext, use } from 'react';
import type { Workload } from '@/api/models';

interface Shown {
  workload: Workload;
  /** What is known of it may no longer be true. */
  stale: boolean;
  /** The person may change it, and read its files and logs. */
  operates: boolean;
}

export const WorkloadContext = createContext<Shown | null>(null);

/** The workload whose page this is. */
export function useWorkload(): Shown {
  const shown = use(WorkloadContext);
  if (!shown) throw new Error('useWorkload is for the pages of a workload');
  return shown;
}

export const workloadAddress = (project: string, name: string) => `/projects/${project}/workloads/${name}`;

export const addressOf = ({ metadata }: Workload, tab?: string) =>
  workloadAddress(metadata.namespace, metadata.name) + (tab ? `/${tab}` : '');
