import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { causesOf } from '@/api/errors';
import { encode, UnencodableError } from '@/editor/document';
import { useDebounced } from '@/ui/useDebounced';
import type { Draft } from './drafts';
import { checkFile } from './files';
import { useFileOwner } from './owner';

export interface Finding {
  line: number | null;
  severity: 'error' | 'warning';
  message: string;
}

const NONE: Finding[] = [];

/** What a refusal says of the file's contents. None for an outage or a conflict. */
export function findingsOf(error: unknown): Finding[] {
  if (error instanceof UnencodableError) {
    const { line, character, encoding } = error;
    return [{ line, severity: 'error', message: t('config.unencodable', { character, encoding }) }];
  }
  return causesOf(error instanceof Error ? error : null).map(({ line, message }) => ({
    line,
    severity: 'error',
    message,
  }));
}

/** Asks the API what it would say to this text, whenever typing pauses. */
export function useFindings(path: string, draft: Draft, enabled: boolean): Finding[] {
  const owner = useFileOwner();
  const text = useDebounced(draft.text, 600);
  const findings = useQuery({
    queryKey: ['findings', owner.uid, path, text],
    async queryFn(): Promise<Finding[]> {
      try {
        const warnings = await checkFile(owner, path, encode(draft.file, text));
        return warnings
          .filter((each) => each.path === path)
          .map(({ line, message }) => ({ line, severity: 'warning', message }));
      } catch (error) {
        const refusals = findingsOf(error);
        if (refusals.length === 0) throw error;
        return refusals;
      }
    },
    enabled,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return findings.data ?? NONE;
}
