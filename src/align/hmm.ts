import { withRoom } from '../base/lists.ts';
import { MAX_WORDS } from './grid.ts';
import { BUCKETS, edgeBucket, FAR_AHEAD, FAR_BACK, FIRST, LAST, REACH, STAY } from './jumps.ts';

/** Zeros on both sides of the positions let the window of near moves slide without tests. */
const MARGIN = REACH + 1;
/** Moves from a place that is less likely than this are not counted; most places are. */
const NEGLIGIBLE = 1e-5;
const byPosition = (): Float64Array => new Float64Array(MAX_WORDS + 1 + 2 * MARGIN);

/**
 * Forward-backward for one direction of the alignment HMM (Vogel et al. 1996), in time proportional to the
 * number of cells. Each word either links to a position or, as in Och and Ney 2003, is left to the null word
 * and keeps the place of the last link. Both ways of being at a place have the same future, so they share a
 * state. Place 0 means that nothing has been linked yet.
 */
export class Hmm {
  /** Expected uses of each bucket, summed over all calls of `infer`. */
  readonly counts = new Float64Array(BUCKETS);
  private readonly jumps: Float64Array;
  private readonly nullProbability: number;

  // The sentence's transitions, by position.
  private readonly firsts = byPosition();
  private readonly lasts = byPosition();
  /** Turns the weights of the moves that are open from a place into probabilities. */
  private readonly normalisers = byPosition();
  private readonly farAhead = byPosition();
  private readonly farBack = byPosition();

  /** Forward probabilities, laid out as the grid is; a row times its scale sums to one. */
  private places = new Float64Array(0);
  /** The part of `places` in which the row's word is linked. */
  private linked = new Float64Array(0);
  private readonly scales = byPosition();
  /** Backward probabilities at the current word. */
  private readonly futures = byPosition();
  /** What flows along the moves at the current word, shifted by `MARGIN`, and its sums from the right. */
  private readonly flows = byPosition();
  private readonly tails = byPosition();

  constructor(jumps: Float64Array, nullProbability: number) {
    this.jumps = jumps;
    this.nullProbability = nullProbability;
  }

  /** Turns one direction of a `Grid` from word probabilities into link probabilities. */
  infer(values: Float64Array, positions: number, words: number): void {
    this.prepare(positions, words);
    this.passForward(values, positions, words);
    this.finish(positions, words);
    this.passBack(values, positions, words);
  }

  private prepare(positions: number, words: number): void {
    const { jumps, firsts, lasts, normalisers, farAhead, farBack } = this;
    const linkProbability = 1 - this.nullProbability;
    let firstTotal = 0;
    for (let distance = 0; distance < Math.min(positions, REACH + 2); distance++) {
      firstTotal += jumps[FIRST + distance];
    }
    for (let place = 1; place <= positions; place++) {
      const before = place - 1;
      const after = positions - place;
      const farShare = 1 / Math.max(1, positions - REACH - 1);
      const first = jumps[edgeBucket(FIRST, before)] * (before > REACH ? farShare : 1);
      firsts[place] = (linkProbability * first) / firstTotal;
      lasts[place] = jumps[edgeBucket(LAST, after)] * (after > REACH ? farShare : 1);
      farBack[place] = before > REACH ? jumps[FAR_BACK] / (before - REACH) : 0;
      farAhead[place] = after > REACH ? jumps[FAR_AHEAD] / (after - REACH) : 0;
      let total = 0;
      const lastBucket = edgeBucket(STAY, after);
      for (let bucket = Math.max(FAR_BACK, STAY - before); bucket <= lastBucket; bucket++) {
        total += jumps[bucket];
      }
      normalisers[place] = linkProbability / total;
    }
    lasts[0] = 1 / positions;
    this.places = withRoom(this.places, (positions + 1) * (words + 1));
    this.linked = withRoom(this.linked, (positions + 1) * (words + 1));
    this.places.fill(0, 0, positions + 1)[0] = 1;
    this.scales[0] = 1;
    this.flows.fill(0, MARGIN + positions + 1, 2 * MARGIN + positions + 1);
    this.tails.fill(0, positions + 1, MARGIN + positions + 1);
  }

  // The two passes spell out the 2 * REACH + 1 near moves: a loop over them is much slower.

