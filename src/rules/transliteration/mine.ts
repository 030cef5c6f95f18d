/**
 * Tells the word pairs that are transliterations from those that are translations, with no examples of
 * either (Sajjad et al. 2012). A transliteration is a series of units: a source letter and its few target letters.
 */
import { PairIndex } from '../../base/pair-index.ts';

export type WordPair = [source: string, target: string];
export type Unit = [letter: string, spelling: string];

const LONGEST_SPELLING = 4;
const WIDTH = LONGEST_SPELLING + 1;
/** Discounts a letter that is spelt as nothing, or half a word would pass for a transliteration. */
const SILENCE = 0.1;
const ROUNDS = 10;
const ROOT = -1;

/** The grid of one pair: `units[(i * (target.length + 1) + j) * WIDTH + n]` spells letter i as the n from j on. */
interface Grid {
  source: string[];
  target: string[];
  units: Int32Array;
  /** Its probability if its two words have nothing to do with each other. */
  unrelated: number;
}

export function letterShares(words: readonly string[]): Map<string, number> {
  const letters = words.flatMap((word) => Array.from(word));
  const shares = new Map<string, number>();
  for (const letter of letters) shares.set(letter, (shares.get(letter) ?? 0) + 1 / letters.length);
  return shares;
}

/** Calls `visit` for each step through the grid, from the start on or from the end back. */
function eachStep(
  { source, target, units }: Grid,
  backwards: boolean,
  visit: (from: number, to: number, unit: number) => void,
): void {
  const columns = target.length + 1;
  const cells = source.length * columns;
  for (let nth = 0; nth < cells; nth++) {
    const from = backwards ? cells - 1 - nth : nth;
    for (let length = 0; length < WIDTH && (from % columns) + length < columns; length++)
      visit(from, from + columns + length, units[from * WIDTH + length]);
  }
}

/** For each cell, the paths to it, joined by `add`. */
function forward(grid: Grid, chances: Float64Array, add: (a: number, b: number) => number): Float64Array {
  const totals = new Float64Array((grid.source.length + 1) * (grid.target.length + 1));
  totals[0] = 1;
  eachStep(grid, false, (from, to, unit) => (totals[to] = add(totals[to], totals[from] * chances[unit])));
  return totals;
}

function bestUnits(grid: Grid, chances: Float64Array): Unit[] {
  const best = forward(grid, chances, Math.max);
  const columns = grid.target.length + 1;
  const units: Unit[] = [];
  let cell = best.length - 1;
  eachStep(grid, true, (from, to, unit) => {
    if (to !== cell || best[from] * chances[unit] !== best[to]) return;
    units.unshift([
      grid.source[Math.floor(from / columns)],
      grid.target.slice(from % columns, to % columns).join(''),
    ]);
    cell = from;
  });
  return units;
}

/** By pair: its units, or nothing if it is no transliteration. */
export function mineTransliterations(pairs: readonly WordPair[]): (Unit[] | undefined)[] {
  const [sourceShares, targetShares] = [0, 1].map((side) => letterShares(pairs.map((pair) => pair[side])));
  const chanceOf = (letters: string[], shares: Map<string, number>): number =>
    letters.reduce((chance, letter) => chance * (shares.get(letter) ?? 0), 1);
  const trie = new PairIndex();
  const priors: number[] = [];
  const grids = pairs.map((pair): Grid => {
    const [source, target] = pair.map((word) => Array.from(word));
    const units = new Int32Array(source.length * (target.length + 1) * WIDTH);
    for (let cell = 0; cell < units.length / WIDTH; cell++) {
      const [letter, start] = [source[Math.floor(cell / (target.length + 1))], cell % (target.length + 1)];
      let [unit, prior] = [ROOT, 1 / WIDTH];
      [letter, ...target.slice(start, start + LONGEST_SPELLING)].forEach((next, length) => {
        unit = units[cell * WIDTH + length] = trie.add(unit, next.codePointAt(0) ?? 0);
        priors[unit] = prior *= (length === 0 ? sourceShares : targetShares).get(next) ?? 0;
      });
    }
    const lengths = 1 / (LONGEST_SPELLING * source.length);
    return {
      source,
      target,
      units,
      unrelated: lengths * chanceOf(source, sourceShares) * chanceOf(target, targetShares),
    };
  });

  let chances = Float64Array.from(priors);
  let posteriors: number[] = [];
  for (let round = 0, share = 0.5; round < ROUNDS; round++) {
    const counts = new Float64Array(priors.length);
    posteriors = grids.map((grid) => {
      const before = forward(grid, chances, (a, b) => a + b);
      const related = before[before.length - 1];
      const whole = share * related + (1 - share) * grid.unrelated;
      const after = new Float64Array(before.length);
      after[after.length - 1] = share / whole;
      eachStep(grid, true, (from, to, unit) => {
        after[from] += chances[unit] * after[to];
        counts[unit] += before[from] * chances[unit] * after[to];
      });
      return (share * related) / whole;
    });
    share = Math.min(0.99, posteriors.reduce((a, b) => a + b, 0) / pairs.length);
    // One pair is no evidence for its own units, or every rare letter would spell whatever it stands beside.
    const evidence = counts.map((count, unit) => Math.max(0, count - 1) + priors[unit]);
    const total = evidence.reduce((a, b) => a + b, 0);
    chances = evidence.map((count, unit) => (count / total) * (trie.firsts[unit] === ROOT ? SILENCE : 1));
  }
  return grids.map((grid, pair) => (posteriors[pair] > 0.5 ? bestUnits(grid, chances) : undefined));
}
