import { finalNode, type Graph, type GraphArc } from './arcs.ts';
import { pathScores } from './path-scores.ts';
import { tidy } from './tidy.ts';

/** Without a bound, n columns that can all be skipped would need n² arcs. */
const MOST_BORROWED = 32;

/** The same paths, read from the end. */
function reverse<Label>(graph: Graph<Label>, final: number): Graph<Label> {
  return graph
    .map(({ from, to, label, score }) => ({ from: final - to, to: final - from, label, score }))
    .reverse()
    .sort((a, b) => a.from - b.from);
}

/** Bypasses each inner node whose only way on is an epsilon arc. No path is lost and no arc is added. */
function bypass<Label>(graph: Graph<Label>): Graph<Label> {
  const shortcuts = new Map<number, GraphArc<Label>>();
  const kept: Graph<Label> = [];
  for (let at = graph.length - 1; at >= 0; at--) {
    const { from, to, label, score } = graph[at];
    const onward = shortcuts.get(to);
    const arc = onward ? { from, to: onward.to, label, score: score + onward.score } : graph[at];
    const alone = graph[at - 1]?.from !== from && graph[at + 1]?.from !== from;
    if (alone && label === undefined && from > 0) shortcuts.set(from, arc);
    else kept.push(arc);
  }
  return kept.reverse();
}

/** Keeps the best of the arcs that share their label and destination. */
function distinct<Label>(arcs: GraphArc<Label>[]): GraphArc<Label>[] {
  if (arcs.length < 2) return arcs;
  const best = new Map<number, Map<Label | undefined, GraphArc<Label>>>();
  for (const arc of arcs) {
    const rivals = best.get(arc.to) ?? new Map<Label | undefined, GraphArc<Label>>();
    if (arc.score > (rivals.get(arc.label)?.score ?? -Infinity)) best.set(arc.to, rivals.set(arc.label, arc));
  }
  return arcs.filter((arc) => best.get(arc.to)?.get(arc.label) === arc);
}

/**
 * The same label sequences with their best scores, and no epsilon arcs. A node borrows the arcs that lie behind
 * its epsilon arcs; of more than `MOST_BORROWED` it takes those that begin the best paths to the end, so the
 * best path always stays. A path without labels is dropped, and if it is the best the result is empty.
 */
export function removeEpsilons<Label>(graph: Graph<Label>): Graph<Label> {
  if (graph.every(({ label }) => label !== undefined)) return graph;
  const final = finalNode(graph);
  const { backward } = pathScores(graph, Math.max);
  const promise = ({ score, to }: GraphArc<Label>): number => score + backward[to];
  const bestFew = (arcs: Graph<Label>): Graph<Label> =>
    arcs.toSorted((a, b) => promise(b) - promise(a)).slice(0, MOST_BORROWED);

  const leaving = Array.from({ length: final }, (): Graph<Label> => []);
  for (const arc of bypass(reverse(bypass(reverse(graph, final)), final))) leaving[arc.from].push(arc);

  // What each node lends. An arc without a label now stands for ending there.
  const offers = new Array<Graph<Label>>(final + 1);
  offers[final] = [{ from: final, to: final, label: undefined, score: 0 }];
  const endings = new Float64Array(final + 1).fill(-Infinity);
  for (let from = final - 1; from >= 0; from--) {
    const own = leaving[from].filter(({ label }) => label !== undefined);
    const behind = leaving[from]
      .filter(({ label }) => label === undefined)
      .flatMap((skip) =>
        offers[skip.to].map(({ to, label, score }) => ({ from, to, label, score: skip.score + score })),
      );
    const arcs = own.concat(bestFew(distinct(behind)));
    offers[from] = bestFew(arcs);
    leaving[from] = [];
    for (const arc of arcs) {
      if (arc.label === undefined) endings[from] = arc.score;
      else leaving[from].push(arc);
    }
    const closing = leaving[from]
      .filter(({ to }) => endings[to] > -Infinity)
      .map(({ to, label, score }) => ({ from, to: final, label, score: score + endings[to] }));
    leaving[from] = distinct(leaving[from].concat(closing));
  }
  return offers[0][0].label === undefined ? [] : tidy(leaving.flat(), 0, [final]);
}
