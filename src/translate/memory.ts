/** The training pairs as they were written. */
import { hashText, tableSize } from '../base/hash.ts';

export interface Pair {
  source: string;
  target: string;
}

export interface MemoryFields {
  /** UTF-8. Pair n's source starts at `starts[2n]`, and its target at `starts[2n + 1]`. Each ends in a line feed. */
  bytes: Uint8Array;
  starts: Float64Array;
  /** Open addressing by source; a slot holds one more than the pair that has its usual translation. */
  slots: Int32Array;
}

/** Pairs that `examples` decodes at a time. */
const BLOCK = 2000;

/** Segments that differ only in their spaces, or in how accents are encoded, are the same. */
export const segmentKey = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

function slotOf(slots: Int32Array, key: string, keyOf: (pair: number) => string): number {
  let slot = hashText(key) & (slots.length - 1);
  while (slots[slot] !== 0 && keyOf(slots[slot] - 1) !== key) slot = (slot + 1) & (slots.length - 1);
  return slot;
}

/** Of a source's translations the most frequent is its usual one, and of equally frequent ones the last. */
export function buildMemory(sources: readonly string[], targets: readonly string[]): MemoryFields {
  const texts = sources.flatMap((source, pair) =>
    source.trim() && targets[pair].trim() ? [segmentKey(source), targets[pair].trim()] : [],
  );
  const [keyOf, wholeOf] = [
    (pair: number): string => texts[2 * pair],
    (pair: number): string => `${texts[2 * pair]}\n${texts[2 * pair + 1]}`,
  ];
  const pairs = texts.length / 2;
  const [slots, lastAlike] = [new Int32Array(tableSize(pairs)), new Int32Array(tableSize(pairs))];
  // By pair plus one, as in the slots: how often it has come so far.
  const counts = new Int32Array(pairs + 1);
  for (let pair = 0; pair < pairs; pair++) {
    const alike = slotOf(lastAlike, wholeOf(pair), wholeOf);
    counts[pair + 1] = counts[lastAlike[alike]] + 1;
    lastAlike[alike] = pair + 1;
    const slot = slotOf(slots, keyOf(pair), keyOf);
    if (counts[pair + 1] >= counts[slots[slot]]) slots[slot] = pair + 1;
  }

  const encoder = new TextEncoder();
  const starts = new Float64Array(texts.length + 1);
  texts.forEach((text, at) => (starts[at + 1] = starts[at] + encoder.encode(text).length + 1));
  const bytes = new Uint8Array(starts[texts.length]);
  texts.forEach((text, at) => encoder.encodeInto(`${text}\n`, bytes.subarray(starts[at], starts[at + 1])));
  return { bytes, starts, slots };
}

/** Finds a phrase in any case and spacing, but not inside a word of a script that has case. */
function patternOf(phrase: string): RegExp {
  const text = segmentKey(phrase);
  const literal = text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '\\s*');
  const [before, after] = [
    /^\p{LC}/u.test(text) ? '(?<!\\p{LC})' : '',
    /\p{LC}$/u.test(text) ? '(?!\\p{LC})' : '',
  ];
  return new RegExp(before + literal + after, 'iu');
}

export class Memory {
  readonly origin = 'memory';
  private readonly fields: MemoryFields;
  private readonly decoder = new TextDecoder();

  constructor(fields: MemoryFields) {
    this.fields = fields;
  }

  translationOf(segment: string): string | undefined {
    const { slots } = this.fields;
    const pair = slots[slotOf(slots, segmentKey(segment), (other) => this.text(2 * other))] - 1;
    return pair < 0 ? undefined : this.text(2 * pair + 1);
  }

  /** The first `limit` different pairs that hold both sides of a phrase. */
  examples(phrase: Pair, limit: number): Pair[] {
    const [inSource, inTarget] = [patternOf(phrase.source), patternOf(phrase.target)];
    const pairs = (this.fields.starts.length - 1) / 2;
    const found = new Map<string, Pair>();
    for (let first = 0; first < pairs && found.size < limit; first += BLOCK) {
      const end = Math.min(pairs, first + BLOCK);
      if (!inSource.test(this.text(2 * first, 2 * end))) continue;
      for (let pair = first; pair < end && found.size < limit; pair++) {
        const source = this.text(2 * pair);
        if (!inSource.test(source)) continue;
        const target = this.text(2 * pair + 1);
        if (inTarget.test(target)) found.set(`${source}\n${target}`, { source, target });
      }
    }
    return [...found.values()];
  }

  private text(first: number, end = first + 1): string {
    const { bytes, starts } = this.fields;
    // Browsers decode no text straight from shared memory.
    return this.decoder.decode(bytes.slice(starts[first], starts[end] - 1));
  }
}
