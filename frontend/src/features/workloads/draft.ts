/** A workload as one manifest, which the form and the YAML both edit. */

import type { Workload } from '@/api/models';
import { difference, pruned, unlessEmpty } from '@/forms/tree';
import { isObject, type Values } from '@/forms/values';
import { has, KINDS, type Kind } from './kinds';

export const manifestOf = ({ kind, metadata: { name, namespace, labels }, spec }: Workload) =>
  pruned({ kind, metadata: { name, namespace, labels }, spec });

export const specOf = ({ spec }: Values): Values => (isObject(spec) ? spec : {});

/** The fields that the new kind lacks are dropped, so that nothing is sent that cannot be seen. */
export function withKind(manifest: Values, kind: Kind): Values {
  const fits = (field: string) => has(kind, field) || !KINDS.some((other) => has(other, field));
  const spec = Object.fromEntries(Object.entries(specOf(manifest)).filter(([field]) => fits(field)));
  return { ...manifest, kind, spec };
}

const SHARES = ['maxSurge', 'maxUnavailable'];

/** These take a number or a percentage, and their control gives text for both. */
export const withNumbers = (spec: Values): Values =>
  Object.fromEntries(
    Object.entries(spec).map(([field, value]) => [
      field,
      SHARES.includes(field) && typeof value === 'string' && /^\d{1,9}$/.test(value) ? Number(value) : value,
    ]),
  );

/** Only what was changed since the opening, so that others' changes to the rest stand. */
export const patchOf = (opened: Values, manifest: Values) => unlessEmpty(difference(opened, manifest));
