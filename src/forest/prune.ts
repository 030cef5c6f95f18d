import { IntList } from '../base/lists.ts';
import { SequenceList } from '../base/sequences.ts';
import { Forest, NONE } from './forest.ts';
import { bestThrough } from './outside.ts';

/** A copy that outlasts the next search, with the `count` edges whose best derivations score highest, and their ties. */
export function pruneForest(forest: Forest, count: number): Forest {
  const through = bestThrough(forest);
  // Sums of the same scores in another order differ in their last digits.
  const least = through.toSorted()[Math.max(0, through.length - count)] - 1e-4;
  const pruned = new Forest(new SequenceList());
  const copies = new Map([[NONE, NONE]]);
  const symbols = new IntList();
  for (let node = 0; node < forest.nodeCount; node++) {
    for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
      if (through[edge] < least || through[edge] === -Infinity) continue;
      const [first, second] = [copies.get(forest.firstTail[edge]), copies.get(forest.secondTail[edge])];
      if (first === undefined || second === undefined) continue;
      if (!copies.has(node)) copies.set(node, pruned.addNode());
      symbols.length = 0;
      forest.pattern(edge, symbols);
      pruned.labels.add(symbols.view());
      pruned.addEdge(pruned.goal, first, second, pruned.labels.size - 1, NONE, forest.score[edge]);
    }
  }
  return pruned;
}
