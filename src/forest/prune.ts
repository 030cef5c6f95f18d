import { IntList } from '../base/lists.ts';
import { SequenceList } from '../base/sequences.ts';
import { Forest, NONE } from './forest.ts';

/** For each edge, the score of the best derivation that uses it. */
function bestThrough(forest: Forest): Float64Array {
  const outside = new Float64Array(forest.nodeCount).fill(-Infinity);
  const through = new Float64Array(forest.edgeCount);
  outside[forest.goal] = 0;
  for (let node = forest.goal; node >= 0; node--) {
    for (let edge = forest.lastEdge.items[node]; edge !== NONE; edge = forest.previousEdge.items[edge]) {
      const tails = [forest.firstTail.items[edge], forest.secondTail.items[edge]];
      const best =
        outside[node] + forest.score.items[edge] + forest.insideOf(tails[0]) + forest.insideOf(tails[1]);
      through[edge] = best;
      for (const tail of tails)
        if (tail !== NONE) outside[tail] = Math.max(outside[tail], best - forest.insideOf(tail));
    }
  }
  return through;
}

/** A copy that outlasts the next search, with the `count` edges whose best derivations score highest, and their ties. */
export function pruneForest(forest: Forest, count: number): Forest {
  const through = bestThrough(forest);
  // Sums of the same scores in another order differ in their last digits.
  const least = through.toSorted()[Math.max(0, through.length - count)] - 1e-4;
  const pruned = new Forest(new SequenceList());
  const copies = new Map([[NONE, NONE]]);
  const symbols = new IntList();
  for (let node = 0; node < forest.nodeCount; node++) {
    for (let edge = forest.lastEdge.items[node]; edge !== NONE; edge = forest.previousEdge.items[edge]) {
      if (through[edge] < least || through[edge] === -Infinity) continue;
      const [first, second] = [forest.firstTail, forest.secondTail].map(({ items }) =>
        copies.get(items[edge]),
      );
      if (first === undefined || second === undefined) continue;
      if (!copies.has(node)) copies.set(node, pruned.addNode());
      symbols.length = 0;
      forest.pattern(edge, symbols);
      pruned.labels.add(symbols.view());
      pruned.addEdge(pruned.goal, first, second, pruned.labels.size - 1, NONE, forest.score.items[edge]);
    }
  }
  return pruned;
}
