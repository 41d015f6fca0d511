import { useQuery } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import { hasStatus } from '@/api/errors';
import { keys } from '@/api/keys';

async function whoAmI() {
  try {
    return await body(api.GET('/api/v1/me'));
  } catch (error) {
    if (hasStatus(error, 401)) return null;
    throw error;
  }
}

/** Null when nobody is signed in. */
export const useMe = () => useQuery({ queryKey: keys.me, queryFn: whoAmI });
