/**
 * A file's bytes as text to edit, and back.
 *
 * The invariant: `encode(file, file.text)` gives the original bytes for every editable file, and an edit changes only
 * the bytes of what was edited.
 */

import { diff } from '@codemirror/merge';

export type Encoding = 'UTF-8' | 'GBK' | 'ISO-8859-1' | 'UTF-16LE' | 'UTF-16BE';

export interface TextFile {
  /** Without the BOM, and with every line ending as \n. */
  text: string;
  encoding: Encoding;
  bom: boolean;
  /** What each \n of `text` stands for. */
  endings: string[];
  /** The commonest ending, which new lines get. */
  ending: string;
  /** False where the text would not turn back into the same bytes. */
  editable: boolean;
}

export const NEW_FILE: TextFile = {
  text: '',
  encoding: 'UTF-8',
  bom: false,
  endings: [],
  ending: '\n',
  editable: true,
};

export class UnencodableError extends Error {
  constructor(
    readonly character: string,
    readonly line: number,
    readonly encoding: Encoding,
  ) {
    super(`${encoding} has no ${character} (line ${line})`);
  }
}

const BOM = '\ufeff';
const LINE_ENDING = /\r\n?|\n/g;

/** Null for a file that is no text. */
export function decode(bytes: Uint8Array): TextFile | null {
  const guess = guessEncoding(bytes);
  if (!guess) return null;
  const bom = guess.raw.startsWith(BOM);
  const raw = bom ? guess.raw.slice(1) : guess.raw;
  const endings = raw.match(LINE_ENDING) ?? [];
  const file = {
    text: raw.replace(LINE_ENDING, '\n'),
    encoding: guess.encoding,
    bom,
    endings,
    ending: commonest(endings),
    editable: true,
  };
  return { ...file, editable: survives(file, bytes) };
}

/** The bytes of `text`, an edited `file.text`, in the file's own encoding and line endings. */
export function encode(file: TextFile, text: string): Uint8Array<ArrayBuffer> {
  const raw = (file.bom ? BOM : '') + restoreEndings(file, text);
  if (file.encoding === 'UTF-8') return new TextEncoder().encode(raw);
  const bytes: number[] = [];
  let offset = 0;
  for (const character of raw) {
    const encoded = legacyBytes(character, file.encoding);
    if (!encoded) throw new UnencodableError(character, raw.slice(0, offset).split(LINE_ENDING).length, file.encoding);
    bytes.push(...encoded);
    offset += character.length;
  }
  return Uint8Array.from(bytes);
}

export const hasMixedEndings = (file: TextFile) => file.endings.some((ending) => ending !== file.ending);

export const sameBytes = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

function guessEncoding(bytes: Uint8Array): { raw: string; encoding: Encoding } | null {
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  const wide = mark === 0xfffe ? 'UTF-16LE' : mark === 0xfeff ? 'UTF-16BE' : null;
  if (!wide && bytes.includes(0)) return null;
  for (const encoding of wide ? ([wide] as const) : (['UTF-8', 'GBK'] as const)) {
    try {
      const decoder = new TextDecoder(encoding === 'GBK' ? 'gb18030' : encoding, { fatal: true, ignoreBOM: true });
      return { raw: decoder.decode(bytes), encoding };
    } catch {
      // Not in this encoding.
    }
  }
  if (wide) return null;
  // One character a byte: whatever the file's real encoding is, its bytes come back unchanged.
  return { raw: Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''), encoding: 'ISO-8859-1' };
}

function survives(file: TextFile, bytes: Uint8Array): boolean {
  try {
    return sameBytes(encode(file, file.text), bytes);
  } catch (error) {
    if (error instanceof UnencodableError) return false;
    throw error;
  }
}

function commonest(endings: string[]): string {
  const count = (wanted: string) => endings.filter((ending) => ending === wanted).length;
  return ['\r\n', '\r'].reduce((best, ending) => (count(ending) > count(best) ? ending : best), '\n');
}

function restoreEndings(file: TextFile, text: string): string {
  if (!hasMixedEndings(file)) return text.replaceAll('\n', file.ending);
  let next = 0;
  const original = (from: number, to?: number) =>
    file.text.slice(from, to).replaceAll('\n', () => file.endings[next++] ?? file.ending);
  let result = '';
  let position = 0;
  for (const change of diff(file.text, text, { timeout: 2000 })) {
    result += original(position, change.fromA);
    original(change.fromA, change.toA); // Skips the endings of what was deleted.
    result += text.slice(change.fromB, change.toB).replaceAll('\n', file.ending);
    position = change.toA;
  }
  return result + original(position);
}

function legacyBytes(character: string, encoding: Encoding): number[] | undefined {
  const code = character.charCodeAt(0);
  if (encoding === 'ISO-8859-1') return code < 0x100 ? [code] : undefined;
  if (encoding === 'GBK') return code < 0x80 ? [code] : (gbk ??= gbkTable()).get(character);
  return undefined;
}

let gbk: Map<string, number[]> | undefined;

/** Browsers encode only UTF-8, so this turns their GBK decoder around. */
function gbkTable(): Map<string, number[]> {
  const decoder = new TextDecoder('gb18030');
  const table = new Map<string, number[]>();
  for (let lead = 0x81; lead <= 0xfe; lead++) {
    for (let trail = 0x40; trail <= 0xfe; trail++) {
      if (trail === 0x7f) continue;
      const character = decoder.decode(Uint8Array.of(lead, trail));
      if (character !== '\ufffd' && !table.has(character)) table.set(character, [lead, trail]);
    }
  }
  return table;
}