  private passForward(values: Float64Array, positions: number, words: number): void {
    const { jumps, firsts, normalisers, farAhead, farBack, places, linked, scales, flows, tails } = this;
    const back3 = jumps[STAY - 3];
    const back2 = jumps[STAY - 2];
    const back1 = jumps[STAY - 1];
    const stay = jumps[STAY];
    const ahead1 = jumps[STAY + 1];
    const ahead2 = jumps[STAY + 2];
    const ahead3 = jumps[STAY + 3];
    for (let word = 1; word <= words; word++) {
      const row = word * (positions + 1);
      const previous = row - positions - 1;
      const scale = scales[word - 1];
      for (let place = positions, tail = 0; place >= 1; place--) {
        const flow = places[previous + place] * scale * normalisers[place];
        flows[MARGIN + place] = flow;
        tails[place] = tail += flow * farBack[place];
      }
      const unstarted = places[previous] * scale;
      const skip = this.nullProbability * values[row] * scale;
      let total = (places[row] = places[previous] * skip);
      for (let place = 1, head = 0; place <= positions; place++) {
        const at = MARGIN + place;
        if (place > MARGIN) head += flows[place] * farAhead[place - MARGIN];
        const fromLeft = ahead3 * flows[at - 3] + ahead2 * flows[at - 2] + ahead1 * flows[at - 1] + head;
        const fromRight = back1 * flows[at + 1] + back2 * flows[at + 2] + back3 * flows[at + 3] + tails[at];
        const here =
          (fromLeft + fromRight + (stay * flows[at] + unstarted * firsts[place])) * values[row + place];
        linked[row + place] = here;
        total += places[row + place] = here + places[previous + place] * skip;
      }
      scales[word] = 1 / total;
    }
  }

  /** From here on, a row of `places` times `futures` sums to one. */
  private finish(positions: number, words: number): void {
    const { places, lasts, futures, counts } = this;
    const row = words * (positions + 1);
    let total = 0;
    for (let place = 0; place <= positions; place++) total += places[row + place] * lasts[place];
    for (let place = 0; place <= positions; place++) futures[place] = lasts[place] / total;
    for (let place = 1; place <= positions; place++) {
      counts[edgeBucket(LAST, positions - place)] += places[row + place] * futures[place];
    }
  }

  private passBack(values: Float64Array, positions: number, words: number): void {
    const { jumps, normalisers, farAhead, farBack, places, futures, flows, tails, counts } = this;
    const back3 = jumps[STAY - 3];
    const back2 = jumps[STAY - 2];
    const back1 = jumps[STAY - 1];
    const stay = jumps[STAY];
    const ahead1 = jumps[STAY + 1];
    const ahead2 = jumps[STAY + 2];
    const ahead3 = jumps[STAY + 3];
    for (let word = words; word >= 1; word--) {
      const previous = (word - 1) * (positions + 1);
      const skip = this.settleWord(values, positions, word);
      for (let place = 1, head = 0; place <= positions; place++) {
        const at = MARGIN + place;
        const leaving = places[previous + place] * normalisers[place];
        head += flows[place];
        const farLeft = farBack[place] * head;
        const left3 = back3 * flows[at - 3];
        const left2 = back2 * flows[at - 2];
        const left1 = back1 * flows[at - 1];
        const same = stay * flows[at];
        const right1 = ahead1 * flows[at + 1];
        const right2 = ahead2 * flows[at + 2];
        const right3 = ahead3 * flows[at + 3];
        const farRight = farAhead[place] * tails[at];
        const onward = farLeft + left3 + left2 + left1 + (same + right1 + right2 + right3 + farRight);
        futures[place] = onward * normalisers[place] + futures[place] * skip;
        if (leaving * onward < NEGLIGIBLE) continue;
        counts[FAR_BACK] += leaving * farLeft;
        counts[STAY - 3] += leaving * left3;
        counts[STAY - 2] += leaving * left2;
        counts[STAY - 1] += leaving * left1;
        counts[STAY] += leaving * same;
        counts[STAY + 1] += leaving * right1;
        counts[STAY + 2] += leaving * right2;
        counts[STAY + 3] += leaving * right3;
        counts[FAR_AHEAD] += leaving * farRight;
      }
    }
  }

  /** Writes a word's link probabilities and the flows into it. Returns the weight of leaving it unlinked. */
  private settleWord(values: Float64Array, positions: number, word: number): number {
    const { firsts, places, linked, futures, flows, tails, counts } = this;
    const row = word * (positions + 1);
    const previous = row - positions - 1;
    const scale = this.scales[word - 1];
    const skip = this.nullProbability * values[row] * scale;
    const unstarted = places[previous];
    let linkedTotal = 0;
    let starting = 0;
    for (let place = positions, tail = 0; place >= 1; place--) {
      const flow = values[row + place] * futures[place] * scale;
      flows[MARGIN + place] = flow;
      tails[place] = tail += flow;
      linkedTotal += values[row + place] = linked[row + place] * futures[place];
      starting += firsts[place] * flow;
    }
    if (unstarted * starting >= NEGLIGIBLE) {
      for (let place = 1; place <= positions; place++) {
        counts[edgeBucket(FIRST, place - 1)] += unstarted * firsts[place] * flows[MARGIN + place];
      }
    }
    values[row] = Math.max(0, 1 - linkedTotal);
    futures[0] = starting + futures[0] * skip;
    return skip;
  }
}
