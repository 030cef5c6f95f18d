import { FloatList, range } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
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
  const inside = new Float64Array(nodeCount);
  const insideOf = (node: number): number => (node === NONE ? 0 : inside[node]);
  // An edge's weight is taken against the greatest of its node's, so that none overflows.
  const edges = new Float64Array(edgeCount);
  const totals = new Float64Array(nodeCount);
  const used = usedNodes(forest);
  for (let node = 0; node < nodeCount; node++) {
    if (used[node] === 0) continue;
    let most = -Infinity;
    for (let edge = lastEdge[node]; edge !== NONE; edge = previousEdge[edge]) {
      edges[edge] = scale * forest.score[edge] + insideOf(firstTail[edge]) + insideOf(secondTail[edge]);
      if (edges[edge] > most) most = edges[edge];
    }
    for (let edge = lastEdge[node]; edge !== NONE; edge = previousEdge[edge])
      totals[node] += edges[edge] = Math.exp(edges[edge] - most);
    inside[node] = most + Math.log(totals[node]);
  }
  // Each node shares its own posterior among its edges, which hand theirs to their tails.
  const nodes = new Float64Array(nodeCount);
  nodes[forest.goal] = 1;
  for (let node = forest.goal; node >= 0; node--) {
    if (used[node] === 0) continue;
    for (let edge = lastEdge[node]; edge !== NONE; edge = previousEdge[edge]) {
      edges[edge] *= nodes[node] / totals[node];
      if (firstTail[edge] !== NONE) nodes[firstTail[edge]] += edges[edge];
      if (secondTail[edge] !== NONE) nodes[secondTail[edge]] += edges[edge];
    }
  }
  return edges;
}

/** How many times each word is expected in the output. */
export function expectedWords(forest: Forest, scale: number): Map<number, number> {
  const { labels } = forest;
  const posteriors = edgePosteriors(forest, scale);
  const words = new PairIndex();
  const counts = new FloatList();
  for (let edge = 0; edge < posteriors.length; edge++) {
    const posterior = posteriors[edge];
    const label = forest.label[edge];
    if (posterior === 0 || label === NONE) continue;
    for (let at = labels.start(label); at < labels.end(label); at++) {
      const word = labels.values[at];
      if (word < 0) continue;
      const nth = words.add(word, 0);
      if (nth === counts.length) counts.push(0);
      counts.items[nth] += posterior;
    }
  }
  return new Map(range(words.size).map((nth) => [words.firsts[nth], counts.items[nth]]));
}
