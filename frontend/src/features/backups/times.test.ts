import { expect, it } from 'vitest';
import { instantOf, onTheClock } from './times';

it('shows one instant on the clock of each zone', () => {
  const time = '2026-03-01T18:00:00Z';
  expect(onTheClock(time, 'Asia/Shanghai', 'en')).toMatch(/Mar 2, 2026.* 02:00$/);
  expect(onTheClock(time, 'America/New_York', 'en')).toMatch(/Mar 1, 2026.* 13:00$/);
  expect(onTheClock(time, 'Mars/Olympus', 'en')).toMatch(/18:00 UTC$/);
});

it('reads a typed time in the zone of the viewer', () => {
  expect(Date.parse(instantOf('2026-03-01T14:30:05') ?? '')).toBe(new Date(2026, 2, 1, 14, 30, 5).getTime());
  expect(instantOf('')).toBeNull();
});
