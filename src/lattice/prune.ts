import { range } from '../base/lists.ts';
import { finalNode, type Graph } from './arcs.ts';
import { bestArcs, pathScores } from './path-scores.ts';
import { tidy } from './tidy.ts';

/** The arcs of one path add up its score in different orders. */
const ROUNDING = 1e-9;

/**
 * Keeps the arcs on paths within `beam` of the best, and of those at most `maxDensity` for each arc of the
 * best path, which always stays.
 */
export function prune<Label>(graph: Graph<Label>, beam: number, maxDensity: number = Infinity): Graph<Label> {
  const { forward, backward } = pathScores(graph, Math.max);
  const losses = graph.map(({ from, to, score }) => backward[0] - (forward[from] + score + backward[to]));
  const best = bestArcs(graph);
  for (const arc of best) losses[arc] = -Infinity;
  const kept = range(graph.length)
    .filter((arc) => losses[arc] <= beam + ROUNDING)
    .sort((a, b) => losses[a] - losses[b] || a - b)
    .slice(0, Math.max(1, maxDensity) * best.length)
    .sort((a, b) => a - b);
  if (kept.length === graph.length) return graph;
  return tidy(
    kept.map((arc) => graph[arc]),
    0,
    [finalNode(graph)],
  );
}
