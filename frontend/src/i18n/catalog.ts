import type { Language } from '@/app/preferences';

/** A feature's texts. Each is written with its translation beside it, so that neither can be left out. */
export type Texts = Record<string, readonly [en: string, zh: string]>;

export function inLanguage<All extends Record<string, Texts>>(all: All, language: Language) {
  const pick = (texts: Texts) =>
    Object.fromEntries(Object.entries(texts).map(([key, [en, zh]]) => [key, { en, zh }[language]]));
  return Object.fromEntries(Object.entries(all).map(([feature, texts]) => [feature, pick(texts)])) as {
    [Feature in keyof All]: { [Key in keyof All[Feature]]: All[Feature][Key][0] };
  };
}
