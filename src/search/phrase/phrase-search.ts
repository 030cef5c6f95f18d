import { Heap } from '../../base/heap.ts';
import { FloatList, IntList, withRoom } from '../../base/lists.ts';
import { SequenceIndex } from '../../base/sequence-index.ts';
import { NONE } from '../../forest/forest.ts';
import { NO_TAIL } from '../cubes.ts';
import { type Feature, NEXT_FOLLOWS, NEXT_JUMPS, NEXT_SWAPS, type Step } from '../features/feature.ts';
import type { SortedMatches } from '../matches.ts';
import { DROP } from '../options.ts';
import { Search, type SearchParts } from '../search.ts';
import type { PhraseSettings } from '../settings.ts';
import { Tally } from '../tally.ts';
import { ZoneGuard } from '../zones.ts';
import { Coverages } from './coverages.ts';

// The search's own part of a state.
const COVERAGE = 0;
const LAST_END = 1;
const DROPPED = 2;
const OWN_SLOTS = 3;

// A placing: what follows from a group's state and a match, whichever hypothesis and option are taken.
const NEXT_COVERAGE = 0;
const NEXT_END = 1;
const NEXT_DROPPED = 2;
const JUMP = 3;
const NEXT_PLACES = 4;
const PLACING_STRIDE = 5;

/** Going back for what was left out costs about this many times the least that it could (Moore and Quirk 2007). */
const RETURN_COST = 1.5;

/**
 * Left-to-right beam search, with a stack for each amount of input covered. Hypotheses that share their
 * coverage and last position may go on in the same ways, so each such group makes one cube with each match.
 */
export class PhraseSearch extends Search {
  private readonly threshold: number;
  private readonly distortionLimit: number;
  private readonly maxVacancies: number;
  private readonly maxVacancyDistance: number;
  private readonly jumpFeatures: Feature[];
  private readonly jumpTally: Tally;
  /** Weighted scores of the jumps 0, -1, 1, -2, 2... as far as they have been needed. */
  private readonly jumpScores = new FloatList();
  /** The weighted score of jumping over one node of this input. */
  private skipScore = 0;
  private readonly coverages = new Coverages();
  private readonly placings = new IntList();
  /** By placing. */
  private readonly outlooks = new FloatList();
  private readonly guard = new ZoneGuard();
  private readonly queues: Heap[] = [];
  /** By stack: the best guess queued so far. */
  private readonly bestGuesses = new FloatList();
  private readonly groups = new SequenceIndex();
  private readonly groupHeads = new IntList();
  private readonly nextInGroup = new IntList();

  constructor(parts: SearchParts<PhraseSettings>) {
    super(parts, OWN_SLOTS, 0);
    this.distortionLimit = parts.settings.distortionLimit ?? Infinity;
    this.maxVacancies = parts.settings.maxVacancies ?? Infinity;
    this.maxVacancyDistance = parts.settings.maxVacancyDistance ?? Infinity;
    this.threshold = parts.settings.threshold;
    this.jumpFeatures = parts.features.filter((feature) => feature.scoreJump);
    this.jumpTally = new Tally(parts.weights);
  }

  protected search(start: number, matches: SortedMatches): number {
    const { finalNode } = this.step.lattice;
    this.step.states[COVERAGE] = this.coverages.reset(matches, finalNode);
    this.step.states[LAST_END] = this.step.states[DROPPED] = 0;
    this.skipScore = finalNode > 0 ? (this.jumpScore(1) * this.step.length) / finalNode : 0;
    this.bestGuesses.length = this.placings.length = this.outlooks.length = 0;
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
    const { states, first, next } = step;
    const { cubes, tally } = this;
    step.previousEnd = states[first + LAST_END];
    step.dropped = states[first + DROPPED];
    if (cubes.note === NONE) cubes.note = this.addPlacing(step);
    const placings = this.placings.items;
    const at = cubes.note * PLACING_STRIDE;
    states[next + COVERAGE] = placings[at + NEXT_COVERAGE];
    states[next + LAST_END] = placings[at + NEXT_END];
    states[next + DROPPED] = placings[at + NEXT_DROPPED];
    step.nextPlaces = placings[at + NEXT_PLACES];
    if (tally.values === undefined) tally.total += this.jumpScore(placings[at + JUMP]);
    else this.tallyJump(placings[at + JUMP], tally);
    return this.outlooks.items[cubes.note];
  }

  private addPlacing({ states, first, start, end, previousEnd, dropped, option, lattice }: Step): number {
    const { coverages, placings, outlooks } = this;
    const coverage = coverages.cover(states[first + COVERAGE], start, end);
    const bounds = coverages.holes.values;
    const firstHole = coverages.holes.start(coverage);
    const lastHole = coverages.holes.end(coverage);
    let nextPlaces = 0;
    for (let hole = firstHole; hole < lastHole; hole += 2)
      nextPlaces |=
        (bounds[hole] === end ? NEXT_FOLLOWS : NEXT_JUMPS) | (bounds[hole + 1] === start ? NEXT_SWAPS : 0);

    // A dropped word makes no jump, and the next jump is still measured from the phrase before it.
    const isDrop = this.options.table.items[option] === DROP;
    const lastEnd = isDrop ? previousEnd : end;
    placings.push(coverage);
    placings.push(lastEnd);
    placings.push(dropped + Number(isDrop));
    placings.push(isDrop ? 0 : lattice.distance(previousEnd, start));
    placings.push(nextPlaces);
    const back =
      nextPlaces === 0 ? 0 : this.returnScore(lastEnd, bounds[firstHole], coverages.between.items[coverage]);
    outlooks.push(coverages.future.items[coverage] + back);
    return outlooks.length - 1;
  }

