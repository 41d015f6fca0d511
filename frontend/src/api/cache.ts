import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { ApiError, hasStatus } from './errors';
import { keys } from './keys';

function noticeSignOut(error: Error) {
  if (hasStatus(error, 401)) cache.setQueryData(keys.me, null);
}

const passing = (error: Error | null) => error instanceof ApiError && error.passing;

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The stream says what is outdated, so nothing is read again for its age: only for having failed.
    queries: {
      staleTime: Infinity,
      retry: false,
      refetchInterval: (query) => passing(query.state.error) && 3000,
      networkMode: 'always',
    },
    // A change that waited for the network would be made long after the person had looked at its plan.
    mutations: { networkMode: 'always' },
  },
});
