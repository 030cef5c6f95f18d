import { Heap } from '../../base/heap.ts';
import { FloatList, IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { NONE } from '../../forest/forest.ts';
import type { Feature, Step } from '../features/feature.ts';
import type { SortedMatches } from '../matches.ts';
import { NO_TAIL, Search, type SearchParts } from '../search.ts';
import type { PhraseSettings } from '../settings.ts';
import { Tally } from '../tally.ts';
import { Coverages } from './coverages.ts';

// The search's own part of a state.
const COVERAGE = 0;
const LAST_END = 1;
const OWN_SLOTS = 2;

const RETURN = Number(globalThis.process?.env.RETURN ?? 1);

/**
 * Left-to-right beam search, with a stack for each amount of input covered. Hypotheses that share their
 * coverage and last position may go on in the same ways, so each such group makes one cube with each match.
 */
export class PhraseSearch extends Search {
  private readonly settings: PhraseSettings;
  private readonly jumpFeatures: Feature[];
  private readonly jumpTally: Tally;
  /** Weighted scores of the jumps 0, -1, 1, -2, 2... as far as they have been needed. */
  private readonly jumpScores = new FloatList();
  private readonly coverages = new Coverages();
  private readonly queues: Heap[] = [];
  /** By stack: the best guess queued so far. */
  private readonly bestGuesses = new FloatList();
  private readonly groups = new PairIndex();
  private readonly groupHeads = new IntList();
  private readonly nextInGroup = new IntList();

  constructor(parts: SearchParts<PhraseSettings>) {
    super(parts, OWN_SLOTS);
    this.settings = parts.settings;
    this.jumpFeatures = parts.features.filter((feature) => feature.scoreJump);
    this.jumpTally = new Tally(parts.weights);
  }

  protected search(start: number, matches: SortedMatches): number {
    const { finalNode } = this.step.lattice;
    this.step.states[COVERAGE] = this.coverages.reset(matches, finalNode);
    this.step.states[LAST_END] = 0;
    this.bestGuesses.length = 0;
    for (let covered = 0; covered <= finalNode; covered++) {
      this.queues[covered] ??= new Heap();
      this.bestGuesses.push(-Infinity);
    }
    let firstNode = start;
    for (let covered = 0; covered < finalNode; covered++) {
      this.extendStack(this.prune(firstNode), covered, matches);
      firstNode = this.fill(this.queues[covered + 1]);
    }
    return firstNode;
  }

  protected place(step: Step): number {
    const { states, first, next, start, end, lattice } = step;
    const { coverages, tally } = this;
    step.previousEnd = states[first + LAST_END];
    const coverage = coverages.cover(states[first + COVERAGE], start, end);
    states[next + COVERAGE] = coverage;
    states[next + LAST_END] = end;
    const jump = lattice.distance(step.previousEnd, start);
    if (tally.values === undefined) tally.total += this.jumpScore(jump);
    else this.tallyJump(jump, tally);
    return coverages.future.items[coverage] + this.returnScore(end, coverages.firstVacancy(coverage));
  }

  private tallyJump(distance: number, tally: Tally): void {
    for (const feature of this.jumpFeatures) feature.scoreJump?.(distance, tally);
  }

  private jumpScore(distance: number): number {
    const { jumpScores } = this;
    const index = distance < 0 ? -2 * distance - 1 : 2 * distance;
    while (jumpScores.length <= index) {
      const next = jumpScores.length;
      this.tallyJump(next % 2 === 0 ? next / 2 : -(next + 1) / 2, this.jumpTally);
      jumpScores.push(this.jumpTally.take());
    }
    return jumpScores.items[index];
  }

  /** The jump to the first vacancy is still to be paid for (Moore and Quirk 2007). */
  private returnScore(end: number, vacancy: number): number {
    return vacancy < 0 ? 0 : RETURN * this.jumpScore(this.step.lattice.distance(end, vacancy));
  }

  private extendStack(survivors: IntList, covered: number, matches: SortedMatches): void {
    const { groups, groupHeads, nextInGroup, ranked, stride } = this;
    const { states } = this.step;
    groups.clear();
    groupHeads.length = nextInGroup.length = 0;
    for (let at = 0; at < survivors.length; at++) {
      const state = survivors.items[at] * stride;
      if (groups.add(states[state + COVERAGE], states[state + LAST_END]) === groupHeads.length)
        groupHeads.push(NONE);
      nextInGroup.push(NONE);
    }
    for (let at = survivors.length - 1; at >= 0; at--) {
      const state = survivors.items[at] * stride;
      const group = groups.find(states[state + COVERAGE], states[state + LAST_END]);
      nextInGroup.items[at] = groupHeads.items[group];
      groupHeads.items[group] = at;
    }
    for (let group = 0; group < groups.size; group++) {
      const groupAt = ranked.length;
      for (let at = groupHeads.items[group]; at !== NONE; at = nextInGroup.items[at])
        ranked.push(survivors.items[at]);
      ranked.push(NONE);
      this.extendGroup(groupAt, groups.firsts[group], groups.seconds[group], covered, matches);
    }
  }

  /** Seeds a cube for each match that may come next. Starting at the first vacancy always may. */
  private extendGroup(
    groupAt: number,
    coverage: number,
    lastEnd: number,
    covered: number,
    matches: SortedMatches,
  ): void {
    const { lattice } = this.step;
    const { distortionLimit, threshold } = this.settings;
    const { futures, future, holes } = this.coverages;
    const bestGuesses = this.bestGuesses.items;
    const bounds = holes.items.items;
    const firstHole = holes.starts.items[coverage];
    const holesEnd = holes.starts.items[coverage + 1];
    const vacancy = bounds[firstHole];
    const horizon = lattice.horizon(vacancy, distortionLimit);
    const whole = this.forest.inside.items[this.ranked.items[groupAt]] + future.items[coverage];

    for (let hole = firstHole; hole < holesEnd && bounds[hole] <= horizon; hole += 2) {
      const holeStart = bounds[hole];
      const holeEnd = bounds[hole + 1];
      const withoutHole = whole - futures.score(holeStart, holeEnd);
      for (let start = holeStart; start < holeEnd && start <= horizon; start++) {
        const before = futures.score(holeStart, start);
        if (before === -Infinity) continue;
        const jump = lattice.distance(lastEnd, start);
        if (start !== vacancy && Math.abs(jump) > distortionLimit) continue;
        if (!Number.isFinite(jump)) continue;
        const placed = withoutHole + before + this.jumpScore(jump);

        for (
          let at = matches.starts[start];
          at < matches.starts[start + 1] && matches.ends[at] <= holeEnd;
          at++
        ) {
          const end = matches.ends[at];
          const after = futures.score(end, holeEnd);
          if (after === -Infinity) continue;
          if (start !== vacancy && lattice.distance(vacancy, end) > distortionLimit) continue;
          const nextVacancy =
            start !== vacancy ? vacancy : end < holeEnd ? end : hole + 2 < holesEnd ? bounds[hole + 2] : -1;
          const guess = placed + matches.scores[at] + after + this.returnScore(end, nextVacancy);
          const stack = covered + end - start;
          if (guess > bestGuesses[stack]) bestGuesses[stack] = guess;
          if (guess >= bestGuesses[stack] - threshold)
            this.seed(this.queues[stack], matches.ids[at], groupAt, NO_TAIL, guess);
        }
      }
    }
  }
}
