import type { Heap } from '../base/heap.ts';
import { IntList, withRoom } from '../base/lists.ts';
import { type Forest, NONE } from '../forest/forest.ts';
import type { Matches } from './matches.ts';
import type { Options } from './options.ts';

// A candidate is a point in a cube: a match, and a place in each of three lists that run from best to worst.
const FIRST_AT = 0;
const SECOND_AT = 1;
const OPTION_AT = 2;
const MATCH = 3;
const NOTE = 4;
/** Only this axis and later ones may advance, so that each point is reached one way. */
const AXIS = 5;
const CANDIDATE_STRIDE = 6;

/** A place in `ranked` that holds no hypothesis. */
export const NO_TAIL = 0;

/** The candidates of cube pruning (Chiang 2007), queued on guesses at their scores. */
export class Cubes {
  /** Lists of hypotheses, best first, each ended by `NONE`. */
  readonly ranked = new IntList();
  // The best candidate.
  first = NONE;
  second = NONE;
  option = NONE;
  match = NONE;
  /** The search's own, for what holds of the whole cube. It is `NONE` at the corner, and neighbours inherit it. */
  note = NONE;
  private candidates = new Int32Array(1024);
  private candidatesEnd = 0;
  private readonly forest: Forest;
  private readonly options: Options;
  private readonly matches: Matches;

  constructor(forest: Forest, options: Options, matches: Matches) {
    this.forest = forest;
    this.options = options;
    this.matches = matches;
  }

  clear(): void {
    this.candidatesEnd = this.ranked.length = 0;
    this.ranked.append([NONE, NONE]);
  }

  /** Queues the best corner of a cube. */
  seed(queue: Heap, match: number, firstAt: number, secondAt: number, guess: number): void {
    const at = this.reserve();
    const { candidates } = this;
    candidates[at + FIRST_AT] = firstAt;
    candidates[at + SECOND_AT] = secondAt;
    candidates[at + OPTION_AT] = this.matches.list.items[match];
    candidates[at + MATCH] = match;
    candidates[at + NOTE] = NONE;
    candidates[at + AXIS] = FIRST_AT;
    queue.push(at, guess);
  }

  readBest(queue: Heap): void {
    const at = queue.top;
    const { candidates } = this;
    this.first = this.ranked.items[candidates[at + FIRST_AT]];
    this.second = this.ranked.items[candidates[at + SECOND_AT]];
    this.option = this.options.ranked.items[candidates[at + OPTION_AT]];
    this.match = candidates[at + MATCH];
    this.note = candidates[at + NOTE];
  }

  /** Replaces the best candidate by its neighbours, each at `base` less what its step along an axis loses. */
  expand(queue: Heap, base: number): void {
    const best = queue.top;
    this.candidates[best + NOTE] = this.note;
    const axis = this.candidates[best + AXIS];
    const optionAt = this.candidates[best + OPTION_AT];
    const next = this.options.ranked.items[optionAt + 1];
    const estimates = this.options.estimate.items;
    if (next === NONE) queue.pop();
    else queue.rescoreTop(base + estimates[next] - estimates[this.option]);
    for (let tail = axis; tail < OPTION_AT; tail++) this.advance(queue, base, best, tail);
    // The neighbour with the next option takes over the record.
    this.candidates[best + OPTION_AT] = optionAt + 1;
    this.candidates[best + AXIS] = OPTION_AT;
  }

  private advance(queue: Heap, base: number, from: number, axis: number): void {
    const list = this.ranked.items;
    const place = this.candidates[from + axis];
    if (list[place + 1] === NONE) return;
    const at = this.reserve();
    const { candidates } = this;
    for (let field = 0; field < AXIS; field++) candidates[at + field] = candidates[from + field];
    candidates[at + axis] = place + 1;
    candidates[at + AXIS] = axis;
    const inside = this.forest.inside;
    queue.push(at, base + inside[list[place + 1]] - inside[list[place]]);
  }

  private reserve(): number {
    const at = this.candidatesEnd;
    this.candidatesEnd += CANDIDATE_STRIDE;
    if (this.candidatesEnd > this.candidates.length)
      this.candidates = withRoom(this.candidates, this.candidatesEnd);
    return at;
  }
}
