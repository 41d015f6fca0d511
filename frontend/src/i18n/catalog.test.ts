import { expect, it } from 'vitest';

type Texts = Record<string, readonly [en: string, zh: string]>;

const tables = Object.values(import.meta.glob<Texts>('../**/texts.ts', { eager: true, import: 'texts' }));
const entries = tables.flatMap((table) => Object.entries(table));

const variables = (text: string) => [...new Set(text.match(/\{\{[^}]+}}/g))].sort().join();

it('fills in the same values in both languages', () => {
  expect(tables.length).toBeGreaterThan(20);
  expect(entries.filter(([, [en, zh]]) => variables(en) !== variables(zh))).toEqual([]);
});

it('has each key once, so that a page which loads late changes no other’s text', () => {
  const keys = entries.map(([key]) => key);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});
