import { logAdd } from '../lattice/path-scores.ts';
import { type Forest, NONE } from './forest.ts';

/** By node: 1 if a derivation of the goal uses it. Most are dead ends that the beam dropped. */
function usedNodes({ goal, nodeCount, lastEdge, previousEdge, firstTail, secondTail }: Forest): Uint8Array {
  const used = new Uint8Array(nodeCount);
  used[goal] = 1;
  for (let node = goal; node >= 0; node--) {
    if (used[node] === 0) continue;
    for (let edge = lastEdge[node]; edge !== NONE; edge = previousEdge[edge]) {
      if (firstTail[edge] !== NONE) used[firstTail[edge]] = 1;
      if (secondTail[edge] !== NONE) used[secondTail[edge]] = 1;
    }
  }
  return used;
}

/** Each edge's chance of being used, if a derivation is as likely as `exp(scale * score)`: inside and outside. */
export function edgePosteriors(forest: Forest, scale: number): Float64Array {
  const { nodeCount, edgeCount, lastEdge, previousEdge, firstTail, secondTail } = forest;
  const inside = new Float64Array(nodeCount).fill(-Infinity);
  const insideOf = (node: number): number => (node === NONE ? 0 : inside[node]);
  const below = new Float64Array(edgeCount);
  const used = usedNodes(forest);
  for (let node = 0; node < nodeCount; node++) {
    if (used[node] === 0) continue;
    for (let edge = lastEdge[node]; edge !== NONE; edge = previousEdge[edge]) {
      const tails = insideOf(firstTail[edge]) + insideOf(secondTail[edge]);
      below[edge] = scale * forest.score[edge] + tails;
      inside[node] = logAdd(inside[node], below[edge]);
    }
  }
  // Each node shares its own posterior among its edges, which hand theirs to their tails.
  const nodes = new Float64Array(nodeCount);
  const edges = new Float64Array(edgeCount);
  nodes[forest.goal] = 1;
  for (let node = forest.goal; node >= 0; node--) {
    if (nodes[node] === 0) continue;
    for (let edge = lastEdge[node]; edge !== NONE; edge = previousEdge[edge]) {
      edges[edge] = nodes[node] * Math.exp(below[edge] - inside[node]);
      if (firstTail[edge] !== NONE) nodes[firstTail[edge]] += edges[edge];
      if (secondTail[edge] !== NONE) nodes[secondTail[edge]] += edges[edge];
    }
  }
  return edges;
}

/** How many times each word is expected in the output. */
export function expectedWords(forest: Forest, scale: number): Map<number, number> {
  const { labels } = forest;
  const counts = new Map<number, number>();
  const posteriors = edgePosteriors(forest, scale);
  for (let edge = 0; edge < posteriors.length; edge++) {
    const posterior = posteriors[edge];
    const label = forest.label[edge];
    if (posterior === 0 || label === NONE) continue;
    for (let at = labels.start(label); at < labels.end(label); at++) {
      const word = labels.values[at];
      if (word >= 0) counts.set(word, (counts.get(word) ?? 0) + posterior);
    }
  }
  return counts;
}
