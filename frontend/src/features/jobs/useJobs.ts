import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { api, at, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Cluster, Job } from '@/api/models';
import { unlessGone } from '@/api/reading';
import type { Phase } from './state';

const JOBS = '/api/v1/projects/{project}/jobs';
export const JOB = `${JOBS}/{name}` as const;

const PAGE = 50;

/** The path parameters that name a job. */
export const atJob = ({ metadata }: Job) => ({ project: metadata.namespace, name: metadata.name });

/** Newest first. */
export function useJobs(cluster: Cluster, phase: Phase | undefined) {
  const { project, name } = at(cluster);
  return useInfiniteQuery({
    queryKey: [...keys.jobs(project), name, phase],
    queryFn: ({ pageParam: page, signal }) => {
      const query = { cluster: name, phase: phase && [phase], limit: PAGE, page };
      return body(api.GET(JOBS, { params: { path: { project }, query }, signal }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => (next ? new URL(next, location.origin).searchParams.get('page') : null),
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });
}

export const useJob = (project: string, name: string) =>
  useQuery({
    queryKey: keys.job(project, name),
    queryFn: ({ signal }) => unlessGone(body(api.GET(JOB, { params: { path: { project, name } }, signal }))),
  });
