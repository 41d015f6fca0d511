/** A workload as one manifest, which the form and the YAML both edit. */

import { ApiError } from '@/api/errors';
import type { Workload } from '@/api/models';
import { isWithin } from '@/features/create/schema';
import { difference, pruned, unlessEmpty } from '@/forms/tree';
import { flatten, isObject, type Values } from '@/forms/values';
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

export function changesOf(before: Values, after: Values) {
  const [old, now] = [flatten(before), flatten(after)];
  return Object.keys({ ...old, ...now })
    .map((field) => ({ field, before: old[field] ?? null, after: now[field] ?? null }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
}

/** The refusal of `sent`, without what it said of the fields that have been edited since. */
export function unmended(error: Error, sent: Values, manifest: Values): Error | null {
  const edited = changesOf(sent, manifest).map(({ field }) => field);
  if (edited.length === 0) return error;
  if (!(error instanceof ApiError)) return null;
  const errors = error.errors.filter(
    ({ field }) => !edited.some((path) => isWithin(path, field) || isWithin(field, path)),
  );
  const detail = errors.map(({ field, message }) => `${field}: ${message}`).join('; ');
  return errors.length > 0 ? new ApiError({ status: error.status, detail, errors }) : null;
}
