import { UserError } from '../base/errors.ts';
import { groupByKey, range } from '../base/lists.ts';
import type { Graph, GraphArc } from './arcs.ts';

/** The arcs' indices, each after those of all the arcs that lead to it. */
function topologicalOrder(froms: Int32Array, tos: Int32Array, nodeCount: number): number[] {
  const { starts, order } = groupByKey(froms, nodeCount);
  const awaited = new Int32Array(nodeCount);
  for (const to of tos) awaited[to]++;
  const ready = range(nodeCount).filter((node) => awaited[node] === 0);
  const sorted: number[] = [];
  for (const node of ready) {
    for (let at = starts[node]; at < starts[node + 1]; at++) {
      sorted.push(order[at]);
      if (--awaited[tos[order[at]]] === 0) ready.push(tos[order[at]]);
    }
  }
  if (ready.length < nodeCount)
    throw new UserError('its arcs form a cycle. A lattice must only lead forwards');
  return sorted;
}

/**
 * The tidy graph of the paths from `start` to any of `finals`, whose nodes may bear any numbers. A final node
 * from which a path goes on gains an epsilon arc to the end. Refuses a cycle, and a graph with no whole path.
 */
export function tidy<Label>(
  arcs: readonly GraphArc<Label>[],
  start: number,
  finals: readonly number[],
): Graph<Label> {
  const ids = new Map([[start, 0]]);
  const idOf = (node: number): number => ids.get(node) ?? ids.set(node, ids.size).size - 1;
  const froms = Int32Array.from(arcs.map(({ from }) => idOf(from)));
  const tos = Int32Array.from(arcs.map(({ to }) => idOf(to)));
  const ends = new Set(finals.map(idOf));
  const order = topologicalOrder(froms, tos, ids.size);

  // Arcs on the longest path from the start, and to an end; minus infinity where there is none.
  const before = new Float64Array(ids.size).fill(-Infinity);
  const after = before.slice();
  before[0] = 0;
  for (const end of ends) after[end] = 0;
  for (const arc of order) before[tos[arc]] = Math.max(before[tos[arc]], before[froms[arc]] + 1);
  for (const arc of order.toReversed()) after[froms[arc]] = Math.max(after[froms[arc]], after[tos[arc]] + 1);
  if (after[0] < 0) throw new UserError('no path leads from its start to its end');
  if (after[0] === 0) return [];

  // The difference grows along every arc and stands in for time, so parallel branches are interleaved.
  const names = [...ids.keys()];
  const inner = range(ids.size)
    .filter((node) => before[node] >= 0 && after[node] > 0)
    .sort((a, b) => before[a] - after[a] - (before[b] - after[b]) || names[a] - names[b]);
  const numbers = new Int32Array(ids.size).fill(inner.length);
  inner.forEach((node, number) => (numbers[node] = number));

  const graph: Graph<Label> = [];
  arcs.forEach(({ label, score }, arc) => {
    if (before[froms[arc]] < 0 || after[tos[arc]] < 0) return;
    graph.push({ from: numbers[froms[arc]], to: numbers[tos[arc]], label, score });
  });
  for (const end of ends) {
    if (numbers[end] < inner.length)
      graph.push({ from: numbers[end], to: inner.length, label: undefined, score: 0 });
  }
  return graph.sort((a, b) => a.from - b.from);
}
