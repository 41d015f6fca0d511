/** A new job's spec, as the form edits it. */

import { without, type Schema } from '@/features/create/schema';
import { valueAt } from '@/forms/tree';
import type { Values } from '@/forms/values';

/** Files and resources have controls of their own, the page says which cluster, and nobody submits a cancelled job. */
const COMMON = ['spec.files', 'spec.resources', 'spec.cluster', 'spec.cancel'];

/** Files travel inside the job's manifest, and the API takes no larger one. */
export const MAX_FILE = 2 ** 20;

/** The fields that the engine adds to what every job has. */
export const ownFields = (schema: Schema) => without(schema, COMMON, 'spec');

export const missingFrom = (spec: Values, schema: Schema) =>
  (schema.required ?? []).filter((key) => !COMMON.includes(`spec.${key}`) && valueAt(spec, [key]) === undefined);

export type Upload = { name: string } & ({ text: string } | { problem: 'tooLarge' | 'notText' | 'unreadable' });

/** A job's files are text. One that would not arrive as the same bytes is refused, and never mended. */
export async function readUpload(file: File): Promise<Upload> {
  const { name } = file;
  if (file.size > MAX_FILE) return { name, problem: 'tooLarge' };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { name, problem: 'unreadable' };
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes('\0') ? { name, problem: 'notText' } : { name, text };
  } catch {
    return { name, problem: 'notText' };
  }
}
