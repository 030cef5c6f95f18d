/** Text of formats that name their own encoding near the top, as XML and PO do. */
import { isAscii, isUtf8 } from 'node:buffer';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { UserError } from '../base/errors.ts';
import { chosenEncoding, inputName, readBytes, type ReadOptions } from './lines.ts';

/** Half of the longest string that V8 can hold. */
export const MAX_WHOLE_LENGTH = 250_000_000;

/** A mistake at a line and column of a file, both counted from 1. */
export function errorAtColumn(file: string, line: number, column: number, problem: string): UserError {
  return new UserError(`${file}, line ${line}, column ${column}: ${problem}`);
}

/** A byte-order mark, then the declaration, then `--encoding`. `declaration` captures the encoding's name. */
export function encodingOf(name: string, head: Buffer, declaration: RegExp, options: ReadOptions): string {
  const chosen = chosenEncoding(options);
  const marked = getBOMEncoding(head);
  if (marked) return marked;
  const label = declaration.exec(head.toString('latin1'))?.[1];
  if (!label) return chosen;
  const declared = normalizeEncoding(label);
  // Editors save a file in another encoding and leave its declaration as it was.
  const whole = head.subarray(0, head.findLastIndex((byte) => byte < 0x80) + 1);
  if (isUtf8(whole) && (!isAscii(whole) || declared?.startsWith('utf-'))) return 'utf-8';
  if (declared?.startsWith('utf-')) return chosen;
  if (declared && declared !== 'replacement') return declared;
  if (options.encoding) return chosen;
  throw new UserError(`${name} declares the unknown encoding "${label}". Name another with --encoding`);
}

/** The text of a file, gzipped or not, in pieces as they arrive. A byte-order mark stays, as U+FEFF. */
export async function* streamDeclaredText(
  path: string,
  declaration: RegExp,
  options: ReadOptions,
): AsyncGenerator<string> {
  const name = inputName(path);
  // The strict decoder only says that a piece is bad; the lenient one shows where.
  let decoders: InstanceType<typeof TextDecoder>[] | undefined;
  let [line, column] = [1, 1];
  const pass = (text: string): void => {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
      [line, column] = [line + 1, -at];
    column += text.length;
  };
  const decode = ([strict, lenient]: NonNullable<typeof decoders>, bytes?: Buffer): string => {
    const text = lenient.decode(bytes, { stream: !!bytes });
    try {
      strict.decode(bytes, { stream: !!bytes });
    } catch {
      pass(text.slice(0, text.indexOf('\ufffd')));
      const remedy = "Name the file's encoding with --encoding, such as windows-1252 or shift_jis";
      throw errorAtColumn(
        name,
        line,
        column,
        `this is not valid ${strict.encoding.toUpperCase()} text. ${remedy}`,
      );
    }
    if (line === 1 && column === 1 && text.slice(0, 2).includes('\0')) {
      throw new UserError(
        `${name} may be UTF-16 without a byte-order mark. Give --encoding utf-16le or utf-16be`,
      );
    }
    pass(text);
    return text;
  };
  for await (const bytes of readBytes(path)) {
    decoders ??= [true, false].map(
      (fatal) => new TextDecoder(encodingOf(name, bytes, declaration, options), { fatal, ignoreBOM: true }),
    );
    yield decode(decoders, bytes);
  }
  if (decoders) yield decode(decoders);
}

export async function readDeclaredText(
  path: string,
  declaration: RegExp,
  options: ReadOptions,
): Promise<string> {
  let whole = '';
  for await (const text of streamDeclaredText(path, declaration, options)) {
    if (whole.length + text.length > MAX_WHOLE_LENGTH) {
      throw new UserError(
        `${inputName(path)} holds over ${MAX_WHOLE_LENGTH / 1e6} million characters. Split it`,
      );
    }
    whole += text;
  }
  return whole;
}
