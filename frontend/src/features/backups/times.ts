import type { Language } from '@/app/preferences';

export const viewerZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const zones = () => [...new Set(['UTC', viewerZone(), ...Intl.supportedValuesOf('timeZone')])];

/** What a clock in that zone shows. A zone that only the server knows falls back on UTC, and says so. */
export function onTheClock(time: string, timeZone: string, language: Language): string {
  const date = { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' } as const;
  const look = { ...date, hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
  try {
    return new Date(time).toLocaleString(language, { ...look, timeZone });
  } catch {
    return new Date(time).toLocaleString(language, { ...look, timeZone: 'UTC', timeZoneName: 'short' });
  }
}

/** The value of a `datetime-local` field, which is in the viewer's zone, as an instant. Null while it is incomplete. */
export function instantOf(local: string): string | null {
  const time = Date.parse(local);
  return Number.isNaN(time) ? null : new Date(time).toISOString().replace('.000Z', 'Z');
}
