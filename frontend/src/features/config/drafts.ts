/**
 * Unsaved edits. They outlive the editor, a change of page and an expired session, and live only in memory, since a
 * file may hold secrets.
 */

import { useSyncExternalStore } from 'react';
import type { Cluster } from '@/api/models';
import type { TextFile } from '@/editor/document';

export interface Draft {
  /** The version that the edit began from, and its contents. */
  base: number;
  file: TextFile;
  text: string;
}

type Drafts = ReadonlyMap<string, Draft>;

const NONE: Drafts = new Map();
const byCluster = new Map<string, Drafts>();
const listeners = new Set<() => void>();

addEventListener('beforeunload', (event) => {
  if ([...byCluster.values()].some((drafts) => drafts.size > 0)) event.preventDefault();
});

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** By path. */
export const draftsOf = (cluster: Cluster) => byCluster.get(cluster.metadata.uid) ?? NONE;

export const useDrafts = (cluster: Cluster) => useSyncExternalStore(subscribe, () => draftsOf(cluster));

export function setDraft(cluster: Cluster, path: string, draft: Draft | null) {
  const drafts = new Map(draftsOf(cluster));
  if (draft) drafts.set(path, draft);
  else drafts.delete(path);
  byCluster.set(cluster.metadata.uid, drafts);
  for (const listener of listeners) listener();
}
