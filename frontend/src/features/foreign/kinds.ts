import { useQuery } from '@tanstack/react-query';
import { api, items } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';

export type ForeignKind = Schemas['ForeignKindView'];

/** One for each site and name. */
export const useForeignKinds = () =>
  useQuery({ queryKey: keys.foreignKinds, queryFn: () => items(api.GET('/api/v1/foreign-kinds')) });

/** The engine that brings this kind. Then each object names its cluster in `spec.cluster`. */
export const engineOf = ({ metadata }: ForeignKind) => metadata.labels['moorage.io/engine'];
