/** The one place where the bytes of a user's file become text. */
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { errorAt, UserError } from './errors.ts';

/** Half of the longest string that V8 can hold. */
export const MAX_TEXT_LENGTH = 250_000_000;
const LINE_FEED = 0x0a;
/** Without its byte-order mark, UTF-16 is valid UTF-8 that has a NUL beside every Latin letter. */
const NULS_BETWEEN_LETTERS = /^\0?(?:[^\0]\0){2}/;

/** The standard name for a label of the WHATWG Encoding standard, if that encoding can be read. */
export function encodingNamed(label: string): string | undefined {
  const encoding = normalizeEncoding(label);
  return encoding && encoding !== 'replacement' ? encoding : undefined;
}

/** The standard name of the encoding that the user chose, or else UTF-8. */
export function chosenEncoding(label = 'utf-8'): string {
  const encoding = encodingNamed(label);
  if (encoding) return encoding;
  const examples = 'utf-8, utf-16le, windows-1252, windows-1256, shift_jis, euc-jp, gb18030 or big5';
  throw new UserError(`unknown encoding "${label}". Give --encoding a name such as ${examples}`);
}

/** At bytes that are invalid in the encoding, its `decode` throws a TypeError, or if `lossy` writes U+FFFD. */
export function decoderOf(encoding: string, { lossy = false } = {}): InstanceType<typeof TextDecoder> {
  return new TextDecoder(encoding, { fatal: !lossy });
}

/** Decodes one file, chunk by chunk. Its byte-order mark is dropped. */
export class FileDecoder {
  readonly encoding: string;
  private readonly name: string;
  private readonly decoder: InstanceType<typeof TextDecoder>;
  private linesRead = 0;
  private atStart = true;

  constructor(name: string, encoding: string, options: { lossy?: boolean } = {}) {
    this.name = name;
    this.encoding = encoding;
    this.decoder = decoderOf(encoding, options);
  }

  push(chunk: Uint8Array): string {
    const feedBytes = this.encoding === 'utf-16le' ? 2 : 1;
    let text = '';
    // A line at a time, so that a bad byte has a line number.
    for (let start = 0, end; start < chunk.length; start = end) {
      const feed = chunk.indexOf(LINE_FEED, start);
      end = feed < 0 ? chunk.length : feed + feedBytes;
      text += this.decode(chunk.subarray(start, end));
    }
    return text;
  }

  /** Refuses a file that stops in the middle of a character. */
  finish(): string {
    return this.decode();
  }

  private decode(bytes?: Uint8Array): string {
    let text: string;
    try {
      text = this.decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw this.invalid('windows-1252 or shift_jis');
    }
    if (this.atStart && NULS_BETWEEN_LETTERS.test(text)) throw this.invalid('utf-16le or utf-16be');
    this.atStart = false;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.linesRead++;
    return text;
  }

  private invalid(examples: string): UserError {
    const problem = `this is not valid ${this.encoding.toUpperCase()} text`;
    const remedy = `Save the file as UTF-8, or name its encoding with --encoding, such as ${examples}`;
    return errorAt(this.name, this.linesRead + 1, `${problem}. ${remedy}`);
  }
}
