/**
 * Rules on their way from the shards that count them to the parts that merge them. A record is a rule's row of
 * totals as floats, with the lexical weights as logs of means; its occurrences; any orientation counts; and its
 * spelling. On disk it is squeezed to under half of that, and nothing is lost.
 */
import { link, linkSource, linkTarget } from '../../align/links.ts';
import { floatsOf } from '../../base/lists.ts';
import type { Sequences } from '../../base/sequences.ts';
import { SECOND_GAP } from '../rule-table.ts';
import * as layout from './rule-counter.ts';

const { COUNT, DIRECT_LEXICAL, EXAMPLE_WEIGHT, INVERSE_LEXICAL, RECORD_OCCURRENCES, RECORD_ORIENTATIONS } =
  layout;
const { linkCountOf, sourceLengthOf, targetLengthOf } = layout;

const MOST_BYTES_AN_ITEM = 5;

/** Whole numbers take seven bits a byte. */
class Bytes {
  at = 0;
  private readonly view: DataView;

  constructor({ buffer, byteOffset, byteLength }: Int32Array) {
    this.view = new DataView(buffer, byteOffset, byteLength);
  }

  put(value: number): void {
    for (; value >>> 7 !== 0; value >>>= 7) this.view.setUint8(this.at++, value | 128);
    this.view.setUint8(this.at++, value);
  }

  take(): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.view.getUint8(this.at++);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  putWhole(value: number): void {
    this.view.setInt32(this.at, value, true);
    this.at += 4;
  }

  takeWhole(): number {
    return this.view.getInt32((this.at += 4) - 4, true);
  }
}

const sum = new Float32Array(1);
const sumBits = new Int32Array(sum.buffer);

/** For a rule that was met once, the bits of its example's weight are all but these. */
function likelyWeight(floats: Float32Array, record: number): number {
  sum[0] = floats[record + INVERSE_LEXICAL] + floats[record + DIRECT_LEXICAL];
  return sumBits[0];
}

function squeeze(records: Int32Array, orientations: number, out: Bytes): void {
  const floats = floatsOf(records);
  out.put(records.length);
  for (let record = 0, at = 0; record < records.length; record = at) {
    for (at = record; at < record + EXAMPLE_WEIGHT; at++) out.putWhole(records[at]);
    out.put(records[record + EXAMPLE_WEIGHT] ^ likelyWeight(floats, record));
    out.put(records[record + RECORD_OCCURRENCES]);
    // Most orientations have none of the count, or all of it.
    for (at = record + RECORD_ORIENTATIONS; at < record + RECORD_ORIENTATIONS + orientations; at++)
      out.put(records[at] === 0 ? 0 : (records[at] ^ records[record + COUNT]) + 1);
    const lengths = records[at++];
    const width = targetLengthOf(lengths);
    out.put(lengths);
    for (let left = sourceLengthOf(lengths) + width; left > 0; left--) out.put(records[at++] - SECOND_GAP);
    for (let left = linkCountOf(lengths); left > 0; left--, at++)
      out.put(linkSource(records[at]) * width + linkTarget(records[at]));
  }
}

/** Each sequence of records is squeezed by itself. `orientations` is how many counts of them a record has. */
export function squeezeRecords({ items, starts }: Sequences, orientations: number): Sequences {
  // Pages that are never touched take no memory.
  const squeezed = new Int32Array(Math.ceil((MOST_BYTES_AN_ITEM * items.length) / 4) + 2 * starts.length);
  const out = new Bytes(squeezed);
  const ends = new Int32Array(starts.length);
  for (let part = 1; part < starts.length; part++) {
    squeeze(items.subarray(starts[part - 1], starts[part]), orientations, out);
    ends[part] = Math.ceil(out.at / 4);
    out.at = 4 * ends[part];
  }
  return { items: squeezed.subarray(0, out.at / 4), starts: ends };
}

export const unsqueezedLength = (squeezed: Int32Array): number => new Bytes(squeezed).take();

export function unsqueezeRecords(squeezed: Int32Array, orientations: number): Int32Array {
  const bytes = new Bytes(squeezed);
  const records = new Int32Array(bytes.take());
  const floats = floatsOf(records);
  for (let record = 0, at = 0; record < records.length; record = at) {
    for (at = record; at < record + EXAMPLE_WEIGHT; at++) records[at] = bytes.takeWhole();
    records[record + EXAMPLE_WEIGHT] = bytes.take() ^ likelyWeight(floats, record);
    records[record + RECORD_OCCURRENCES] = bytes.take();
    for (at = record + RECORD_ORIENTATIONS; at < record + RECORD_ORIENTATIONS + orientations; at++) {
      const code = bytes.take();
      records[at] = code === 0 ? 0 : (code - 1) ^ records[record + COUNT];
    }
    const lengths = (records[at++] = bytes.take());
    const width = targetLengthOf(lengths);
    for (let left = sourceLengthOf(lengths) + width; left > 0; left--)
      records[at++] = bytes.take() + SECOND_GAP;
    for (let left = linkCountOf(lengths); left > 0; left--) {
      const cell = bytes.take();
      records[at++] = link(Math.floor(cell / width), cell % width);
    }
  }
  return records;
}
