/** The theme and the language: this browser's choice, and until one is made, its system's. */

import { useSyncExternalStore } from 'react';
import type { Scheme } from './palette';

export type Language = 'en' | 'zh';

interface Preferences {
  scheme: Scheme;
  language: Language;
}

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const listeners = new Set<() => void>();

function read(): Preferences {
  const scheme = localStorage.getItem('moorage.scheme') ?? (systemIsDark.matches ? 'dark' : 'light');
  const language = localStorage.getItem('moorage.language') ?? navigator.language;
  return { scheme: scheme === 'dark' ? 'dark' : 'light', language: language.startsWith('zh') ? 'zh' : 'en' };
}

let current = read();

function refresh() {
  current = read();
  for (const listener of listeners) listener();
}

systemIsDark.addEventListener('change', refresh);
addEventListener('storage', refresh);

export const preferences = () => current;

export function prefer<Key extends keyof Preferences>(key: Key, value: Preferences[Key]) {
  localStorage.setItem(`moorage.${key}`, value);
  refresh();
}

export function onPreferences(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const usePreferences = () => useSyncExternalStore(onPreferences, preferences);
