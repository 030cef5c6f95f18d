import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { errorAt, UserError } from '../base/errors.ts';
import { fileError } from './file-errors.ts';

export interface ReadOptions {
  /** A label of the WHATWG Encoding standard. A byte-order mark overrules it. */
  encoding?: string;
}

const MAX_LINE_LENGTH = 16_000_000;
const LINE_FEED = 0x0a;
/** Enough to hold a byte-order mark or gzip's signature. */
const HEAD_BYTES = 3;

/** What messages call the file at `path`. */
export function inputName(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** The standard name of the encoding that the user chose, or else UTF-8. */
export function chosenEncoding(options: ReadOptions): string {
  const encoding = normalizeEncoding(options.encoding ?? 'utf-8');
  if (!encoding || encoding === 'replacement') {
    const examples = 'utf-8, utf-16le, windows-1252, windows-1256, shift_jis, euc-jp, gb18030 or big5';
    throw new UserError(`unknown encoding "${options.encoding}". Give --encoding a name such as ${examples}`);
  }
  return encoding;
}

/** The same bytes, with the head whole in the first chunk. A short first line is not held back. */
async function* withWholeHead(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes: Buffer = head ? Buffer.concat([head, chunk]) : chunk;
    head = head && bytes.length < HEAD_BYTES && !bytes.includes(LINE_FEED) ? bytes : undefined;
    if (!head) yield bytes;
  }
  if (head?.length) yield head;
}

/** The bytes of a file, gzipped or not. */
export async function* readBytes(path: string): AsyncGenerator<Buffer> {
  const chunks = withWholeHead(
    path === '-' || path === '/dev/stdin' ? process.stdin : createReadStream(path),
  );
  try {
    const { done, value: head } = await chunks.next();
    if (done) return;
    const whole = async function* (): AsyncGenerator<Buffer> {
      yield head;
      yield* chunks;
    };
    const gzipped = head[0] === 0x1f && head[1] === 0x8b;
    // A failure of the pipeline also surfaces where its last stream is read.
    yield* gzipped ? withWholeHead(pipeline(whole, createGunzip(), () => undefined)) : whole();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw fileError(error, 'read', inputName(path));
    throw new UserError(`${inputName(path)}: the gzip data is cut short or damaged (${message})`);
  } finally {
    // Closes the file. Not awaited, because a read of an idle pipe may still be pending.
    void chunks.return(undefined);
  }
}

/** Cuts bytes into lines. It decodes them one at a time, so that a bad byte has a line number. */
class LineDecoder {
  private readonly name: string;
  private readonly decoder: InstanceType<typeof TextDecoder>;
  private lineNumber = 1;
  private unfinished = '';

  constructor(name: string, encoding: string) {
    this.name = name;
    this.decoder = new TextDecoder(encoding, { fatal: true });
  }

  push(bytes: Buffer): string[] {
    const lines: string[] = [];
    const feedBytes = this.decoder.encoding === 'utf-16le' ? 2 : 1;
    for (let start = 0; start < bytes.length;) {
      const feed = bytes.indexOf(LINE_FEED, start);
      const end = feed < 0 ? bytes.length : feed + feedBytes;
      const text = this.decode(bytes.subarray(start, end));
      // In UTF-16 the byte may be half of another character, so the text has the last word.
      let from = 0;
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', from)) {
        this.append(text.slice(from, at));
        lines.push(this.endLine());
        from = at + 1;
      }
      this.append(text.slice(from));
      start = end;
    }
    return lines;
  }

  finish(): string[] {
    this.append(this.decode());
    return this.unfinished ? [this.endLine()] : [];
  }

  private decode(bytes?: Buffer): string {
    try {
      return this.decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw this.wrongEncoding('windows-1252 or shift_jis');
    }
  }

  private append(text: string): void {
    this.unfinished += text;
    if (this.unfinished.length > MAX_LINE_LENGTH) {
      const problem = `the line is longer than ${MAX_LINE_LENGTH / 1e6} million characters`;
      throw errorAt(this.name, this.lineNumber, `${problem}. Put each sentence on a line of its own`);
    }
  }

  private endLine(): string {
    const line = this.unfinished;
    // Unmarked UTF-16 can pass for UTF-8 with a NUL beside every letter.
    if (this.lineNumber === 1 && /^\0?(?:[^\0]\0){2}/.test(line)) throw this.wrongEncoding('utf-16le');
    this.unfinished = '';
    this.lineNumber++;
    // Joining files leaves their byte-order marks at the start of lines.
    return line.slice(line.startsWith('\ufeff') ? 1 : 0, line.endsWith('\r') ? -1 : undefined);
  }

  private wrongEncoding(examples: string): UserError {
    const problem = `this is not valid ${this.decoder.encoding.toUpperCase()} text`;
    const remedy = `Name the file's encoding with --encoding, such as ${examples}`;
    return errorAt(this.name, this.lineNumber, `${problem}. ${remedy}`);
  }
}

/**
 * The lines of a file, gzipped or not, in batches as they arrive; `-` is standard input.
 * Only LF or CRLF ends a line: real corpora hold bare CRs and U+2028 inside sentences.
 */
export async function* readLines(path: string, options: ReadOptions = {}): AsyncIterable<string[]> {
  const encoding = chosenEncoding(options);
  let decoder: LineDecoder | undefined;
  for await (const bytes of readBytes(path)) {
    decoder ??= new LineDecoder(inputName(path), getBOMEncoding(bytes) ?? encoding);
    const lines = decoder.push(bytes);
    if (lines.length > 0) yield lines;
  }
  const last = decoder?.finish();
  if (last?.length) yield last;
}

export async function readAllLines(path: string, options: ReadOptions = {}): Promise<string[]> {
  const all: string[] = [];
  for await (const lines of readLines(path, options)) for (const line of lines) all.push(line);
  return all;
}
