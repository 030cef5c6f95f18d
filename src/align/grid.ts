import { withRoom } from '../base/lists.ts';

/** A pair with more words than this on either side gets no links: its cost is the product of the lengths. */
export const MAX_WORDS = 1000;

export function canAlign(sourceLength: number, targetLength: number): boolean {
  return Math.min(sourceLength, targetLength) > 0 && Math.max(sourceLength, targetLength) <= MAX_WORDS;
}

export function describeTooLong(pairs: number): string {
  return `No links for ${pairs} pair${pairs === 1 ? '' : 's'} with over ${MAX_WORDS} tokens on a side`;
}

/**
 * One sentence pair's numbers in both directions: first the probability of each word given each word on the
 * other side, which a model then turns, in place, into the probability of each link.
 *
 * Words count from 1 here, and position 0 is the null word. Each direction has a row for every word that it
 * explains, so row 0 is unused.
 */
export class Grid {
  sourceLength = 0;
  targetLength = 0;
  /** Each target word picks a source word: `forward[target * (sourceLength + 1) + source]`. */
  forward = new Float32Array(0);
  /** Each source word picks a target word: `reverse[source * (targetLength + 1) + target]`. */
  reverse = new Float32Array(0);

  resize(sourceLength: number, targetLength: number): void {
    this.sourceLength = sourceLength;
    this.targetLength = targetLength;
    this.forward = withRoom(this.forward, (sourceLength + 1) * (targetLength + 1));
    this.reverse = withRoom(this.reverse, (sourceLength + 1) * (targetLength + 1));
  }
}
