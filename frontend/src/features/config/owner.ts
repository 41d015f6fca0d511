import { createContext, use } from 'react';
import type { CLUSTER } from '@/api/client';
import type { WORKLOAD } from '@/features/workloads/reads';

/** A cluster or a workload: the routes for their files are alike. */
export interface FileOwner {
  uid: string;
  route: typeof CLUSTER | typeof WORKLOAD;
  at: { project: string; name: string };
  /** The revision that runs, and the digests of its files by path. */
  revision: number | null;
  running: Record<string, string> | undefined;
  /** The paths for which the engine has a default. */
  defaults: string[];
  /** Why the person can only read them, if so. */
  locked?: string;
}

export const FileOwnerContext = createContext<FileOwner | null>(null);

export function useFileOwner(): FileOwner {
  const owner = use(FileOwnerContext);
  if (!owner) throw new Error('useFileOwner is for what is inside a FileSpace');
  return owner;
}
