import { useInfiniteQuery } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import type { Schemas } from '@/api/models';
import { catalog } from '@/i18n/catalog';
import { texts } from './texts';

export type Entry = Schemas['AuditEntry'];

const PAGE = 50;
const MAX_SEARCH = 200;

export const FILTERS = ['q', 'actor', 'project', 'cluster', 'action', 'outcome', 'since', 'until'] as const;
export const OUTCOMES = ['Succeeded', 'Refused', 'Failed', 'Unknown'] as const;

const worded = Object.keys({ ...catalog, ...texts }).flatMap((key) => /^deed\.([A-Za-z]+)/.exec(key)?.[1] ?? []);
export const ACTIONS = [...new Set(worded)].sort() as Entry['action'][];

function instant(text: string | null) {
  const time = new Date(text ?? '');
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

/** The API's query for the page's address. What that address gets wrong is left out. */
export function searchOf(params: URLSearchParams) {
  return {
    q: params.get('q')?.slice(0, MAX_SEARCH),
    actor: params.get('actor') ?? undefined,
    project: params.get('project') ?? undefined,
    cluster: params.get('cluster') ?? undefined,
    action: ACTIONS.filter((each) => each === params.get('action')),
    outcome: OUTCOMES.filter((each) => each === params.get('outcome')),
    since: instant(params.get('since')),
    until: instant(params.get('until')),
  };
}

export type Search = ReturnType<typeof searchOf>;

export function exportAddress(search: Search, format: string) {
  const given = Object.entries(search).flatMap(([name, value]) => (value?.length ? [[name, String(value)]] : []));
  return `/api/v1/audit/export?${new URLSearchParams([...given, ['format', format]]).toString()}`;
}

export function useAudit(search: Search) {
  return useInfiniteQuery({
    queryKey: ['audit', search],
    queryFn: ({ pageParam: page }) =>
      body(api.GET('/api/v1/audit', { params: { query: { ...search, limit: PAGE, page } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => (next ? new URL(next, location.origin).searchParams.get('page') : null),
    select: ({ pages }) => pages.flatMap((page) => page.items.map((entry) => ({ ...entry, at: entry.createdAt }))),
    placeholderData: (before) => before,
    staleTime: 0,
  });
}
