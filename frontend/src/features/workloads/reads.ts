import { useQuery } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas, Workload } from '@/api/models';
import { everyItem, unlessGone } from '@/api/reading';
import type { Host } from '@/features/members/ContainerPicker';

export const WORKLOAD = '/api/v1/projects/{project}/workloads/{name}';
export const LEFTOVERS = '/api/v1/projects/{project}/leftovers';

export const atWorkload = ({ metadata }: Workload) => ({ project: metadata.namespace, name: metadata.name });

export const useWorkloads = (project: string) =>
  useQuery({
    queryKey: keys.workloads(project),
    queryFn: ({ signal }) =>
      everyItem((page) =>
        api.GET('/api/v1/workloads', { params: { query: { project: project || undefined, page } }, signal }),
      ),
  });

export const useWorkloadNamed = (project: string, name: string) =>
  useQuery({
    queryKey: [...keys.workloads(project), name],
    queryFn: ({ signal }) => unlessGone(body(api.GET(WORKLOAD, { params: { path: { project, name } }, signal }))),
    // Coming back to a name, the page must not show its deleted namesake first.
    gcTime: 0,
  });

export const leftoversQuery = (project: string) => ({
  queryKey: keys.leftovers(project),
  queryFn: async () => (await body(api.GET(LEFTOVERS, { params: { path: { project } } }))).items,
});

const options = (workload: Workload) => ({ params: { path: atWorkload(workload) } });

const podsQuery = (workload: Workload) => ({
  queryKey: keys.of(workload.id, 'pods'),
  queryFn: async () => (await body(api.GET(`${WORKLOAD}/pods`, options(workload)))).items,
});

export const usePods = (workload: Workload) => useQuery(podsQuery(workload));

/** There is nothing to read or to enter while a pod is pending. */
const asHosts = (pods: Schemas['WorkloadPod'][]): Host[] =>
  pods.map(({ name, uid, phase, containers, message }) => ({
    name,
    podUid: uid,
    message,
    containers: phase === 'Pending' ? [] : containers,
  }));

export const useHosts = (workload: Workload) => useQuery({ ...podsQuery(workload), select: asHosts });

const asRunningHosts = (pods: Schemas['WorkloadPod'][]) =>
  asHosts(pods.filter(({ phase }) => phase !== 'Succeeded' && phase !== 'Failed'));

export const useRunningHosts = (workload: Workload) => useQuery({ ...podsQuery(workload), select: asRunningHosts });

/** Newest first. */
export const useRevisions = (workload: Workload, enabled = true) =>
  useQuery({
    queryKey: keys.of(workload.id, 'rollouts'),
    queryFn: async () => (await body(api.GET(`${WORKLOAD}/rollouts`, options(workload)))).items,
    enabled,
  });

export const useRuns = (workload: Workload) =>
  useQuery({
    queryKey: keys.of(workload.id, 'runs'),
    queryFn: async () => (await body(api.GET(`${WORKLOAD}/runs`, options(workload)))).items,
  });

export const useEvents = (workload: Workload) =>
  useQuery({
    queryKey: keys.of(workload.id, 'events'),
    queryFn: async () => (await body(api.GET(`${WORKLOAD}/events`, options(workload)))).items,
  });

export const useTree = (workload: Workload) =>
  useQuery({
    queryKey: keys.of(workload.id, 'tree'),
    queryFn: () => body(api.GET(`${WORKLOAD}/tree`, options(workload))),
  });
