import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { fillCommand } from './connect';

it('leaves plain values bare, and unknown variables alone', () => {
  expect(fillCommand('cli -h $HOST:${PORT} $HOME', { HOST: 'a.b', PORT: '1' })).toBe('cli -h a.b:1 $HOME');
});

it.each(['printf %s $PASSWORD', 'printf %s "$PASSWORD"'])('hands a shell the exact value in %s', (command) => {
  const PASSWORD = `a b'c"$PORT $& \`true\` \\`;
  expect(execFileSync('sh', ['-c', fillCommand(command, { PASSWORD, PORT: '1' })]).toString()).toBe(PASSWORD);
});
