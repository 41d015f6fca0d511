import { useState } from 'react';
import type { Fields } from './Fields';
import { flatten, nest, type Values } from './values';

const spelling = (value: unknown) => ((value ?? '') === '' ? '' : JSON.stringify(value).replace(/^"|"$/g, ''));

/** A form over a live object. Its patch holds only what was changed here, so others' changes to the rest stand. */
export function useEdits(present: object) {
  const [edits, setEdits] = useState<Values>({});
  const values = flatten(present);
  const changed = Object.entries(edits).filter(([path, value]) => spelling(value) !== spelling(values[path]));
  return {
    patch: changed.length > 0 ? nest(Object.fromEntries(changed)) : null,
    fields: (error: Error | null): Fields => ({
      values: { ...values, ...edits },
      set: (path, value) => setEdits((before) => ({ ...before, [path]: value })),
      error,
    }),
  };
}
