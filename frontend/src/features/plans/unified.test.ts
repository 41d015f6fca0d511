import { expect, it } from 'vitest';
import { parseUnified } from './unified';

it('numbers both sides, and keeps lines that look like headers', () => {
  const diff = [
    '--- a/f',
    '+++ b/f',
    '@@ -1,2 +1,2 @@',
    ' a',
    '--- b',
    '+++ c',
    '@@ -9 +9 @@',
    '+z',
    '\\ No newline',
    '',
  ];
  expect(parseUnified(diff.join('\n'))).toEqual([
    { kind: 'same', before: 1, after: 1, text: 'a' },
    { kind: 'removed', before: 2, text: '-- b' },
    { kind: 'added', after: 2, text: '++ c' },
    { kind: 'gap', text: '⋯' },
    { kind: 'added', after: 9, text: 'z' },
    { kind: 'remark', text: 'No newline' },
  ]);
});
