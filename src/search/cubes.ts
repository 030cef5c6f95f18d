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
  // The best candidate.
  first = NONE;
  second = NONE;
  option = NONE;
  match = NONE;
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

  readBest(queue: Heap): void {
    const at = queue.top;
    const { items } = this.candidates;
    this.first = this.ranked.items[items[at + FIRST_AT]];
    this.second = this.ranked.items[items[at + SECOND_AT]];
    this.option = this.options.ranked.items[items[at + OPTION_AT]];
    this.match = items[at + MATCH];
  }

  /** Replaces the best candidate by its neighbours, each at `base` less what its step along an axis loses. */
  expand(queue: Heap, base: number): void {
    const best = queue.top;
    const axis = this.candidates.items[best + AXIS];
    const optionAt = this.candidates.items[best + OPTION_AT];
    const next = this.options.ranked.items[optionAt + 1];
    const estimates = this.options.estimate.items;
    if (next === NONE) queue.pop();
    else queue.rescoreTop(base + estimates[next] - estimates[this.option]);
    for (let tail = axis; tail < OPTION_AT; tail++) this.advance(queue, base, best, tail);
    // The neighbour with the next option takes over the record.
    this.candidates.items[best + OPTION_AT] = optionAt + 1;
    this.candidates.items[best + AXIS] = OPTION_AT;
  }

  private advance(queue: Heap, base: number, from: number, axis: number): void {
    const list = this.ranked.items;
    const place = this.candidates.items[from + axis];
    if (list[place + 1] === NONE) return;
    const at = this.reserve();
    const { items } = this.candidates;
    for (let field = 0; field < AXIS; field++) items[at + field] = items[from + field];
    items[at + axis] = place + 1;
    items[at + AXIS] = axis;
    const inside = this.forest.inside.items;
    queue.push(at, base + inside[list[place + 1]] - inside[list[place]]);
  }

  private reserve(): number {
    const { candidates } = this;
    candidates.length += CANDIDATE_STRIDE;
    if (candidates.length > candidates.items.length)
      candidates.items = withRoom(candidates.items, candidates.length);
    return candidates.length - CANDIDATE_STRIDE;
  }
}
