import { type Forest, NONE } from './forest.ts';

/** For each edge, the score of the best whole derivation that uses it; minus infinity if none does. */
export function bestThrough(forest: Forest): Float64Array {
  const outside = new Float64Array(forest.nodeCount).fill(-Infinity);
  const through = new Float64Array(forest.edgeCount).fill(-Infinity);
  outside[forest.goal] = 0;
  for (let node = forest.goal; node >= 0; node--) {
    if (outside[node] === -Infinity) continue;
    for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
      const first = forest.firstTail[edge];
      const second = forest.secondTail[edge];
      const best = outside[node] + forest.score[edge] + forest.insideOf(first) + forest.insideOf(second);
      through[edge] = best;
      if (first !== NONE) outside[first] = Math.max(outside[first], best - forest.inside[first]);
      if (second !== NONE) outside[second] = Math.max(outside[second], best - forest.inside[second]);
    }
  }
  return through;
}
