/** A document goes back into the encoding that it came in, if that can hold the translation. */
import { isAscii } from 'node:buffer';
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { errorAt } from '../base/errors.ts';
import { encodingOf } from '../io/declared-text.ts';
import type { ReadOptions } from '../io/lines.ts';

export interface Decoded {
  text: string;
  encoding: string;
  /** The byte-order mark, or nothing. */
  mark: string;
}

const DECLARED_WITHIN = 1 << 16;
const MULTI_BYTE = /^(?:gb|big5|euc|shift|iso-2022)/;

export function decode(
  bytes: Uint8Array,
  declaration: RegExp | undefined,
  options: ReadOptions & { name: string },
): Decoded {
  const head = Buffer.from(bytes.subarray(0, DECLARED_WITHIN));
  const encoding = encodingOf(options.name, head, declaration ?? /^(?!)/, options);
  const read = (fatal: boolean): string =>
    new TextDecoder(encoding, { fatal, ignoreBOM: true }).decode(bytes);
  const refuse = (text: string, at: number, examples: string): never => {
    const remedy = `Name the file's encoding with --encoding, such as ${examples}`;
    throw errorAt(
      options.name,
      text.slice(0, at).split('\n').length,
      `this is not valid ${encoding.toUpperCase()} text. ${remedy}`,
    );
  };
  let text: string;
  try {
    text = read(true);
  } catch {
    text = read(false);
    refuse(text, text.indexOf('\ufffd'), 'windows-1252 or shift_jis');
  }
  if (text.includes('\0')) refuse(text, text.indexOf('\0'), 'utf-16le');
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  return { text: text.slice(mark.length), encoding, mark };
}

function encodeLegacy(text: string, encoding: string, label: string): Uint8Array | undefined {
  let bytes: Uint8Array;
  try {
    bytes = (MULTI_BYTE.test(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding)(text);
  } catch {
    return undefined;
  }
  // The Encoding standard widens ASCII and ISO 8859 to Windows code pages. XML parsers and gettext do not.
  if (/ascii/i.test(label) && !isAscii(bytes)) return undefined;
  return /8859|latin/i.test(label) && bytes.some((byte) => byte >= 0x80 && byte < 0xa0) ? undefined : bytes;
}

export function encode(
  { text, encoding, mark }: Decoded,
  declaration: RegExp | undefined,
  note: (message: string) => void,
): Uint8Array {
  const [whole, label] = declaration?.exec(text.slice(0, DECLARED_WITHIN)) ?? [];
  const declaring = (name: string): string => {
    const agrees =
      !whole || !label || normalizeEncoding(label)?.replace('be', 'le') === name.replace('be', 'le');
    if (agrees) return mark + text;
    const spelling = name.replace(/^(utf-16)..$/, '$1').toUpperCase();
    return mark + text.replace(whole, () => whole.slice(0, -label.length) + spelling);
  };
  if (encoding === 'utf-16le') return Buffer.from(declaring(encoding), 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(declaring(encoding), 'utf16le').swap16();
  if (encoding !== 'utf-8') {
    const bytes = encodeLegacy(declaring(encoding), encoding, label ?? '');
    if (bytes) return bytes;
    note(`${label ?? encoding} cannot hold the translation, so it is written as UTF-8`);
  }
  return Buffer.from(declaring('utf-8'));
}
