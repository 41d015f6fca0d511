import { api, items } from '@/api/client';
import { keys } from '@/api/keys';

export const retainedQuery = (project: string) => ({
  queryKey: keys.volumes(project),
  async queryFn() {
    const volumes = await items(api.GET('/api/v1/projects/{project}/volumes', { params: { path: { project } } }));
    return volumes.map((volume) => ({ ...volume, project }));
  },
});

export type Retained = Awaited<ReturnType<ReturnType<typeof retainedQuery>['queryFn']>>[number];
