import { finalNode, type Graph } from './arcs.ts';

/** For each node, the score of the paths from the start to it, and of those from it to the end. */
export interface PathScores {
  forward: Float64Array;
  backward: Float64Array;
}

/** The logarithm of the sum of two probabilities that are given as logarithms. */
export function logAdd(a: number, b: number): number {
  const larger = Math.max(a, b);
  return larger === -Infinity ? larger : larger + Math.log1p(Math.exp(Math.min(a, b) - larger));
}

/** Forward-backward. `join` is `Math.max` for the best path, or `logAdd` for all paths together. */
export function pathScores(graph: Graph<unknown>, join: (a: number, b: number) => number): PathScores {
  const forward = new Float64Array(finalNode(graph) + 1).fill(-Infinity);
  const backward = forward.slice();
  forward[0] = backward[finalNode(graph)] = 0;
  for (const { from, to, score } of graph) forward[to] = join(forward[to], forward[from] + score);
  for (const { from, to, score } of graph.toReversed())
    backward[from] = join(backward[from], score + backward[to]);
  return { forward, backward };
}

/** The indices of the best path's arcs. Of equal arcs that leave a node, the first wins. */
export function bestArcs(graph: Graph<unknown>): number[] {
  const { backward } = pathScores(graph, Math.max);
  const path: number[] = [];
  let node = 0;
  graph.forEach(({ from, to, score }, arc) => {
    if (from !== node || score + backward[to] !== backward[from]) return;
    path.push(arc);
    node = to;
  });
  return path;
}

export function bestPath<Label>(graph: Graph<Label>): Graph<Label> {
  return bestArcs(graph).map((arc, from) => ({ ...graph[arc], from, to: from + 1 }));
}

/** Makes each path's score its log posterior, and the probabilities of the arcs that leave a node sum to 1. */
export function normalizeScores<Label>(graph: Graph<Label>): Graph<Label> {
  const { backward } = pathScores(graph, logAdd);
  return graph.map((arc) => ({ ...arc, score: arc.score + backward[arc.to] - backward[arc.from] }));
}
