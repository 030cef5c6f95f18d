/** What their words say for two groups of sentences, as a log ratio against chance. */
import { FloatList, IntList, range } from '../../base/lists.ts';
import type { Band } from './band.ts';
import { MOST_JOINED } from './lengths.ts';
import { nearness, type PairLexicon } from './pair-lexicon.ts';
import type { Bitext } from './side.ts';

/** The words of one source sentence that may translate words of the target sentences near it. */
class Links {
  /** Target sentence `low + n` has the links from `starts[n]` up to `starts[n + 1]`. */
  low = 0;
  readonly starts = new IntList();
  /** Two for each link: where its source and its target word stand, and what it says for each. */
  readonly words = new IntList();
  readonly strengths = new FloatList();
}

export class WordEvidence {
  private readonly bitext: Bitext;
  private readonly band: Band;
  private readonly lexicon: PairLexicon;
  private readonly blind: (sentence: number) => void;
  /** By side: each word's chance of having no known partner, and the sum of their logs before each sentence. */
  private readonly misses: Float32Array[];
  private readonly missTotals: Float64Array[];
  private readonly recent = range(MOST_JOINED).map(() => new Links());
  private linked = 0;
  /** By target word: one more than the last place in the source sentence's chain of offers to it. */
  private readonly heads: Int32Array;
  private readonly sums: Float64Array[];

  constructor(bitext: Bitext, nth: number, band: Band, lexicon: PairLexicon) {
    this.bitext = bitext;
    this.band = band;
    this.lexicon = lexicon;
    this.heads = new Int32Array(lexicon.starts.length);
    this.sums = bitext.map(({ words }) => new Float64Array(words.items.length));
    this.misses = bitext.map(({ words }) => new Float32Array(words.items.length));
    this.missTotals = bitext.map(({ count, words: { items, starts } }, side) => {
      const totals = new Float64Array(count + 1);
      const blind = lexicon.blinder(nth, side);
      for (let sentence = 0; sentence < count; sentence++) {
        blind(sentence);
        totals[sentence + 1] = totals[sentence];
        for (let at = starts[sentence]; at < starts[sentence + 1]; at++)
          totals[sentence + 1] += Math.log((this.misses[side][at] = lexicon.missRate(side, items[at])));
      }
      blind(Infinity);
      return totals;
    });
    this.blind = lexicon.blinder(nth, 0);
  }

  /** Of the group that ends at a cell. Rows must not fall. */
  score(row: number, column: number, sources: number, targets: number): number {
    while (this.linked < row) this.link(this.linked++);
    const source = this.bitext[0];
    const target = this.bitext[1];
    const sourceSums = this.sums[0];
    const targetSums = this.sums[1];
    const top = row - sources;
    const left = column - targets;
    const sourceOffset = source.offsets[top];
    const targetOffset = target.offsets[left];
    const sourceScale = 1 / (source.offsets[row] - sourceOffset);
    const targetScale = 1 / (target.offsets[column] - targetOffset);
    for (let sentence = top; sentence < row; sentence++) {
      const links = this.recent[sentence % MOST_JOINED];
      const words = links.words.items;
      const strengths = links.strengths.items;
      const end = links.starts.items[column - links.low];
      for (let at = links.starts.items[left - links.low]; at < end; at += 2) {
        const near = nearness(
          (source.places[words[at]] - sourceOffset) * sourceScale -
            (target.places[words[at + 1]] - targetOffset) * targetScale,
        );
        sourceSums[words[at]] += near * strengths[at];
        targetSums[words[at + 1]] += near * strengths[at + 1];
      }
    }
    const sourceWords = source.words.starts[row] - source.words.starts[top];
    const targetWords = target.words.starts[column] - target.words.starts[left];
    return this.collect(0, top, row, targetWords) + this.collect(1, left, column, sourceWords);
  }

  /** Leaves the lexicon whole. */
  close(): void {
    this.blind(Infinity);
  }

  private collect(side: number, start: number, end: number, otherWords: number): number {
    const sums = this.sums[side];
    const misses = this.misses[side];
    const { starts } = this.bitext[side].words;
    let total = this.missTotals[side][end] - this.missTotals[side][start];
    let product = 1;
    for (let at = starts[start]; at < starts[end]; at++) {
      if (sums[at] === 0) continue;
      product *= 1 + sums[at] / (otherWords * misses[at]);
      sums[at] = 0;
      if (product < 1e200) continue;
      total += Math.log(product);
      product = 1;
    }
    return total + Math.log(product);
  }

  private link(sentence: number): void {
    const { lexicon, heads, band } = this;
    const [source, target] = this.bitext;
    this.blind(sentence);
    const offers: { word: number; at: number; forward: number; reverse: number; next: number }[] = [];
    for (let at = source.words.starts[sentence]; at < source.words.starts[sentence + 1]; at++) {
      const own = source.words.items[at];
      for (let nth = lexicon.starts[own]; nth < lexicon.starts[own + 1]; nth++) {
        const word = lexicon.targets[lexicon.order[nth]];
        const count = lexicon.links[lexicon.order[nth]];
        if (count < 1e-3) continue;
        const forward = count * lexicon.scale(0, own, word);
        const reverse = count * lexicon.scale(1, word, own);
        heads[word] = offers.push({ word, at, forward, reverse, next: heads[word] });
      }
    }
    const links = this.recent[sentence % MOST_JOINED];
    const { starts, words, strengths } = links;
    starts.length = words.length = strengths.length = 0;
    links.low = band.lows[Math.max(0, sentence + 1 - MOST_JOINED)];
    const high = band.highs[Math.min(source.count, sentence + MOST_JOINED)];
    for (let other = links.low; other < high; other++) {
      starts.push(words.length);
      for (let at = target.words.starts[other]; at < target.words.starts[other + 1]; at++) {
        for (let next = heads[target.words.items[at]]; next > 0; next = offers[next - 1].next) {
          const offer = offers[next - 1];
          words.push(offer.at);
          words.push(at);
          strengths.push(offer.forward);
          strengths.push(offer.reverse);
        }
      }
    }
    starts.push(words.length);
    for (const { word } of offers) heads[word] = 0;
  }
}
