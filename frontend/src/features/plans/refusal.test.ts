import { expect, it } from 'vitest';
import type { Schemas } from '@/api/models';
import { refusalOf } from './refusal';

const steps = [{ member: 'a', blockers: ['no quorum'], forcible: true } as Schemas['ForecastStep']];

it("offers force for the member's own blocked step", () => {
  expect(refusalOf({ steps, blockers: ['no quorum'] }, 'a')).toEqual({ reasons: ['no quorum'], forcible: true });
});

it('does not refuse an order for what blocks another member', () => {
  expect(refusalOf({ steps, blockers: ['no quorum'] }, 'b')).toBeNull();
});

it('offers no force against an outright refusal', () => {
  expect(refusalOf({ steps, blockers: ['last copy', 'no quorum'] }, 'a')?.forcible).toBe(false);
});
