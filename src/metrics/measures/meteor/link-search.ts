import { IntList, withRoom } from '../../../base/lists.ts';

/** In place of a position: no partner. */
export const NONE = -1;

// Each cost outweighs all those below it. Two links that continue one chunk cost -1.
const CROSSING = 2 ** 11;
const UNMATCHED = 2 ** 33;
const WORD_TAKEN = 2 * UNMATCHED;
/** The problem is exponential. After this many comparisons of links, the best found so far stands. */
const MOST_COMPARISONS = 100_000;

function pairCost(hypothesisGap: number, referenceGap: number): number {
  if (hypothesisGap === 0 || referenceGap === 0) return WORD_TAKEN;
  if (hypothesisGap * referenceGap < 0) return CROSSING;
  return hypothesisGap * referenceGap === 1 ? -1 : 0;
}

/**
 * Takes one link from each of several choices, for the most matches, then the fewest crossings, then the
 * fewest chunks, by branch and bound.
 */
export class LinkSearch {
  // Choice n has the links from `starts[n]` up to `starts[n + 1]`.
  private readonly starts = new IntList();
  private readonly hypothesisPositions = new IntList();
  private readonly referencePositions = new IntList();
  /** What each link would add, given those already taken. */
  private costs = new Float64Array(0);
  private taken = new Int32Array(0);
  private best = new Int32Array(0);
  private bestCost = 0;
  private comparisons = 0;

  constructor() {
    this.starts.push(0);
  }

  /** Adds a link to the open choice. A reference position of `NONE` allows it to go without. */
  offer(hypothesisPosition: number, referencePosition: number): void {
    this.hypothesisPositions.push(hypothesisPosition);
    this.referencePositions.push(referencePosition);
  }

  endChoice(): void {
    this.starts.push(this.referencePositions.length);
  }

  /** Adds the best links to those in `partners`, a reference position for each word, and forgets the choices. */
  settle(partners: Int32Array, length: number): void {
    const { starts, hypothesisPositions, referencePositions } = this;
    const choices = starts.length - 1;
    if (choices === 0) return;
    this.costs = withRoom(this.costs, referencePositions.length);
    this.taken = withRoom(this.taken, choices);
    this.best = withRoom(this.best, choices);
    for (let link = 0; link < referencePositions.length; link++) {
      this.costs[link] = referencePositions.items[link] === NONE ? UNMATCHED : 0;
    }
    for (let at = 0; at < length; at++) this.charge(0, at, partners[at], 1);
    this.bestCost = Infinity;
    this.comparisons = 0;
    this.search(0, 0);
    for (let choice = 0; choice < choices; choice++) {
      partners[hypothesisPositions.items[this.best[choice]]] = referencePositions.items[this.best[choice]];
    }
    starts.length = 1;
    hypothesisPositions.length = referencePositions.length = 0;
  }

  private search(choice: number, cost: number): void {
    const { starts, costs } = this;
    const choices = starts.length - 1;
    // Each choice after this one may yet join a chunk with another that is still open.
    let bound = cost - Math.max(0, choices - choice - 1);
    for (let open = choice; open < choices; open++) bound += costs[this.cheapest(open)];
    if (bound >= this.bestCost) return;
    if (choice === choices) {
      this.bestCost = cost;
      for (let made = 0; made < choices; made++) this.best[made] = this.taken[made];
      return;
    }
    const cheapest = this.cheapest(choice);
    this.take(choice, cheapest, cost);
    for (let link = starts.items[choice]; link < starts.items[choice + 1]; link++) {
      if (this.comparisons >= MOST_COMPARISONS) return;
      if (link !== cheapest && bound + costs[link] - costs[cheapest] < this.bestCost) {
        this.take(choice, link, cost);
      }
    }
  }

  private take(choice: number, link: number, cost: number): void {
    const hypothesisPosition = this.hypothesisPositions.items[link];
    const referencePosition = this.referencePositions.items[link];
    this.taken[choice] = link;
    this.charge(choice + 1, hypothesisPosition, referencePosition, 1);
    this.search(choice + 1, cost + this.costs[link]);
    this.charge(choice + 1, hypothesisPosition, referencePosition, -1);
  }

  private cheapest(choice: number): number {
    const { costs } = this;
    const starts = this.starts.items;
    let cheapest = starts[choice];
    for (let link = cheapest + 1; link < starts[choice + 1]; link++) {
      if (costs[link] < costs[cheapest]) cheapest = link;
    }
    return cheapest;
  }

  /** Adds what a link costs the links of `choice` and later choices, or with a `sign` of -1 takes it back. */
  private charge(choice: number, hypothesisPosition: number, referencePosition: number, sign: number): void {
    const { costs } = this;
    const inHypothesis = this.hypothesisPositions.items;
    const { items: inReference, length } = this.referencePositions;
    this.comparisons += length - this.starts.items[choice];
    if (referencePosition === NONE) return;
    for (let link = this.starts.items[choice]; link < length; link++) {
      if (inReference[link] === NONE) continue;
      costs[link] +=
        sign * pairCost(inHypothesis[link] - hypothesisPosition, inReference[link] - referencePosition);
    }
  }
}
