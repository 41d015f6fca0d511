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
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 4);
  return `${(bytes / 1024 ** power).toFixed(1)} ${' KMGT'.charAt(power)}iB`;
}

const OPENERS =
  /^(a|an|the|its|it|no|not|every|there|these|this|that|with|without|only|others|revision|version|forced|pod|project|member)\b(?= |,)/;

/** The server's messages are lower-case clauses. Only plain words get a capital: a clause may begin with a name. */
export const sentence = (clause: string) =>
  clause.replace(OPENERS, (word) => word.charAt(0).toUpperCase() + word.slice(1));
