import { expect, it } from 'vitest';
import { texts as jobs } from '@/features/jobs/texts';
import { texts as sites } from '@/features/sites/texts';
import { catalog } from './catalog';

const variables = (text: string) => [...new Set(text.match(/\{\{[^}]+}}/g))].sort().join();

it('fills in the same values in both languages', () => {
  expect(
    Object.entries({ ...catalog, ...jobs, ...sites }).filter(([, [en, zh]]) => variables(en) !== variables(zh)),
  ).toEqual([]);
});
