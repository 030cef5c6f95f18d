import { link, linkSource, linkTarget } from '../../align/links.ts';
import type { IntList } from '../../base/lists.ts';
import { sequenceLength } from '../../base/sequences.ts';
import type { AlignedCorpus } from './aligned-corpus.ts';
import { DISCONTINUOUS, FIRST_GAP, GAP, MONOTONE, SECOND_GAP, SWAP } from '../rule-table.ts';
import {
  MAX_TRAINING_LENGTH,
  NO_SPAN,
  sourceEndOf,
  sourceStartOf,
  targetEndOf,
  targetStartOf,
} from './span-pair.ts';

type Links = Pick<AlignedCorpus, 'source' | 'target' | 'alignments'>;

/** One side of the pair that is loaded. */
class Side {
  length = 0;
  readonly words = new Int32Array(MAX_TRAINING_LENGTH);
  /** Each word's links lie from `low` up to `high` on the other side; `high` is 0 for an unlinked word. */
  readonly low = new Int32Array(MAX_TRAINING_LENGTH);
  readonly high = new Int32Array(MAX_TRAINING_LENGTH);
  /** Running totals of the log lexical weights. */
  readonly weights = new Float64Array(MAX_TRAINING_LENGTH + 1);

  load(words: Int32Array, weights: Float32Array, start: number, length: number): void {
    this.length = length;
    for (let at = 0; at < length; at++) {
      this.words[at] = words[start + at];
      this.low[at] = MAX_TRAINING_LENGTH;
      this.high[at] = 0;
      this.weights[at + 1] = this.weights[at] + weights[start + at];
    }
  }

  connect(position: number, other: number): void {
    this.low[position] = Math.min(this.low[position], other);
    this.high[position] = Math.max(this.high[position], other + 1);
  }
}

const covers = (span: number, word: number): boolean =>
  word >= sourceStartOf(span) && word < sourceEndOf(span);

/** Where a word lands in a rule once the gap from `start` to `end` has shrunk to one symbol. */
const shrinkage = (position: number, start: number, end: number): number =>
  end > 0 && position >= end ? end - start - 1 : 0;

/**
 * A reusable view of one sentence pair under one alignment. A rule in it is a span pair `whole` with up
 * to two span pairs cut out of it, `first` and `second` in source order.
 */
export class AlignedPair {
  readonly source = new Side();
  readonly target = new Side();
  /** Of the pair in the corpus. */
  index = 0;
  private readonly corpus: Links;
  private links: Int32Array = new Int32Array(0);
  private linkStart = 0;
  private linkEnd = 0;

  constructor(corpus: Links) {
    this.corpus = corpus;
  }

  load(pair: number, alignment: number): void {
    const { source, target, alignments } = this.corpus;
    const { items, starts, sourceWeights, targetWeights } = alignments[alignment];
    this.source.load(source.items, sourceWeights, source.starts[pair], sequenceLength(source, pair));
    this.target.load(target.items, targetWeights, target.starts[pair], sequenceLength(target, pair));
    this.index = pair;
    this.links = items;
    this.linkStart = starts[pair];
    this.linkEnd = starts[pair + 1];
    for (let at = this.linkStart; at < this.linkEnd; at++) {
      this.source.connect(linkSource(items[at]), linkTarget(items[at]));
      this.target.connect(linkTarget(items[at]), linkSource(items[at]));
    }
  }

  appendSource(whole: number, first: number, second: number, out: IntList): void {
    for (let at = sourceStartOf(whole); at < sourceEndOf(whole);) {
      const gap = at === sourceStartOf(first) ? first : at === sourceStartOf(second) ? second : NO_SPAN;
      out.push(gap === NO_SPAN ? this.source.words[at] : GAP);
      at = gap === NO_SPAN ? at + 1 : sourceEndOf(gap);
    }
  }

  appendTarget(whole: number, first: number, second: number, out: IntList): void {
    for (let at = targetStartOf(whole); at < targetEndOf(whole);) {
      const gap =
        at === targetStartOf(first) && first !== NO_SPAN
          ? first
          : at === targetStartOf(second)
            ? second
            : NO_SPAN;
      out.push(gap === NO_SPAN ? this.target.words[at] : gap === first ? FIRST_GAP : SECOND_GAP);
      at = gap === NO_SPAN ? at + 1 : targetEndOf(gap);
    }
  }

  appendLinks(whole: number, first: number, second: number, out: IntList): void {
    for (let at = this.linkStart; at < this.linkEnd; at++) {
      const from = linkSource(this.links[at]);
      const to = linkTarget(this.links[at]);
      if (!covers(whole, from) || covers(first, from) || covers(second, from)) continue;
      const sourceLost =
        shrinkage(from, sourceStartOf(first), sourceEndOf(first)) +
        shrinkage(from, sourceStartOf(second), sourceEndOf(second));
      const targetLost =
        shrinkage(to, targetStartOf(first), targetEndOf(first)) +
        shrinkage(to, targetStartOf(second), targetEndOf(second));
      out.push(link(from - sourceStartOf(whole) - sourceLost, to - targetStartOf(whole) - targetLost));
    }
  }

  /** The log lexical weight of the span's source words given their links. */
  sourceWeight(span: number): number {
    return this.source.weights[sourceEndOf(span)] - this.source.weights[sourceStartOf(span)];
  }

  targetWeight(span: number): number {
    return this.target.weights[targetEndOf(span)] - this.target.weights[targetStartOf(span)];
  }

  /** Judged by the links of the target word before the phrase. */
  orientationToPrevious(span: number): number {
    if (targetStartOf(span) === 0) return sourceStartOf(span) === 0 ? MONOTONE : DISCONTINUOUS;
    return this.orientation(targetStartOf(span) - 1, sourceStartOf(span) - 1, sourceEndOf(span));
  }

  orientationToNext(span: number): number {
    if (targetEndOf(span) === this.target.length) {
      return sourceEndOf(span) === this.source.length ? MONOTONE : DISCONTINUOUS;
    }
    return this.orientation(targetEndOf(span), sourceEndOf(span), sourceStartOf(span) - 1);
  }

  private orientation(neighbour: number, inOrder: number, swapped: number): number {
    const isMonotone = this.isLinked(inOrder, neighbour);
    return isMonotone === this.isLinked(swapped, neighbour) ? DISCONTINUOUS : isMonotone ? MONOTONE : SWAP;
  }

  private isLinked(from: number, to: number): boolean {
    const { low, high } = this.target;
    if (from < low[to] || from >= high[to]) return false;
    if (from === low[to] || from === high[to] - 1) return true;
    return this.links.subarray(this.linkStart, this.linkEnd).includes(link(from, to));
  }
}
