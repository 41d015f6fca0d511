import { expect, it } from 'vitest';
import { webAddresses } from './webUi';

it.each([
  ['10.0.0.2:30080', '10.0.0.1', 'link'],
  ['10.0.0.11:30080', '10.0.0.1', 'link'],
  ['[fd00::2]:30080', '[fd00::1]', 'link'],
  ['10.0.0.1:30080', '10.0.0.1', 'ownHost'],
  ['LB.example.com.:8480', 'lb.example.com', 'ownHost'],
  ['[fd00:0::1]:30080', '[fd00::1]', 'ownHost'],
  ['admin@10.0.0.2:80', '10.0.0.1', 'unreadable'],
  ['10.0.0.2:80/path', '10.0.0.1', 'unreadable'],
  ['10.0.0.2:99999', '10.0.0.1', 'unreadable'],
])('%s, seen from a console on %s, is %s', (address, host, use) => {
  expect(webAddresses([address], host)).toMatchObject([{ use }]);
});

it('puts the addresses that can be opened first', () => {
  expect(webAddresses(['a:1', 'b:1'], 'a')).toEqual([
    { text: 'http://b:1/', use: 'link' },
    { text: 'http://a:1/', use: 'ownHost' },
  ]);
});
