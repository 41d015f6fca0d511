import { expect, it } from 'vitest';
import { ApiError } from '@/api/errors';
import { errorAt, flatten, nest, shownBy } from './values';

it('turns a spec into fields and back', () => {
  const body = { spec: { replicas: 0, dependsOn: ['zk'], resources: { limits: { memory: '1Gi' } } } };
  expect(flatten(body)['spec.resources.limits.memory']).toBe('1Gi');
  expect(nest(flatten(body))).toEqual(body);
});

it('sends an emptied field as null', () => {
  expect(nest({ 'spec.storage': ' ', 'spec.version': ' 8 ' })).toEqual({ spec: { storage: null, version: '8' } });
});

it('never hides a cause that has no field', () => {
  const errors = ['spec.storage', 'kind'].map((field) => ({ field, message: `bad ${field}`, line: null }));
  const error = new ApiError({ status: 422, detail: '', errors });
  expect(errorAt(error, 'spec.storage')).toBe('bad spec.storage');
  expect(shownBy(error, ['spec.storage'])).toBe(false);
  expect(shownBy(error, ['spec.storage', 'kind'])).toBe(true);
});
