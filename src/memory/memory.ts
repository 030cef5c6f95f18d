/** A corpus's pairs as they were written. */
import { FloatList, IntList, range } from '../base/lists.ts';
import { TextIndex } from '../base/text-index.ts';
import { buildExactIndex, type ExactIndexFields, pairsWithHash } from './exact/exact-index.ts';
import { labelAt, type LabelFields, LabelList, labelsOf } from './labels.ts';
import { buildNearIndex, type NearIndexFields } from './near/layout.ts';
import { NearIndex } from './near/near-index.ts';
import { type Pair, type PairLabel, type PairStore, segmentKey, type StoredPair } from './pairs.ts';
import { PhraseBook, type PhraseBookFields, writePhraseBook } from './phrase-book.ts';

export { type Pair, segmentKey };

/** As it is built, and as formats 1 and 2 store it. They have no labels. */
export interface PlainMemory extends Partial<LabelFields> {
  /** UTF-8. Pair n's source starts at `starts[2n]`, and its target at `starts[2n + 1]`. Each ends in a line feed. */
  bytes: Uint8Array;
  starts: Float64Array;
}

/** The same texts in a phrase book, and how many bytes they have. */
type ShrunkMemory = PhraseBookFields & Partial<LabelFields> & { byteCount: number };

export type MemoryFields = PlainMemory | ShrunkMemory;

export type MemoryIndexFields = NearIndexFields & ExactIndexFields;

/** The longest typed array. */
export const MOST_BYTES = 2 ** 32 - 1;
/** Pairs that `holding` decodes at a time. */
const BLOCK = 2000;
const LINE_FEED = 10;

/** Pairs that do not fit in `room` bytes are left out, from the first such on. */
export function buildMemory(pairs: Iterable<StoredPair>, room: number): PlainMemory {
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

/** Loses nothing. A memory of 2 GB or more stays as it is. */
export function shrinkMemory(memory: PlainMemory): MemoryFields {
  const { bytes, starts, ...labels } = memory;
  return bytes.length < 2 ** 31
    ? { ...writePhraseBook(bytes, starts), ...labels, byteCount: bytes.length }
    : memory;
}

function textsOf(fields: MemoryFields): Pick<PhraseBook, 'size' | 'read'> {
  if ('codes' in fields) return new PhraseBook(fields);
  const { bytes, starts } = fields;
  // Browsers decode no text straight from shared memory.
  return { size: starts.length - 1, read: (first, end) => bytes.slice(starts[first], starts[end]) };
}

export class Memory implements PairStore {
  readonly origin: 'memory' | 'attached';
  readonly size: number;
  private readonly texts: ReturnType<typeof textsOf>;
  private readonly byteCount: number;
  private readonly labels: LabelFields;
  private readonly decoder = new TextDecoder();
  private readonly indexes: { near?: NearIndexFields; exact?: ExactIndexFields };
  private near?: NearIndex;

  /** Without `index`, the sources are indexed when they are first looked up. */
  constructor(fields: MemoryFields, index?: MemoryIndexFields, origin: Memory['origin'] = 'memory') {
    this.texts = textsOf(fields);
    this.byteCount = 'codes' in fields ? fields.byteCount : fields.bytes.length;
    this.labels = { ...new LabelList().fields(), ...fields };
    this.indexes = { near: index, exact: index };
    this.origin = origin;
    this.size = this.texts.size / 2;
  }

  /** What training stores. */
  get index(): MemoryIndexFields {
    return { ...this.nearFields, ...this.exactFields };
  }

  nearIndexes(): NearIndex[] {
    return [(this.near ??= new NearIndex(this.nearFields))];
  }

  pairAt(id: number): StoredPair {
    return { ...this.textsAt(id), ...labelAt(this.labels, id) };
  }

  pairsLike(hash: number, source: string): StoredPair[] {
    return pairsWithHash(this.exactFields, hash, source).map((id) => this.pairAt(id));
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
    const step = Math.ceil(this.byteCount / size);
    const sources: string[] = [];
    for (let pair = 0; pair < this.size; pair += step) sources.push(this.text(2 * pair));
    return sources;
  }

  private get nearFields(): NearIndexFields {
    return (this.indexes.near ??= buildNearIndex(this.distinctSources(() => '')));
  }

  private get exactFields(): ExactIndexFields {
    const senseOf = ({ context = '', count }: PairLabel): string => `\n${count ?? ''} ${context}`;
    return (this.indexes.exact ??= buildExactIndex(this.distinctSources(senseOf)));
  }

  /** Of the last copy of each different pair and sense: the most frequent first, and of equally frequent ones the last. */
  private *distinctSources(senseOf: (label: PairLabel) => string): Iterable<[pair: number, source: string]> {
    const [distinct, tallies, lasts] = [new TextIndex(), new IntList(), new IntList()];
    let pair = 0;
    for (const label of labelsOf(this.labels, this.size)) {
      const id = distinct.add(this.text(2 * pair, 2 * pair + 2) + senseOf(label));
      if (id === tallies.length) for (const list of [tallies, lasts]) list.push(0);
      tallies.items[id]++;
      lasts.items[id] = pair++;
    }
    const [counts, last] = [tallies.view(), lasts.view()];
    const order = counts.map((_, id) => id).sort((a, b) => counts[b] - counts[a] || last[b] - last[a]);
    for (const id of order) yield [last[id], this.text(2 * last[id])];
  }

  private textsAt(pair: number): Pair {
    return { source: this.text(2 * pair), target: this.text(2 * pair + 1) };
  }

  private text(first: number, end = first + 1): string {
    return this.decoder.decode(this.texts.read(first, end).subarray(0, -1));
  }
}
