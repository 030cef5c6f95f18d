/** The training pairs as they were written. */
import { hashText, tableSize } from '../base/hash.ts';
import { FloatList, IntList, range } from '../base/lists.ts';
import { TextIndex } from '../base/text-index.ts';
import { buildNearIndex, type NearIndexFields } from './near/layout.ts';
import { NearIndex } from './near/near-index.ts';

export interface Pair {
  source: string;
  target: string;
}

/** What holds translations of whole segments. */
export interface SegmentStore {
  origin: 'correction' | 'memory';
  translationOf(segment: string): string | undefined;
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
const LINE_FEED = 10;

/** Segments that differ only in their spaces, or in how accents are encoded, are the same. */
export const segmentKey = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

function slotOf(slots: Int32Array, hash: number, isSame: (pair: number) => boolean): number {
  let slot = hash & (slots.length - 1);
  while (slots[slot] !== 0 && !isSame(slots[slot] - 1)) slot = (slot + 1) & (slots.length - 1);
  return slot;
}

/**
 * Of a source's translations the most frequent is its usual one, and of equally frequent ones the last.
 * Pairs that do not fit in `room` bytes are left out, from the first such on.
 */
export function buildMemory(pairs: Iterable<Pair>, room: number): MemoryFields {
  const [sources, wholes] = [new TextIndex(), new TextIndex()];
  const [sourceIds, hashes, ranks, counts] = [new IntList(), new IntList(), new IntList(), new IntList()];
  const encoder = new TextEncoder();
  // Pages that are never touched take no memory.
  const bytes = new Uint8Array(room);
  const starts = new FloatList();
  starts.push(0);
  for (const pair of pairs) {
    const [source, target] = [segmentKey(pair.source), pair.target.trim()];
    if (!source || !target) continue;
    const start = starts.items[starts.length - 1];
    const text = `${source}\n${target}\n`;
    const { read, written } = encoder.encodeInto(text, bytes.subarray(start, start + 3 * text.length));
    if (read < text.length) break;
    starts.push(bytes.indexOf(LINE_FEED, start) + 1);
    starts.push(start + written);
    const whole = wholes.add(text);
    if (whole === counts.length) counts.push(0);
    ranks.push(++counts.items[whole]);
    sourceIds.push(sources.add(source));
    hashes.push(hashText(source));
  }

  const slots = new Int32Array(tableSize(ranks.length));
  for (let pair = 0; pair < ranks.length; pair++) {
    const slot = slotOf(
      slots,
      hashes.items[pair],
      (other) => sourceIds.items[other] === sourceIds.items[pair],
    );
    if (slots[slot] === 0 || ranks.items[pair] >= ranks.items[slots[slot] - 1]) slots[slot] = pair + 1;
  }
  return { bytes: bytes.subarray(0, starts.items[starts.length - 1]), starts: starts.view(), slots };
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

export class Memory implements SegmentStore {
  readonly origin = 'memory';
  private readonly fields: MemoryFields;
  private readonly decoder = new TextDecoder();

  private near?: NearIndex;
  private readonly nearFields?: NearIndexFields;

  /** Without `near`, the sources are indexed when they are first matched. */
  constructor(fields: MemoryFields, near?: NearIndexFields) {
    this.fields = fields;
    this.nearFields = near;
  }

  nearIndexes(): NearIndex[] {
    return [(this.near ??= new NearIndex(this.nearFields ?? this.indexSources()))];
  }

  pairAt(id: number): Pair {
    return { source: this.text(2 * id), target: this.text(2 * id + 1) };
  }

  /** Each different pair is indexed once: the most frequent first, and of equally frequent ones the last. */
  indexSources(): NearIndexFields {
    const [wholes, counts, lasts] = [new TextIndex(), new IntList(), new IntList()];
    for (let pair = 0; 2 * pair < this.fields.starts.length - 1; pair++) {
      const whole = wholes.add(this.text(2 * pair, 2 * pair + 2));
      if (whole === counts.length) for (const list of [counts, lasts]) list.push(0);
      counts.items[whole]++;
      lasts.items[whole] = pair;
    }
    const order = Int32Array.from(counts.view().keys()).sort(
      (a, b) => counts.items[b] - counts.items[a] || lasts.items[b] - lasts.items[a],
    );
    return buildNearIndex(this.sourcesOf(order.map((whole) => lasts.items[whole])));
  }

  private *sourcesOf(pairs: Int32Array): Iterable<[number, string]> {
    for (const pair of pairs) yield [pair, this.text(2 * pair)];
  }

  translationOf(segment: string): string | undefined {
    const { slots } = this.fields;
    const key = segmentKey(segment);
    const pair = slots[slotOf(slots, hashText(key), (other) => this.text(2 * other) === key)] - 1;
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

  /** About `count` pairs, from all over the corpus. */
  sample(count: number): Pair[] {
    const pairs = (this.fields.starts.length - 1) / 2;
    const stride = Math.ceil(pairs / count);
    return range(pairs === 0 ? 0 : Math.ceil(pairs / stride)).map((nth) => ({
      source: this.text(2 * nth * stride),
      target: this.text(2 * nth * stride + 1),
    }));
  }

  /** The sources of evenly spread pairs that take about `size` bytes in all. */
  sampleSources(size: number): string[] {
    const { bytes, starts } = this.fields;
    const step = Math.ceil(bytes.length / size);
    const sources: string[] = [];
    for (let pair = 0; 2 * pair < starts.length - 1; pair += step) sources.push(this.text(2 * pair));
    return sources;
  }

  private text(first: number, end = first + 1): string {
    const { bytes, starts } = this.fields;
    // Browsers decode no text straight from shared memory.
    return this.decoder.decode(bytes.slice(starts[first], starts[end] - 1));
  }
}
