/**
 * Unsaved edits. They outlive the editor, a change of page and an expired session, and live only in memory, since a
 * file may hold secrets.
 */

import { useSyncExternalStore } from 'react';
import type { TextFile } from '@/editor/document';
import type { FileOwner } from './owner';

export interface Draft {
  /** The version that the edit began from, and its contents. */
  base: number;
  file: TextFile;
  text: string;
}

type Drafts = ReadonlyMap<string, Draft>;

const NONE: Drafts = new Map();
const byOwner = new Map<string, Drafts>();
const listeners = new Set<() => void>();

addEventListener('beforeunload', (event) => {
  if ([...byOwner.values()].some((drafts) => drafts.size > 0)) event.preventDefault();
});

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** By path. */
export const draftsOf = (owner: FileOwner) => byOwner.get(owner.uid) ?? NONE;

export const useDrafts = (owner: FileOwner) => useSyncExternalStore(subscribe, () => draftsOf(owner));

export function setDraft(owner: FileOwner, path: string, draft: Draft | null) {
  const drafts = new Map(draftsOf(owner));
  if (draft) drafts.set(path, draft);
  else drafts.delete(path);
  byOwner.set(owner.uid, drafts);
  for (const listener of listeners) listener();
}
