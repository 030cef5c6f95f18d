/**
 * The nearest texts by edit distance over words, exactly. A text is at most as similar as the share of words that
 * it has in common with the query, so texts are measured in the order of that bound until none can win.
 */
import { bitCount, IntColumn } from '../../base/columns/ints.ts';
import { groupByKey, IntList } from '../../base/lists.ts';
import { StoredPairIndex } from '../../base/pair-index.ts';
import { DistanceFrom } from './distance.ts';
import { keyOfRepeat, keyOfWord, type NearIndexFields } from './layout.ts';
import { MOST_WORDS } from './words.ts';

export interface Near {
  id: number;
  /** The share of the longer text's words that need no edit, in whole percent, rounded down. */
  similarity: number;
}

const percent = (part: number, whole: number): number => Math.floor((100 * part) / whole);

export class NearIndex {
  private readonly fields: NearIndexFields;
  private readonly keys: StoredPairIndex;
  private readonly ids: IntColumn;
  private readonly holderStarts: IntColumn;
  private readonly holders: IntColumn;
  /** Scratch, all zeros between look-ups: by entry, the rarer keys that it shares, and by word, its row. */
  private readonly shared: Uint16Array;
  private readonly rows: Uint16Array;
  /** The entries that might be near enough, with their lengths, and by how many percent they must fall short. */
  private readonly entries = new IntList();
  private readonly lengths = new IntList();
  private readonly shortfalls = new IntList();

  constructor(fields: NearIndexFields) {
    this.fields = fields;
    this.keys = new StoredPairIndex(fields);
    this.ids = new IntColumn(fields.ids);
    this.holderStarts = new IntColumn(fields.holderStarts);
    this.holders = new IntColumn(fields.holders);
    this.shared = new Uint16Array(this.ids.length);
    this.rows = new Uint16Array(fields.firsts.length);
  }

  /**
   * Up to `limit` texts of at least `least` percent, which is over 0, nearest first. `judge` gives the similarity
   * that a text is to count with, which is no higher than the measured one, or 0 to pass it over.
   */
  find(query: readonly string[], limit: number, least: number, judge: (near: Near) => number): Near[] {
    if (query.length === 0 || query.length > MOST_WORDS) return [];
    const words = query.map((word) => this.keys.find(...keyOfWord(word)));
    this.gather(words, least);
    const { firstOfLength, wordsOfLength, words: stored } = this.fields;
    const distance = new DistanceFrom(words, this.rows);
    const best: Near[] = [];
    let needed = least;
    for (const at of groupByKey(this.shortfalls.view(), 101).order) {
      if (100 - this.shortfalls.items[at] < needed) break;
      const entry = this.entries.items[at];
      const length = this.lengths.items[at];
      const start = wordsOfLength[length] + (entry - firstOfLength[length]) * length;
      const longer = Math.max(length, words.length);
      const measured = percent(longer - distance.to(stored, start, start + length), longer);
      if (measured < needed) continue;
      const similarity = judge({ id: this.ids.at(entry), similarity: measured });
      if (similarity < needed) continue;
      const place = best.findLastIndex((other) => other.similarity >= similarity) + 1;
      best.splice(place, 0, { id: this.ids.at(entry), similarity });
      if (best.length > limit) best.pop();
      if (best.length === limit) needed = best[limit - 1].similarity + 1;
    }
    for (const word of words) if (word >= 0) this.rows[word] = 0;
    return best;
  }

  private keysOf(words: readonly number[]): number[] {
    const repeats = new Map<number, number>();
    return words
      .filter((word) => word >= 0)
      .map((word) => {
        const nth = repeats.get(word) ?? 0;
        repeats.set(word, nth + 1);
        return this.keys.find(...keyOfRepeat(this.fields, word, nth));
      })
      .filter((key) => key >= 0);
  }

  /** Lists the entries that share enough of the words. */
  private gather(words: readonly number[], least: number): void {
    const { common, firstOfLength } = this.fields;
    const { shared, holders, holderStarts } = this;
    this.entries.length = this.lengths.length = this.shortfalls.length = 0;
    const keys = this.keysOf(words);
    const bits = [0, 0];
    for (const key of keys) {
      const bit = common.indexOf(key);
      if (bit >= 0) bits[bit >> 5] |= 1 << bit;
      for (let at = holderStarts.at(key), end = holderStarts.at(key + 1); at < end; at++)
        shared[holders.at(at)]++;
    }
    const longest = Math.min(firstOfLength.length - 2, percent(keys.length, least));
    for (let length = Math.ceil((least * words.length) / 100); length <= longest; length++)
      this.gatherLength(length, Math.max(length, words.length), least, bits[0], bits[1]);
    shared.fill(0);
  }

  private gatherLength(length: number, longer: number, least: number, low: number, high: number): void {
    const { bits, firstOfLength } = this.fields;
    const { shared } = this;
    const needed = Math.ceil((least * longer) / 100);
    const neededOfRare = needed - bitCount(low) - bitCount(high);
    for (let entry = firstOfLength[length], end = firstOfLength[length + 1]; entry < end; entry++) {
      if (shared[entry] < neededOfRare) continue;
      const count = shared[entry] + bitCount(bits[2 * entry] & low) + bitCount(bits[2 * entry + 1] & high);
      if (count < needed) continue;
      this.entries.push(entry);
      this.lengths.push(length);
      this.shortfalls.push(100 - percent(count, longer));
    }
  }
}
