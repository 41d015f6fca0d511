import { useQuery } from '@tanstack/react-query';
import { api, at, body, CLUSTER } from '@/api/client';
import { keys } from '@/api/keys';
import type { Backup, Cluster } from '@/api/models';

export const BACKUP = '/api/v1/projects/{project}/backups/{name}';

async function everyPage(list: (page: string | null) => Promise<{ items: Backup[]; next: string | null }>) {
  let page = await list(null);
  const backups = page.items;
  while (page.next) {
    page = await list(new URL(page.next, location.href).searchParams.get('page'));
    backups.push(...page.items);
  }
  return backups;
}

/** Of every project, for the empty string. */
export const useProjectBackups = (project: string) =>
  useQuery({
    queryKey: [...keys.backups, project],
    queryFn: ({ signal }) =>
      everyPage((page) =>
        body(api.GET('/api/v1/backups', { params: { query: { page, project: project || undefined } }, signal })),
      ),
  });

export const useClusterBackups = (cluster: Cluster) =>
  useQuery({
    queryKey: keys.of(cluster.metadata.uid, 'backups'),
    queryFn: ({ signal }) =>
      everyPage((page) =>
        body(api.GET(`${CLUSTER}/backups`, { params: { path: at(cluster), query: { page } }, signal })),
      ),
  });
