import { useQuery } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';
import { everyItem, unlessGone } from '@/api/reading';
import type { Rights } from '@/features/session/me';
import type { ForeignKind } from './kinds';

export type ForeignObject = Schemas['ForeignObjectView'];

export const OBJECT = '/api/v1/projects/{project}/foreign/{foreign_kind}/{name}';

/** Its pods are not on the stream. */
const PODS_EVERY = 5000;

export const atObject = ({ metadata, foreignKind }: ForeignObject) => ({
  project: metadata.namespace,
  foreign_kind: foreignKind,
  name: metadata.name,
});

export const ifMatch = ({ metadata }: { metadata: { uid: string; generation: number } }) => ({
  'If-Match': `"${metadata.uid}.${metadata.generation}"`,
});

export const objectAddress = (project: string, kind: string, name: string) =>
  `/projects/${project}/resources/${kind}/${name}`;

export const listAddress = (query: Record<string, string>) => `/resources?${new URLSearchParams(query).toString()}`;

/** Another operator's spec may hold a pod template, so it is left to platform admins where no level confines pods. */
export function mayWrite(rights: Rights, { spec }: ForeignKind, { name, labels }: Schemas['ProjectView']) {
  const confined = ['restricted', 'baseline'].includes(labels['pod-security.kubernetes.io/enforce'] ?? '');
  const open = !spec.adminsOnly && (confined || spec.resource.group === 'moorage.io');
  return open ? rights.may('operator', name) : rights.admin;
}

export const objectsQuery = (foreignKind: string, project: string) => ({
  queryKey: [...keys.foreign(foreignKind), project],
  queryFn: ({ signal }: { signal: AbortSignal }) =>
    everyItem((page) => {
      const query = { foreignKind, project: project || undefined, page };
      return api.GET('/api/v1/foreign', { params: { query }, signal });
    }),
});

export const useObject = (path: ReturnType<typeof atObject>) =>
  useQuery({
    queryKey: [...keys.foreign(path.foreign_kind), path.project, path.name],
    queryFn: ({ signal }) => unlessGone(body(api.GET(OBJECT, { params: { path }, signal }))),
    gcTime: 0,
  });

export const podsQuery = (object: ForeignObject) => ({
  queryKey: ['foreign-pods', object.metadata.uid],
  queryFn: async () => (await body(api.GET(`${OBJECT}/pods`, { params: { path: atObject(object) } }))).items,
  staleTime: 0,
  refetchInterval: PODS_EVERY,
});
