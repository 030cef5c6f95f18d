import { finalNode, type Graph, type GraphArc } from './arcs.ts';
import { tidy } from './tidy.ts';

export function chain<Label>(labels: readonly Label[]): Graph<Label> {
  return labels.map((label, from) => ({ from, to: from + 1, label, score: 0 }));
}

/** Puts a small graph, from its node 0 to its highest, in place of each labelled arc. An empty one leaves epsilon. */
export function replaceArcs<From, To>(graph: Graph<From>, graphOf: (label: From) => Graph<To>): Graph<To> {
  const arcs: GraphArc<To>[] = [];
  let nodes = finalNode(graph);
  for (const { from, to, label, score } of graph) {
    const inner = label === undefined ? [] : graphOf(label);
    if (inner.length === 0) arcs.push({ from, to, label: undefined, score });
    const last = inner.reduce((most, arc) => Math.max(most, arc.to), 1);
    for (const arc of inner) {
      arcs.push({
        from: arc.from === 0 ? from : nodes + arc.from,
        to: arc.to === last ? to : nodes + arc.to,
        label: arc.label,
        score: arc.score + (arc.from === 0 ? score : 0),
      });
    }
    nodes += last - 1;
  }
  return tidy(arcs, 0, [finalNode(graph)]);
}
