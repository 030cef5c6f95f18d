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
/** Only this axis and later ones may advance, so that each point is reached one way. */
const AXIS = 4;
const CANDIDATE_STRIDE = 5;

/** A place in `ranked` that holds no hypothesis. */
export const NO_TAIL = 0;

/** The candidates of cube pruning (Chiang 2007), queued on guesses at their scores. */
export class Cubes {
  /** Lists of hypotheses, best first, each ended by `NONE`. */
  readonly ranked = new IntList();
  // The candidate that was popped last.
  first = NONE;
  second = NONE;
  option = NONE;
  match = NONE;
  private popped = 0;
  private readonly candidates = new IntList();
  private readonly forest: Forest;
  private readonly options: Options;
  private readonly matches: Matches;

  constructor(forest: Forest, options: Options, matches: Matches) {
    this.forest = forest;
    this.options = options;
    this.matches = matches;
  }

  clear(): void {
    this.candidates.length = this.ranked.length = 0;
    this.ranked.append([NONE, NONE]);
  }

  /** Queues the best corner of a cube. */
  seed(queue: Heap, match: number, firstAt: number, secondAt: number, guess: number): void {
    const at = this.reserve();
    const { items } = this.candidates;
    items[at + FIRST_AT] = firstAt;
    items[at + SECOND_AT] = secondAt;
    items[at + OPTION_AT] = this.matches.list.items[match];
    items[at + MATCH] = match;
    items[at + AXIS] = FIRST_AT;
    queue.push(at, guess);
  }

  pop(queue: Heap): void {
    const at = (this.popped = queue.pop());
    const { items } = this.candidates;
    this.first = this.ranked.items[items[at + FIRST_AT]];
    this.second = this.ranked.items[items[at + SECOND_AT]];
    this.option = this.options.ranked.items[items[at + OPTION_AT]];
    this.match = items[at + MATCH];
  }

  /** Queues the popped candidate's neighbours, each at `base` less what its step along an axis loses. */
  expand(queue: Heap, base: number): void {
    const { ranked, options } = this;
    const inside = this.forest.inside.items;
    const axis = this.candidates.items[this.popped + AXIS];
    if (axis <= FIRST_AT) this.advance(queue, base, FIRST_AT, ranked.items, inside);
    if (axis <= SECOND_AT) this.advance(queue, base, SECOND_AT, ranked.items, inside);
    this.advance(queue, base, OPTION_AT, options.ranked.items, options.estimate.items);
  }

  private advance(queue: Heap, base: number, axis: number, list: Int32Array, scores: Float64Array): void {
    const { popped } = this;
    const place = this.candidates.items[popped + axis];
    if (list[place + 1] === NONE) return;
    const at = this.reserve();
    const { items } = this.candidates;
    for (let field = 0; field < AXIS; field++) items[at + field] = items[popped + field];
    items[at + axis] = place + 1;
    items[at + AXIS] = axis;
    queue.push(at, base + scores[list[place + 1]] - scores[list[place]]);
  }

  private reserve(): number {
    const { candidates } = this;
    candidates.length += CANDIDATE_STRIDE;
    if (candidates.length > candidates.items.length)
      candidates.items = withRoom(candidates.items, candidates.length);
    return candidates.length - CANDIDATE_STRIDE;
  }
}
