import { type IntList, withRoom } from '../base/lists.ts';
import { type Grid, MAX_WORDS } from './grid.ts';
import { link } from './links.ts';

export const SYMMETRIZATIONS = [
  'forward',
  'reverse',
  'intersection',
  'union',
  'grow-diag',
  'grow-diag-final',
  'grow-diag-final-and',
  'posterior',
] as const;

export type Symmetrization = (typeof SYMMETRIZATIONS)[number];

/** By alignment error rate. */
export const BEST_SYMMETRIZATION: Symmetrization = 'posterior';

// What is known of a cell, as bits.
const FORWARD = 1;
const REVERSE = 2;
const LINKED = 4;

/** Steps to a link's neighbours, those in its row and column first. */
const SOURCE_STEPS = Int8Array.of(-1, 0, 1, 0, -1, -1, 1, 1);
const TARGET_STEPS = Int8Array.of(0, -1, 0, 1, -1, 1, -1, 1);

/** The position, or 0 for the null word, that a word most probably links to. */
function likeliest(values: Float32Array, positions: number, word: number): number {
  const row = word * (positions + 1);
  let best = 0;
  for (let position = 1; position <= positions; position++) {
    if (values[row + position] > values[row + best]) best = position;
  }
  return best;
}

/** Decides a pair's links from their probabilities in the two directions. Positions are the grid's. */
export class Symmetrizer {
  private readonly threshold: number;
  private sourceLength = 0;
  private targetLength = 0;
  /** By source and then target, with a border all round. */
  private marks = new Uint8Array(0);
  private readonly sourceLinked = new Uint8Array(MAX_WORDS + 1);
  private readonly targetLinked = new Uint8Array(MAX_WORDS + 1);

  constructor(threshold: number) {
    this.threshold = threshold;
  }

  /** Appends the links to `links`, sorted. */
  decide(grid: Grid, method: Symmetrization, links: IntList): void {
    if (method === 'posterior') return this.keepProbable(grid, links);
    this.markChoices(grid);
    if (method === 'forward' || method === 'union') this.linkMarked(FORWARD, 0);
    if (method === 'reverse' || method === 'union') this.linkMarked(REVERSE, 0);
    if (method === 'intersection' || method.startsWith('grow')) this.linkMarked(FORWARD | REVERSE, 0);
    if (method.startsWith('grow')) while (this.grow());
    if (method.startsWith('grow-diag-final')) {
      const freeWords = method === 'grow-diag-final' ? 1 : 2;
      this.linkMarked(FORWARD, freeWords);
      this.linkMarked(REVERSE, freeWords);
    }
    for (let source = 1; source <= this.sourceLength; source++) {
      for (let target = 1; target <= this.targetLength; target++) {
        if (this.marks[this.cell(source, target)] & LINKED) links.push(link(source - 1, target - 1));
      }
    }
  }

  private keepProbable({ forward, reverse, sourceLength, targetLength }: Grid, links: IntList): void {
    const least = this.threshold ** 2;
    for (let source = 1; source <= sourceLength; source++) {
      for (let target = 1; target <= targetLength; target++) {
        const product =
          forward[target * (sourceLength + 1) + source] * reverse[source * (targetLength + 1) + target];
        if (product >= least) links.push(link(source - 1, target - 1));
      }
    }
  }

  private markChoices({ forward, reverse, sourceLength, targetLength }: Grid): void {
    this.sourceLength = sourceLength;
    this.targetLength = targetLength;
    const size = (sourceLength + 2) * (targetLength + 2);
    this.marks = withRoom(this.marks, size).fill(0, 0, size);
    this.sourceLinked.fill(0, 0, sourceLength + 1);
    this.targetLinked.fill(0, 0, targetLength + 1);
    for (let target = 1; target <= targetLength; target++) {
      const source = likeliest(forward, sourceLength, target);
      if (source > 0) this.marks[this.cell(source, target)] |= FORWARD;
    }
    for (let source = 1; source <= sourceLength; source++) {
      const target = likeliest(reverse, targetLength, source);
      if (target > 0) this.marks[this.cell(source, target)] |= REVERSE;
    }
  }

  /** Links each cell that has all of `marks`, if `freeWords` of its two words have no link yet. */
  private linkMarked(marks: number, freeWords: number): void {
    for (let source = 1; source <= this.sourceLength; source++) {
      for (let target = 1; target <= this.targetLength; target++) {
        if ((this.marks[this.cell(source, target)] & marks) === marks)
          this.tryLink(source, target, freeWords);
      }
    }
  }

  /** One sweep that links either direction's choices next to a link, where they cover a new word. */
  private grow(): boolean {
    let grew = false;
    for (let source = 1; source <= this.sourceLength; source++) {
      for (let target = 1; target <= this.targetLength; target++) {
        if (!(this.marks[this.cell(source, target)] & LINKED)) continue;
        for (let step = 0; step < SOURCE_STEPS.length; step++) {
          const nearSource = source + SOURCE_STEPS[step];
          const nearTarget = target + TARGET_STEPS[step];
          if (this.marks[this.cell(nearSource, nearTarget)] && this.tryLink(nearSource, nearTarget, 1))
            grew = true;
        }
      }
    }
    return grew;
  }

  private tryLink(source: number, target: number, freeWords: number): boolean {
    if (2 - this.sourceLinked[source] - this.targetLinked[target] < freeWords) return false;
    this.marks[this.cell(source, target)] |= LINKED;
    this.sourceLinked[source] = this.targetLinked[target] = 1;
    return true;
  }

  private cell(source: number, target: number): number {
    return source * (this.targetLength + 2) + target;
  }
}
