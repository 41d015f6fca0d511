import { expect, it } from 'vitest';
import { catalog } from './catalog';

const variables = (text: string) => [...new Set(text.match(/\{\{[^}]+}}/g))].sort().join();

it('fills in the same values in both languages', () => {
  expect(Object.entries(catalog).filter(([, [en, zh]]) => variables(en) !== variables(zh))).toEqual([]);
});
