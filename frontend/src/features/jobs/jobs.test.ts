import { expect, it } from 'vitest';
import type { Job } from '@/api/models';
import { canCancel, logOf, stateOf } from './state';
import { MAX_FILE, missingFrom, ownFields, readUpload } from './submission';

const job = (status: object, cancel = false, deletionTimestamp: string | null = null) =>
  ({ metadata: { deletionTimestamp }, spec: { cancel }, status: { pod: null, logSecret: null, ...status } }) as Job;

it.each([
  ['Pending', true, job({ phase: 'Pending' })],
  ['Running', true, job({ phase: 'Running' })],
  ['Cancelling', false, job({ phase: 'Running' }, true)],
  ['Succeeded', false, job({ phase: 'Succeeded' }, true)],
  ['Failed', false, job({ phase: 'Failed' })],
  ['Deleting', false, job({ phase: 'Running' }, false, '2026-01-01T00:00:00Z')],
])('a job that shows as %s can be cancelled: %s', (state, cancellable, each) => {
  expect([stateOf(each), canCancel(each)]).toEqual([state, cancellable]);
});

it.each([
  ['notYet', { phase: 'Pending', pod: 'driver' }],
  ['live', { phase: 'Running', pod: 'driver' }],
  ['ended', { phase: 'Failed', pod: 'driver' }],
  ['kept', { phase: 'Failed', logSecret: 'log' }],
  ['none', { phase: 'Cancelled' }],
])('the log is %s for %o', (where, status) => {
  expect(logOf(job(status))).toBe(where);
});

const schema = {
  required: ['cluster', 'script', 'retries'],
  properties: { cluster: {}, cancel: {}, files: {}, resources: {}, script: {}, retries: {}, hint: {} },
};

it('makes controls only for the fields that the engine adds', () => {
  expect(Object.keys(ownFields(schema)?.properties ?? {})).toEqual(['script', 'retries', 'hint']);
});

it('waits for the required fields, of which zero is a value', () => {
  expect([{}, { retries: 0 }].map((spec) => missingFrom(spec, schema))).toEqual([['script', 'retries'], ['script']]);
});

it('uploads text as it is, with its BOM and line endings', async () => {
  const text = '\ufeffprint("你好")\r\n';
  expect(await readUpload(new File([text], 'a.py'))).toEqual({ name: 'a.py', text });
});

it.each([
  ['notText', new Uint8Array([0xc4, 0xe3, 0xba, 0xc3])],
  ['notText', new Uint8Array([0x50, 0x4b, 0])],
  ['tooLarge', 'a'.repeat(MAX_FILE + 1)],
])('refuses an upload that is %s', async (problem, content) => {
  expect(await readUpload(new File([content], 'a'))).toEqual({ name: 'a', problem });
});
