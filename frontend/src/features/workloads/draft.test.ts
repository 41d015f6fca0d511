import { expect, it } from 'vitest';
import { ApiError, causesOf } from '@/api/errors';
import { patchOf, unmended, withKind, withNumbers } from './draft';

it('keeps the pods’ fields and those that both kinds have when the kind changes', () => {
  const spec = { image: 'a', replicas: 2, maxSurge: 1, env: { A: 'b' } };
  expect(withKind({ kind: 'Deployment', spec }, 'DaemonSet').spec).toEqual({
    image: 'a',
    maxSurge: 1,
    env: { A: 'b' },
  });
  expect(withKind({ kind: 'Deployment', spec }, 'Job')).toEqual({ kind: 'Job', spec: { image: 'a', env: { A: 'b' } } });
});

it('sends a count of pods as a number, and a share as text', () => {
  expect(withNumbers({ maxSurge: '0', maxUnavailable: '25%', image: '7' })).toEqual({
    maxSurge: 0,
    maxUnavailable: '25%',
    image: '7',
  });
});

it('patches only what was edited', () => {
  const opened = { spec: { image: 'a', replicas: 2, env: { A: '1', B: '2' } } };
  expect(patchOf(opened, opened)).toBeUndefined();
  expect(patchOf(opened, { spec: { image: 'b', replicas: 2, env: { A: '1' } } })).toEqual({
    spec: { image: 'b', env: { B: null } },
  });
});

it('drops a refusal field by field, as each is edited', () => {
  const errors = ['spec.schedule', 'spec.command[0]'].map((field) => ({ field, message: 'no', line: null }));
  const error = new ApiError({ status: 422, detail: 'two faults', errors });
  const sent = { spec: { schedule: 'x', command: [''] } };
  expect(unmended(error, sent, sent)).toBe(error);
  expect(causesOf(unmended(error, sent, { spec: { schedule: 'x', command: ['a'] } }))).toEqual([errors[0]]);
  expect(unmended(error, sent, { spec: { schedule: 'y' } })).toBeNull();
});
