/** Which encoding a file is in, and writing a document back in that one, if it can hold the translation. */
import { getBOMEncoding, isomorphicDecode } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { chosenEncoding, encodingNamed, FileDecoder, decoderOf } from '../base/decoding.ts';
import { errorAt, UserError } from '../base/errors.ts';

interface DecodeOptions {
  /** What messages call the file. */
  name: string;
  /** What the user gave as `--encoding`. */
  encoding?: string;
  /** Invalid bytes become U+FFFD, and are not refused. */
  lossy?: boolean;
}

export interface Decoded {
  text: string;
  encoding: string;
  /** The byte-order mark, or nothing. */
  mark: string;
}

/** How many bytes at the head of a file may hold its declaration. */
export const DECLARED_WITHIN = 1 << 16;
const MULTI_BYTE = /^(?:gb|big5|euc|shift|iso-2022)/;

const isAscii = (bytes: Uint8Array): boolean => bytes.every((byte) => byte < 0x80);

function startsAsUtf8(head: Uint8Array): boolean {
  try {
    decoderOf('utf-8').decode(head, { stream: true });
    return true;
  } catch {
    return false;
  }
}

/**
 * The rule of docs/corpora.md, for corpora and documents alike: a byte-order mark, then the declaration,
 * then `--encoding`. The first group of `declaration` captures the encoding's name.
 */
export function encodingOf(
  bytes: Uint8Array,
  declaration: RegExp | undefined,
  { name, encoding }: DecodeOptions,
): string {
  const chosen = chosenEncoding(encoding);
  const head = bytes.subarray(0, DECLARED_WITHIN);
  const marked = getBOMEncoding(head);
  if (marked) return marked;
  const label = declaration?.exec(isomorphicDecode(head))?.[1];
  if (!label) return chosen;
  const declared = encodingNamed(label);
  // Editors save a file in another encoding, and leave its declaration as it was.
  if (declared?.startsWith('utf-')) return startsAsUtf8(head) ? 'utf-8' : chosen;
  if (!isAscii(head) && startsAsUtf8(head)) return 'utf-8';
  if (declared ?? encoding) return declared ?? chosen;
  throw new UserError(`${name} declares the unknown encoding "${label}". Name another with --encoding`);
}

export function decode(bytes: Uint8Array, declaration: RegExp | undefined, options: DecodeOptions): Decoded {
  const decoder = new FileDecoder(options.name, encodingOf(bytes, declaration, options), options);
  const text = decoder.push(bytes) + decoder.finish();
  if (text.includes('\0')) {
    const line = text.slice(0, text.indexOf('\0')).split('\n').length;
    throw errorAt(options.name, line, 'text cannot hold a NUL. If this is UTF-16, give --encoding utf-16le');
  }
  return { text, encoding: decoder.encoding, mark: getBOMEncoding(bytes) ? '\ufeff' : '' };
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

/** A translation that its source's `encoding` could not hold was written as UTF-8. */
export function forTranslation<Options extends { encoding?: string }>(
  bytes: Uint8Array,
  options: Options,
): Options {
  return options.encoding && !isAscii(bytes) && startsAsUtf8(bytes)
    ? { ...options, encoding: undefined }
    : options;
}

export function encode(
  { text, encoding, mark }: Decoded,
  declaration: RegExp | undefined,
  note: (message: string) => void,
): Uint8Array {
  const [whole, label] = declaration?.exec(text.slice(0, DECLARED_WITHIN)) ?? [];
  const declaring = (name: string): string => {
    const agrees = !whole || !label || encodingNamed(label)?.replace('be', 'le') === name.replace('be', 'le');
    if (agrees) return mark + text;
    const spelling = name.replace(/^(utf-16)..$/, '$1').toUpperCase();
    return mark + text.replace(whole, () => whole.slice(0, -label.length) + spelling);
  };
  if (encoding === 'utf-16le') return utf16fromStringLoose(declaring(encoding), 'uint8-le');
  if (encoding === 'utf-16be') return utf16fromStringLoose(declaring(encoding), 'uint8-be');
  if (encoding !== 'utf-8') {
    const bytes = encodeLegacy(declaring(encoding), encoding, label ?? '');
    if (bytes) return bytes;
    note(`${label ?? encoding} cannot hold the translation, so it is written as UTF-8`);
  }
  return new TextEncoder().encode(declaring('utf-8'));
}
