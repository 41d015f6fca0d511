import { describe, expect, it } from 'vitest';
import { decode, encode, UnencodableError } from './document';

const utf8 = (text: string) => new TextEncoder().encode(text);
const raw = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const GBK_COMMENT = '# \xc4\xda\xb4\xe6\r\n';

function open(bytes: Uint8Array) {
  const file = decode(bytes);
  if (!file) throw new Error('not text');
  return file;
}

function edit(bytes: Uint8Array, from: string, to: string) {
  const file = open(bytes);
  return encode(file, file.text.replace(from, to));
}

describe('an edit changes only what was edited', () => {
  it.each([
    ['LF', 'a 1\nb 2\n'],
    ['CRLF', 'a 1\r\nb 2\r\n'],
    ['CR', 'a 1\rb 2\r'],
    ['mixed endings', 'x\r\na 1\ny\r\nb 2\r\nz\r'],
    ['a BOM', '\ufeffa 1\r\nb 2\r\n'],
    ['two BOMs', '\ufeff\ufeffa 1\n'],
    ['no final newline', 'b 2\na 1'],
    ['tabs and trailing blanks', '\ta 1 \t\n\n\n'],
    ['Chinese and emoji', '# 内存 🚢\na 1\n'],
  ])('with %s', (_, text) => {
    expect(edit(utf8(text), 'a 1', 'a 100')).toEqual(utf8(text.replace('a 1', 'a 100')));
  });

  it.each([
    ['GBK', `${GBK_COMMENT}a 1`],
    ['ISO-8859-1', '# caf\xe9\n\x80\xff\na 1'],
  ])('in %s', (encoding, text) => {
    expect(open(raw(text)).encoding).toBe(encoding);
    expect(edit(raw(text), 'a 1', 'a 100')).toEqual(raw(text.replace('a 1', 'a 100')));
  });

  it('when lines with mixed endings are deleted and added', () => {
    const file = open(utf8('one\r\ntwo\r\nthree\nfour\r\nfive\n'));
    expect(encode(file, 'one\nthree\nfour\nfive\nsix\n')).toEqual(utf8('one\r\nthree\nfour\r\nfive\nsix\r\n'));
  });
});

it('gives new lines the ending of the file', () => {
  expect(edit(utf8('a\r\nb\r\n'), 'b', 'b\nc')).toEqual(utf8('a\r\nb\r\nc\r\n'));
});

it('opens an empty file, and saves it empty', () => {
  expect(edit(utf8(''), '', '')).toEqual(utf8(''));
});

it('shows GBK decoded, and writes new Chinese text in GBK', () => {
  expect(open(raw(GBK_COMMENT)).text).toBe('# 内存\n');
  expect(edit(raw(GBK_COMMENT), '内存', '存内')).toEqual(raw('# \xb4\xe6\xc4\xda\r\n'));
});

it('refuses a character that the encoding lacks, and names its line', () => {
  expect(() => edit(raw(`${GBK_COMMENT}a 1`), '1', '🚢')).toThrow(new UnencodableError('🚢', 2, 'GBK'));
});

it.each([
  ['UTF-16', '\xff\xfea\x00\n\x00'],
  ['four-byte GB18030', '\x95\x32\x82\x36\n'],
])('shows %s without offering to edit it', (_, bytes) => {
  expect(open(raw(bytes)).editable).toBe(false);
});

it('does not take a binary file for text', () => {
  expect(decode(raw('PK\x03\x04\x00\x00'))).toBeNull();
});
