/** Compiled gettext catalogues. */
import { buffer } from 'node:stream/consumers';
import { decoderOf } from '../../../base/decoding.ts';
import { UserError } from '../../../base/errors.ts';
import { encodingOf } from '../../../documents/encoding.ts';
import { readBytes, type ReadOptions } from '../../../io/text-file.ts';
import { CHARSET } from '../../../documents/keyed/po-syntax.ts';

const MAGIC = 0x950412de;
/** Offsets of the header's words. The last four tell of strings with a part such as `<PRIu64>`. */
const AT = { revision: 4, count: 8, tables: [12, 16], macros: 32, splitCount: 36, splitTables: [40, 44] };
const NO_MACRO = 0xffffffff;
/** Strings may share bytes, but a real file does not hold many times its own size. */
const MAX_EXPANSION = 8;

/** Each original with its translation, as bytes. A RangeError means damage. */
function rawMessages(bytes: Buffer): Buffer[][] {
  const little = bytes.readUInt32LE(0) === MAGIC;
  const word = (at: number): number => (little ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at));
  let allowance = MAX_EXPANSION * bytes.length;
  const slice = (start: number, length: number): Buffer => {
    allowance -= length + 1;
    if (start + length > bytes.length || allowance < 0) throw new RangeError();
    return bytes.subarray(start, start + length);
  };
  const plain = (table: number, index: number): Buffer =>
    slice(word(table + 8 * index + 4), word(table + 8 * index));
  const split = (table: number, index: number): Buffer => {
    const parts: Buffer[] = [];
    let at = word(table + 4 * index);
    for (let start = word(at); ; start += word(at + 4), at += 8) {
      parts.push(slice(start, word(at + 4)));
      if (word(at + 8) === NO_MACRO) return Buffer.concat(parts).subarray(0, -1);
      const macro = plain(word(AT.macros), word(at + 8))
        .toString()
        .replace('\0', '');
      parts.push(Buffer.from(macro === 'I' ? macro : `<${macro}>`));
    }
  };
  if (word(0) !== MAGIC) throw new RangeError();
  const messages: Buffer[][] = [];
  for (let index = 0; index < word(AT.count); index++)
    messages.push(AT.tables.map((at) => plain(word(at), index)));
  const splitCount = word(AT.revision) & 0xffff ? word(AT.splitCount) : 0;
  for (let index = 0; index < splitCount; index++)
    messages.push(AT.splitTables.map((at) => split(word(at), index)));
  return messages;
}

/** The singular and plural of each original, its context, and the forms of its translation. */
export async function readMoMessages(
  path: string,
  options: ReadOptions,
): Promise<{ ids: string[]; context: string; forms: string[] }[]> {
  const bytes = await buffer(readBytes(path));
  try {
    const messages = rawMessages(bytes);
    const header = messages.find(([id]) => id.length === 0)?.[1] ?? Buffer.alloc(0);
    const decoder = decoderOf(encodingOf(header, CHARSET, { ...options, name: path }));
    return messages.map(([id, translation]) => ({
      ids: decoder.decode(id.subarray(id.indexOf('\x04') + 1)).split('\0'),
      context: decoder.decode(id.subarray(0, Math.max(0, id.indexOf('\x04')))),
      forms: decoder.decode(translation).split('\0'),
    }));
  } catch (error) {
    if (error instanceof RangeError) throw new UserError(`${path} is cut short, damaged or not a MO file`);
    if (!(error instanceof TypeError)) throw error;
    throw new UserError(
      `${path} holds text in an encoding that it does not declare. Name that with --encoding`,
    );
  }
}
