/** A corpus's pairs as they were written. */
import { FloatList, IntList, range } from '../base/lists.ts';
import { TextIndex } from '../base/text-index.ts';
import { buildExactIndex, type ExactIndexFields, pairsWithHash } from './exact/exact-index.ts';
import { labelAt, type LabelFields, LabelList, labelsOf } from './labels.ts';
import { buildNearIndex, type NearIndexFields } from './near/layout.ts';
import { NearIndex } from './near/near-index.ts';
import { type Pair, type PairStore, segmentKey, type StoredPair } from './pairs.ts';

export { type Pair, segmentKey };

/** Formats 1 and 2 have no labels. */
export interface MemoryFields extends Partial<LabelFields> {
  /** UTF-8. Pair n's source starts at `starts[2n]`, and its target at `starts[2n + 1]`. Each ends in a line feed. */
  bytes: Uint8Array;
  starts: Float64Array;
}

export type MemoryIndexFields = NearIndexFields & ExactIndexFields;

/** The longest typed array. */
export const MOST_BYTES = 2 ** 32 - 1;
/** Pairs that `holding` decodes at a time. */
const BLOCK = 2000;
const LINE_FEED = 10;

/** Pairs that do not fit in `room` bytes are left out, from the first such on. */
export function buildMemory(pairs: Iterable<StoredPair>, room: number): MemoryFields {
  const encoder = new TextEncoder();
  // Pages that are never touched take no memory.
  const bytes = new Uint8Array(room);
  const [starts, labels] = [new FloatList(), new LabelList()];
  starts.push(0);
  for (const { source: written, target: translation, ...label } of pairs) {
    const [source, target] = [segmentKey(written), translation.trim()];
    if (!source || !target) continue;
    const start = starts.items[starts.length - 1];
    const text = `${source}\n${target}\n`;
    const { read, written: size } = encoder.encodeInto(text, bytes.subarray(start, start + 3 * text.length));
    if (read < text.length) break;
    starts.push(bytes.indexOf(LINE_FEED, start) + 1);
    starts.push(start + size);
    labels.push(label);
  }
  return {
    bytes: bytes.subarray(0, starts.items[starts.length - 1]),
    starts: starts.view(),
    ...labels.fields(),
  };
}

export class Memory implements PairStore {
  readonly origin: 'memory' | 'attached';
  readonly size: number;
  private readonly fields: MemoryFields;
  private readonly labels: LabelFields;
  private readonly decoder = new TextDecoder();
  private matches?: MemoryIndexFields;
  private near?: NearIndex;

  /** Without `matches`, the sources are indexed when they are first looked up. */
  constructor(fields: MemoryFields, matches?: MemoryIndexFields, origin: Memory['origin'] = 'memory') {
    this.fields = fields;
    this.labels = { ...new LabelList().fields(), ...fields };
    this.matches = matches;
    this.origin = origin;
    this.size = (fields.starts.length - 1) / 2;
  }

  get index(): MemoryIndexFields {
    if (this.matches) return this.matches;
    const { pairs, senses } = this.distinctPairs();
    return (this.matches = {
      ...buildNearIndex(this.sourcesOf(pairs)),
      ...buildExactIndex(this.sourcesOf(senses)),
    });
  }

  nearIndexes(): NearIndex[] {
    return [(this.near ??= new NearIndex(this.index))];
  }

  pairAt(id: number): StoredPair {
    return { ...this.textsAt(id), ...labelAt(this.labels, id) };
  }

  pairsLike(hash: number, source: string): StoredPair[] {
    return pairsWithHash(this.index, hash, source).map((id) => this.pairAt(id));
  }

  /** In order, the pairs whose sides hold these patterns. */
  *holding(inSource: RegExp, inTarget: RegExp): Iterable<StoredPair> {
    for (let first = 0; first < this.size; first += BLOCK) {
      const end = Math.min(this.size, first + BLOCK);
      if (!inSource.test(this.text(2 * first, 2 * end))) continue;
      for (let pair = first; pair < end; pair++)
        if (inSource.test(this.text(2 * pair)) && inTarget.test(this.text(2 * pair + 1)))
          yield this.pairAt(pair);
    }
  }

  /** About `count` pairs, from all over the corpus. */
  sample(count: number): Pair[] {
    const stride = Math.ceil(this.size / count);
    return range(this.size === 0 ? 0 : Math.ceil(this.size / stride)).map((nth) =>
      this.textsAt(nth * stride),
    );
  }

  /** The sources of evenly spread pairs that take about `size` bytes in all. */
  sampleSources(size: number): string[] {
    const step = Math.ceil(this.fields.bytes.length / size);
    const sources: string[] = [];
    for (let pair = 0; pair < this.size; pair += step) sources.push(this.text(2 * pair));
    return sources;
  }

  /**
   * The last copy of each different pair, and the same with contexts and plural forms told apart. The most frequent
   * come first, and of equally frequent ones the last.
   */
  private distinctPairs(): { pairs: Int32Array; senses: Int32Array } {
    const [pairs, senses] = [new Tally(), new Tally()];
    let pair = 0;
    for (const { context = '', count = '' } of labelsOf(this.labels, this.size)) {
      const text = this.text(2 * pair, 2 * pair + 2);
      senses.add(`${pairs.add(text, pair)} ${count} ${context}`, pair++);
    }
    return { pairs: pairs.ranked(), senses: senses.ranked() };
  }

  private *sourcesOf(pairs: Int32Array): Iterable<[number, string]> {
    for (const pair of pairs) yield [pair, this.text(2 * pair)];
  }

  private textsAt(pair: number): Pair {
    return { source: this.text(2 * pair), target: this.text(2 * pair + 1) };
  }

  private text(first: number, end = first + 1): string {
    const { bytes, starts } = this.fields;
    // Browsers decode no text straight from shared memory.
    return this.decoder.decode(bytes.slice(starts[first], starts[end] - 1));
  }
}

/** Counts texts, and keeps the last pair that had each. */
class Tally {
  private readonly texts = new TextIndex();
  private readonly counts = new IntList();
  private readonly lasts = new IntList();

  /** Gives the text's number. */
  add(text: string, pair: number): number {
    const id = this.texts.add(text);
    if (id === this.counts.length) for (const list of [this.counts, this.lasts]) list.push(0);
    this.counts.items[id]++;
    this.lasts.items[id] = pair;
    return id;
  }

  ranked(): Int32Array {
    const [counts, lasts] = [this.counts.view(), this.lasts.view()];
    return counts
      .map((_, id) => id)
      .sort((a, b) => counts[b] - counts[a] || lasts[b] - lasts[a])
      .map((id) => lasts[id]);
  }
}