  /** A guess at the jumps still to come: back to the first vacancy, and then over what is already translated. */
  private returnScore(from: number, vacancy: number, skipped: number): number {
    const least = this.jumpScore(this.step.lattice.distance(from, vacancy)) + this.skipScore * skipped;
    // Under weights that reward jumps, the shortest way says nothing of what is to come.
    return Math.min(0, RETURN_COST * least);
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

  private extendStack(survivors: IntList, covered: number, matches: SortedMatches): void {
    const { groups, groupHeads, nextInGroup, stride } = this;
    const { ranked } = this.cubes;
    groups.clear();
    groupHeads.length = 0;
    nextInGroup.items = withRoom(nextInGroup.items, survivors.length);
    for (let at = survivors.length - 1; at >= 0; at--) {
      const state = survivors.items[at] * stride;
      const group = groups.add(this.step.states, state, state + OWN_SLOTS);
      if (group === groupHeads.length) groupHeads.push(NONE);
      nextInGroup.items[at] = groupHeads.items[group];
      groupHeads.items[group] = at;
    }
    for (let group = groups.size - 1; group >= 0; group--) {
      const groupAt = ranked.length;
      for (let at = groupHeads.items[group]; at !== NONE; at = nextInGroup.items[at])
        ranked.push(survivors.items[at]);
      ranked.push(NONE);
      this.extendGroup(groupAt, covered, matches);
    }
  }

  /** Seeds a cube for each match that may come next. Starting at the first vacancy, of a begun zone if there is one, always may. */
  private extendGroup(groupAt: number, covered: number, matches: SortedMatches): void {
    const { step, options } = this;
    const { lattice, states, length } = step;
    const { distortionLimit, maxVacancies, maxVacancyDistance, threshold } = this;
    const { futures, future, holes } = this.coverages;
    const best = this.cubes.ranked.items[groupAt];
    const coverage = states[best * this.stride + COVERAGE];
    const lastEnd = states[best * this.stride + LAST_END];
    const mayDrop = 2 * (states[best * this.stride + DROPPED] + 1) <= length;
    const bestGuesses = this.bestGuesses.items;
    const bounds = holes.values;
    const firstHole = holes.start(coverage);
    const lastHole = holes.end(coverage);
    const { guard } = this;
    guard.load(lattice.zones, bounds, firstHole, lastHole);
    const { vacancy } = guard;
    const horizon = lattice.horizon(vacancy, Math.min(distortionLimit, maxVacancyDistance));
    const whole = this.forest.inside[best] + future.items[coverage];
    step.first = best * this.stride;
    step.previousEnd = lastEnd;

    for (let hole = firstHole, vacancies = 0; hole < lastHole && bounds[hole] <= horizon; hole += 2) {
      const holeStart = bounds[hole];
      const holeEnd = bounds[hole + 1];
      const withoutHole = whole - futures.score(holeStart, holeEnd);
      for (let start = holeStart; start < holeEnd && start <= horizon; start++) {
        const before = futures.score(holeStart, start);
        if (before === -Infinity || futures.score(start, holeEnd) === -Infinity) continue;
        const jump = lattice.distance(lastEnd, start);
        const isTooFar =
          Math.abs(jump) > distortionLimit ||
          lattice.distance(vacancy, start) > maxVacancyDistance ||
          vacancies + lattice.distance(holeStart, start) > maxVacancies;
        if (start !== vacancy && isTooFar) continue;

        const furthest = Math.min(holeEnd, guard.furthestEnd(start));
        for (
          let at = matches.starts[start];
          at < matches.starts[start + 1] && matches.ends[at] <= furthest;
          at++
        ) {
          const end = matches.ends[at];
          const after = futures.score(end, holeEnd);
          if (after === -Infinity || (start !== vacancy && lattice.distance(vacancy, end) > distortionLimit))
            continue;
          step.option = options.ranked.items[this.matches.list.items[matches.ids[at]]];
          step.start = start;
          step.end = end;
          const isDrop = options.table.items[step.option] === DROP;
          if (isDrop && !mayDrop) continue;
          const stack = covered + end - start;
          const nextVacancy =
            start !== vacancy ? vacancy : end < holeEnd || hole + 2 === lastHole ? end : bounds[hole + 2];
          const placing = isDrop ? 0 : this.jumpScore(jump) + this.guess(step);
          const back = this.returnScore(
            isDrop ? lastEnd : end,
            nextVacancy,
            Math.max(0, stack - nextVacancy),
          );
          const guess = withoutHole + before + placing + matches.scores[at] + after + back;
          if (guess > bestGuesses[stack]) bestGuesses[stack] = guess;
          if (guess >= bestGuesses[stack] - threshold)
            this.cubes.seed(this.queues[stack], matches.ids[at], groupAt, NO_TAIL, guess);
        }
      }
      if (holeEnd <= horizon) vacancies += lattice.distance(holeStart, holeEnd);
    }
  }
}
