import { logAdd } from '../lattice/path-scores.ts';
import { type Forest, NONE } from './forest.ts';

/** Each edge's chance of being used, if a derivation is as likely as `exp(scale * score)`: inside and outside. */
export function edgePosteriors(forest: Forest, scale: number): Float64Array {
  const { nodeCount, edgeCount, lastEdge, previousEdge, firstTail, secondTail } = forest;
  const inside = new Float64Array(nodeCount).fill(-Infinity);
  const insideOf = (node: number): number => (node === NONE ? 0 : inside[node]);
  const below = new Float64Array(edgeCount);
  for (let node = 0; node < nodeCount; node++) {
    for (let edge = lastEdge.items[node]; edge !== NONE; edge = previousEdge.items[edge]) {
      const tails = insideOf(firstTail.items[edge]) + insideOf(secondTail.items[edge]);
      below[edge] = scale * forest.score.items[edge] + tails;
      inside[node] = logAdd(inside[node], below[edge]);
    }
  }
  // Each node shares its own posterior among its edges, which hand theirs to their tails.
  const nodes = new Float64Array(nodeCount);
  const edges = new Float64Array(edgeCount);
  nodes[forest.goal] = 1;
  for (let node = forest.goal; node >= 0; node--) {
    if (nodes[node] === 0) continue;
    for (let edge = lastEdge.items[node]; edge !== NONE; edge = previousEdge.items[edge]) {
      edges[edge] = nodes[node] * Math.exp(below[edge] - inside[node]);
      if (firstTail.items[edge] !== NONE) nodes[firstTail.items[edge]] += edges[edge];
      if (secondTail.items[edge] !== NONE) nodes[secondTail.items[edge]] += edges[edge];
    }
  }
  return edges;
}

/** How many times each word is expected in the output. */
export function expectedWords(forest: Forest, scale: number): Map<number, number> {
  const { labels } = forest;
  const counts = new Map<number, number>();
  edgePosteriors(forest, scale).forEach((posterior, edge) => {
    const label = forest.label.items[edge];
    if (posterior === 0 || label === NONE) return;
    for (let at = labels.start(label); at < labels.end(label); at++) {
      const word = labels.values[at];
      if (word >= 0) counts.set(word, (counts.get(word) ?? 0) + posterior);
    }
  });
  return counts;
}
