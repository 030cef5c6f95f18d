import type { Graph } from './arcs.ts';
import { assignColumns } from './columns.ts';
import { logAdd, pathScores } from './path-scores.ts';

/** A column that lacks less than this of probability 1 lacks it through rounding, and gets no epsilon. */
const LEAST_EPSILON = 1e-7;

/**
 * Arcs join each node to the next alone. A word scores the log posterior of all its arcs in the column, and
 * epsilon takes the rest. The words of every path keep their order.
 */
export function toConfusionNetwork(graph: Graph<string>): Graph<string> {
  const { forward, backward } = pathScores(graph, logAdd);
  const assigned = assignColumns(graph);
  const columns: Map<string, number>[] = [];
  graph.forEach(({ from, to, label, score }, arc) => {
    if (label === undefined) return;
    const column = (columns[assigned[arc]] ??= new Map());
    const posterior = forward[from] + score + backward[to] - backward[0];
    column.set(label, logAdd(column.get(label) ?? -Infinity, posterior));
  });
  return Object.values(columns).flatMap((column, from) => {
    const total = [...column.values()].reduce(logAdd);
    const rest = -Math.expm1(total);
    const skippable = rest >= LEAST_EPSILON;
    const arcs: Graph<string> = [...column].map(([label, score]) => ({
      from,
      to: from + 1,
      label,
      score: skippable ? score : score - total,
    }));
    if (skippable) arcs.push({ from, to: from + 1, label: undefined, score: Math.log(rest) });
    return arcs.sort((a, b) => b.score - a.score);
  });
}
