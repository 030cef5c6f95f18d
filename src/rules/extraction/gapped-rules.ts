import { IntList } from '../../base/lists.ts';
import type { AlignedPair } from './aligned-pair.ts';
import type { HierarchicalSettings } from '../settings.ts';
import {
  MAX_TRAINING_LENGTH,
  NO_SPAN,
  sourceEndOf,
  sourceStartOf,
  targetEndOf,
  targetStartOf,
} from './span-pair.ts';

const widthOf = (span: number): number => sourceEndOf(span) - sourceStartOf(span);

/** The ways to cut smaller phrase pairs out of a larger one (Chiang 2007). */
export class GappedRules {
  /** The first and second gap of each rule that `cut` found. */
  readonly gaps = new IntList();
  private readonly settings: HierarchicalSettings;
  /** Running totals of the source words that have a link. */
  private readonly linked = new Int32Array(MAX_TRAINING_LENGTH + 1);
  private readonly inner = new IntList();

  constructor(settings: HierarchicalSettings) {
    this.settings = settings;
  }

  load({ source }: AlignedPair): void {
    for (let at = 0; at < source.length; at++)
      this.linked[at + 1] = this.linked[at] + Number(source.high[at] > 0);
  }

  /** `phrases` are the sentence's tight pairs by source start; those from `from` on begin within `whole`. */
  cut(whole: number, phrases: IntList, from: number): void {
    const { inner, gaps } = this;
    inner.length = gaps.length = 0;
    for (let at = from; at < phrases.length && sourceStartOf(phrases.items[at]) < sourceEndOf(whole); at++) {
      const span = phrases.items[at];
      const isInside =
        sourceEndOf(span) <= sourceEndOf(whole) &&
        targetStartOf(span) >= targetStartOf(whole) &&
        targetEndOf(span) <= targetEndOf(whole);
      if (isInside) inner.push(span);
    }
    this.offer(whole, NO_SPAN, NO_SPAN, 0);
    for (let one = 0; one < inner.length && this.settings.maxGaps > 0; one++) {
      const first = inner.items[one];
      if (sourceStartOf(first) - sourceStartOf(whole) > this.settings.maxTerminals) break;
      this.offer(whole, first, NO_SPAN, 1);
      for (let other = one + 1; other < inner.length && this.settings.maxGaps > 1; other++) {
        // Adjacent gaps could split the same words in many ways.
        if (sourceStartOf(inner.items[other]) > sourceEndOf(first))
          this.offer(whole, first, inner.items[other], 2);
      }
    }
  }

  private linkedIn(span: number): number {
    return this.linked[sourceEndOf(span)] - this.linked[sourceStartOf(span)];
  }

  private offer(whole: number, first: number, second: number, gapCount: number): void {
    const terminals = widthOf(whole) - widthOf(first) - widthOf(second);
    if (terminals > this.settings.maxTerminals || terminals + gapCount > this.settings.maxSymbols) return;
    if (this.linkedIn(whole) === this.linkedIn(first) + this.linkedIn(second)) return;
    this.gaps.push(first);
    this.gaps.push(second);
  }
}
