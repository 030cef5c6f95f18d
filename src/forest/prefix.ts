/** Finds the derivation that best goes on from given words, allowing for edits (Barrachina et al. 2009). */
import { IntList } from '../base/lists.ts';
import { FIRST_GAP } from '../rules/rule-table.ts';
import { type Forest, NONE } from './forest.ts';

export interface Prefix {
  length: number;
  matches(position: number, word: number): boolean;
}

/** What each edit takes off a score: a word changed, one that only the prefix has, and one that it leaves out. */
export const EDIT_COSTS = { change: 0.8, insert: 1.1, omit: 0.9 };
/** A gap is entered only from places that score within this of the best. */
const BEAM = 2.5;

type Rope = number | undefined | [Rope, Rope];

/** By how many words of the prefix they have used up, the best scores of some output. */
export interface Progress {
  /** Not a typed array, which is many times slower to make. */
  scores: number[];
  /** Of the best way to use it all: the word that matched its last, and those that follow. */
  last?: number;
  rest?: Rope;
}

export function startProgress({ length }: Prefix): Progress {
  return { scores: Array.from({ length: length + 1 }, (_, used) => -EDIT_COSTS.insert * used) };
}

export function restOf({ rest }: Progress): number[] {
  const words: number[] = [];
  for (const pending = [rest]; pending.length > 0;) {
    const rope = pending.pop();
    if (typeof rope === 'number') words.push(rope);
    else if (rope) pending.push(rope[1], rope[0]);
  }
  return words;
}

function afterWord({ scores: old, last, rest }: Progress, word: number, prefix: Prefix): Progress {
  const { change, insert, omit } = EDIT_COSTS;
  const end = prefix.length;
  const scores = old.slice();
  let next: Progress = { scores, last, rest: [rest, word] };
  for (let used = 0; used <= end; used++) {
    if (used < end) scores[used] -= omit;
    if (used === 0 || scores[used - 1] === -Infinity) continue;
    const matches = prefix.matches(used - 1, word);
    const paired = old[used - 1] - (matches ? 0 : change);
    const inserted = scores[used - 1] - insert;
    if (Math.max(paired, inserted) <= scores[used]) continue;
    scores[used] = Math.max(paired, inserted);
    if (used === end) next = { scores, last: matches && paired >= inserted ? word : undefined };
  }
  return next;
}

/** Raises `best` to `other` plus `bonus`. `before` is given if it had used up the prefix before `other` began. */
function keepBest(best: Progress, other: Progress, bonus: number, before?: Progress): void {
  const end = best.scores.length - 1;
  if (other.scores[end] + bonus > best.scores[end]) {
    best.last = (before ?? other).last;
    best.rest = before ? [before.rest, other.rest] : other.rest;
  }
  for (let used = 0; used <= end; used++)
    best.scores[used] = Math.max(best.scores[used], other.scores[used] + bonus);
}

/** The progress once an output of the forest has followed `start`. */
export function followPrefix(forest: Forest, prefix: Prefix, start: Progress, beam = BEAM): Progress {
  const end = prefix.length;
  const unreached = Array.from({ length: end + 1 }, () => -Infinity);
  const nothing = (): Progress => ({ scores: unreached.slice() });
  const known = new Map<number, Progress>();
  const symbols = new IntList();

  const afterNode = (before: Progress, node: number): Progress => {
    const best = nothing();
    const floor = Math.max(...before.scores) - beam;
    // The last place reached always goes on, so that the prefix is sure to be used up.
    before.scores.forEach((score, used) => {
      if (score === -Infinity || (score < floor && used < end)) return;
      keepBest(best, fromPlace(node, used), score, used === end ? before : undefined);
    });
    return best;
  };

  const fromPlace = (node: number, used: number): Progress => {
    let best = known.get(node * (end + 1) + used);
    if (best) return best;
    known.set(node * (end + 1) + used, (best = nothing()));
    const origin = nothing();
    origin.scores[used] = 0;
    for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
      const first = forest.firstTail[edge];
      const second = forest.secondTail[edge];
      const score = forest.score[edge];
      // Past the prefix, only the best edge can win.
      if (used === end && score + forest.insideOf(first) + forest.insideOf(second) < forest.insideOf(node))
        continue;
      const base = symbols.length;
      forest.pattern(edge, symbols);
      let progress = origin;
      for (let at = base; at < symbols.length; at++) {
        const symbol = symbols.items[at];
        const tail = symbol === FIRST_GAP ? first : second;
        if (symbol >= 0) progress = afterWord(progress, symbol, prefix);
        else progress = progress === origin ? fromPlace(tail, used) : afterNode(progress, tail);
      }
      symbols.length = base;
      keepBest(best, progress, score);
    }
    return best;
  };

  return afterNode(start, forest.goal);
}
