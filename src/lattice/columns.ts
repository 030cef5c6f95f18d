/**
 * Lines up a graph's words without their times. Each word of the best path has a slot. Other words first join
 * a slot that holds the same word, then any slot that is free on all their paths, and last a new column.
 */
import { finalNode, type Graph } from './arcs.ts';
import { bestArcs, pathScores } from './path-scores.ts';

const UNPLACED = -1;
/** How many slots from its expected place a word looks for its like. */
const MATCH_WINDOW = 3;

/** What a node sees in one direction. Gap g lies just before slot g. */
interface Outlook {
  /** The gap beside the nearest placed word on any path. */
  bound: number;
  /** The gap beside the nearest placed word on the best path, and the unplaced words on the way to it. */
  gap: number;
  words: number;
  score: number;
}

/** Picks a slot from `low` up to `high`, given the one where the word is expected. */
type ChooseColumn = (word: string, expected: number, low: number, high: number) => number;

/** Offers each unplaced word the slots that keep it in order with all placed words. */
function placeWords(graph: Graph<string>, slots: Int32Array, slotCount: number, choose: ChooseColumn): void {
  const outlooks = (gap: number): Outlook[] =>
    Array.from({ length: finalNode(graph) + 1 }, () => ({ bound: gap, gap, words: 0, score: -Infinity }));
  const { forward, backward } = pathScores(graph, Math.max);
  const extend = (outlook: Outlook, beyond: Outlook, arc: number, side: 0 | 1, score: number): void => {
    const placed = slots[arc] !== UNPLACED;
    const tighter = side ? Math.max : Math.min;
    outlook.bound = tighter(outlook.bound, placed ? slots[arc] + side : beyond.bound);
    if (score <= outlook.score) return;
    outlook.score = score;
    outlook.gap = placed ? slots[arc] + side : beyond.gap;
    outlook.words = placed ? 0 : beyond.words + (graph[arc].label === undefined ? 0 : 1);
  };

  const ahead = outlooks(slotCount);
  for (let arc = graph.length - 1; arc >= 0; arc--) {
    const { from, to, score } = graph[arc];
    extend(ahead[from], ahead[to], arc, 0, score + backward[to]);
  }
  const behind = outlooks(0);
  graph.forEach(({ from, to, label, score }, arc) => {
    const [left, right] = [behind[from], ahead[to]];
    if (label !== undefined && slots[arc] === UNPLACED && left.bound < right.bound) {
      const share = (left.words + 0.5) / (left.words + 1 + right.words);
      const expected = Math.floor(left.gap + share * (right.gap - left.gap));
      slots[arc] = choose(
        label,
        Math.max(left.bound, Math.min(expected, right.bound - 1)),
        left.bound,
        right.bound,
      );
    }
    extend(behind[to], left, arc, 1, forward[from] + score);
  });
}

/** Numbers the slots together with the new columns that the unplaced words need in the gaps between them. */
function numberColumns(graph: Graph<string>, slots: Int32Array, slotCount: number): number[] {
  // A node stands in a gap, after some of that gap's new columns.
  const gaps = new Int32Array(finalNode(graph) + 1);
  const depths = gaps.slice();
  const widths = new Int32Array(slotCount + 1);
  graph.forEach(({ from, to, label }, arc) => {
    const placed = slots[arc] !== UNPLACED;
    const gap = placed ? slots[arc] + 1 : gaps[from];
    const depth = placed ? 0 : depths[from] + (label === undefined ? 0 : 1);
    widths[gap] = Math.max(widths[gap], depth);
    if (gap > gaps[to] || (gap === gaps[to] && depth > depths[to])) [gaps[to], depths[to]] = [gap, depth];
  });
  const starts = [0];
  widths.forEach((width, gap) => starts.push(starts[gap] + width + 1));
  return graph.map(({ from }, arc) =>
    slots[arc] === UNPLACED ? starts[gaps[from]] + depths[from] : starts[slots[arc] + 1] - 1,
  );
}

/** A column for each arc, such that the words of every path stand in ascending columns. */
export function assignColumns(graph: Graph<string>): number[] {
  if (graph.every(({ from, to }) => to === from + 1)) return graph.map(({ from }) => from);
  const pivot = bestArcs(graph).filter((arc) => graph[arc].label !== undefined);
  const slots = new Int32Array(graph.length).fill(UNPLACED);
  pivot.forEach((arc, slot) => (slots[arc] = slot));
  placeWords(graph, slots, pivot.length, (word, expected, low, high) => {
    for (let distance = 0; distance <= MATCH_WINDOW; distance++) {
      for (const slot of [expected - distance, expected + distance]) {
        if (slot >= low && slot < high && graph[pivot[slot]].label === word) return slot;
      }
    }
    return UNPLACED;
  });
  placeWords(graph, slots, pivot.length, (_, expected) => expected);
  return numberColumns(graph, slots, pivot.length);
}
