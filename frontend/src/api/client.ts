import { t } from 'i18next';
import createClient from 'openapi-fetch';
import { ApiError } from './errors';
import type { Cluster, Schemas } from './models';
import type { paths } from './schema';

const DEADLINE = 30_000;

export const CLUSTER = '/api/v1/projects/{project}/clusters/{name}';
export const MEMBER = `${CLUSTER}/members/{member}` as const;

/** The path parameters that name a cluster. */
export const at = ({ metadata }: Cluster) => ({ project: metadata.namespace, name: metadata.name });

/** The deadline is for the answer to begin, since a followed log never ends. */
async function fetchInTime(request: Request): Promise<Response> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), DEADLINE);
  try {
    return await fetch(request, { signal: AbortSignal.any([request.signal, deadline.signal]) });
  } catch (error) {
    throw request.signal.aborted ? error : new ApiError({ status: 0, detail: t('unreachable') });
  } finally {
    clearTimeout(timer);
  }
}

/** Every call either succeeds or throws an ApiError. */
export const api = createClient<paths>({ fetch: fetchInTime, cache: 'no-store' });

api.use({
  onRequest({ params }) {
    // A browser resolves these in an address, which would send the request to another route.
    const name = Object.values(params.path ?? {}).find((value) => value === '' || value === '.' || value === '..');
    if (name !== undefined) throw new ApiError({ status: 400, detail: t('notAName', { name }) });
  },
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.headers.get('content-type')?.includes('problem+json')) {
      throw new ApiError((await response.json()) as Schemas['ProblemDocument']);
    }
    throw new ApiError({ status: response.status, detail: t('unexpectedAnswer', { status: response.status }) });
  },
});

export async function body<Data>(call: Promise<{ data?: Data; response: Response }>): Promise<Data> {
  const { data, response } = await call;
  if (data === undefined) throw new Error(t('unexpectedAnswer', { status: response.status }));
  return data;
}

export async function items<Item>(call: Promise<{ data?: { items: Item[] }; response: Response }>): Promise<Item[]> {
  return (await body(call)).items;
}

export function socketAddress(path: string, query: Record<string, string>): string {
  return `${location.origin.replace(/^http/, 'ws')}${path}?${new URLSearchParams(query).toString()}`;
}
