/** What nearly every page needs: the fleet, and the sites, engines and projects that it lives in. */

import { useQuery } from '@tanstack/react-query';
import { api, body, items } from './client';
import { keys } from './keys';
import type { Cluster } from './models';

export interface Fleet {
  clusters: Cluster[];
  /** Where the list that began this fleet was taken. Frames after it have been applied. */
  cursor: number;
  listedAt: number;
}

async function listFleet(signal: AbortSignal): Promise<Fleet> {
  const list = (page: string | null) => body(api.GET('/api/v1/clusters', { params: { query: { page } }, signal }));
  let page = await list(null);
  const fleet = { clusters: page.items, cursor: page.cursor, listedAt: Date.now() };
  while (page.next) {
    page = await list(new URL(page.next, location.href).searchParams.get('page'));
    fleet.clusters.push(...page.items);
  }
  return fleet;
}

export const useFleet = () =>
  useQuery({ queryKey: keys.fleet, queryFn: ({ signal }) => listFleet(signal), structuralSharing: false });

export const useSites = () => useQuery({ queryKey: keys.sites, queryFn: () => items(api.GET('/api/v1/sites')) });

export const useEngines = () => useQuery({ queryKey: keys.engines, queryFn: () => items(api.GET('/api/v1/engines')) });

export const useProjects = () =>
  useQuery({ queryKey: keys.projects, queryFn: () => items(api.GET('/api/v1/projects')) });

/** Finds a cluster's engine. There is none until its operator has published one. */
export function useEngineOf() {
  const engines = useEngines().data;
  return ({ site, kind }: Cluster) => engines?.find((engine) => engine.site === site && engine.kind === kind);
}
