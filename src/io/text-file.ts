/** Files as bytes and as text. Any may be gzipped, and `-` is standard input. */
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { chosenEncoding, FileDecoder } from '../base/decoding.ts';
import { UserError } from '../base/errors.ts';
import { decode, DECLARED_WITHIN, encodingOf } from '../documents/encoding.ts';
import { fileError } from './file-errors.ts';

export interface ReadOptions {
  /** A label of the WHATWG Encoding standard, for a file that has no byte-order mark and declares none. */
  encoding?: string;
  /** Sees the first bytes before they are decoded, and may refuse the file. */
  onHead?: (head: Uint8Array) => void;
}

const LINE_FEED = 0x0a;
/** Enough to hold a byte-order mark or gzip's signature. */
const HEAD_BYTES = 3;

/** What messages call the file at `path`. */
export function inputName(path: string): string {
  return path === '-' ? 'standard input' : path;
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
    yield* gzipped
      ? withWholeHead(pipeline(whole, createGunzip({ chunkSize: DECLARED_WITHIN }), () => undefined))
      : whole();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw fileError(error, 'read', inputName(path));
    throw new UserError(`${inputName(path)}: the gzip data is cut short or damaged (${message})`);
  } finally {
    // Closes the file. Not awaited, because a read of an idle pipe may still be pending.
    void chunks.return(undefined);
  }
}

/** The text of a file, in chunks as they arrive. `declaration` captures the encoding that its format names. */
export async function* streamText(
  path: string,
  { encoding, onHead }: ReadOptions,
  declaration?: RegExp,
): AsyncGenerator<string> {
  const name = inputName(path);
  // An unknown name is refused before any input is awaited.
  chosenEncoding(encoding);
  let decoder: FileDecoder | undefined;
  for await (const chunk of readBytes(path)) {
    if (!decoder) onHead?.(chunk);
    decoder ??= new FileDecoder(name, encodingOf(chunk, declaration, { name, encoding }));
    yield decoder.push(chunk);
  }
  if (decoder) yield decoder.finish();
}

export function readWhole(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}

/** The whole of a small file of tsuji's own, such as a manifest. */
export function readText(path: string, options: ReadOptions & { lossy?: boolean } = {}): string {
  return decode(readWhole(path), undefined, { ...options, name: path }).text;
}

/** Changes when the file does, and is empty if there is none. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}
