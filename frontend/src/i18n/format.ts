import type { Language } from '@/app/preferences';

const SPANS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

const relative = { en: new Intl.RelativeTimeFormat('en'), zh: new Intl.RelativeTimeFormat('zh') };

/** Null within the last minute, and for a time that a clock running ahead has put in the future. */
export function ago(time: string, now: number, language: Language): string | null {
  const seconds = (now - Date.parse(time)) / 1000;
  const span = SPANS.find(([, length]) => seconds >= length);
  return span ? relative[language].format(-Math.floor(seconds / span[1]), span[0]) : null;
}

export function fileSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

const OPENERS =
  /^(a|an|the|its|it|no|not|every|there|this|that|with|without|only|others|revision|version|forced|pod|project|member)\b(?= |,)/;

/** The server's messages are lower-case clauses. Only plain words get a capital: a clause may begin with a name. */
export const sentence = (clause: string) =>
  clause.replace(OPENERS, (word) => word.charAt(0).toUpperCase() + word.slice(1));
