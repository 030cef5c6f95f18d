import { finalNode, type Graph } from './arcs.ts';
import { bestArcs, logAdd, pathScores } from './path-scores.ts';
import { tidy } from './tidy.ts';

/** For each node, whether every path passes through it: that is, whether no arc spans it. */
function findJoints(graph: Graph<unknown>): Uint8Array {
  const joints = new Uint8Array(finalNode(graph) + 1);
  let reach = 0;
  for (const { from, to } of graph) {
    if (reach === from) joints[from] = 1;
    reach = Math.max(reach, to);
  }
  return joints;
}

/**
 * Cuts a graph into pieces whose best paths have at most `longest` arcs and together make its best path. A
 * piece ends at the last node in range that every path passes through. Failing that, it ends at the best path's
 * likeliest node in the second half of the range, and the arcs that span that node are lost.
 */
export function splitGraph<Label>(graph: Graph<Label>, longest: number): Graph<Label>[] {
  const path = bestArcs(graph);
  if (path.length <= longest) return path.length > 0 ? [graph] : [];
  const nodes = [0, ...path.map((arc) => graph[arc].to)];
  const joints = findJoints(graph);
  const { forward, backward } = pathScores(graph, logAdd);
  const likelihoods = nodes.map((node) => forward[node] + backward[node]);

  const endOfPiece = (start: number): number => {
    const last = start + longest;
    if (last >= path.length) return path.length;
    for (let step = last; step > start; step--) if (joints[nodes[step]]) return step;
    let likeliest = last;
    for (let step = last; step > start + longest / 2; step--) {
      if (likelihoods[step] > likelihoods[likeliest]) likeliest = step;
    }
    return likeliest;
  };

  const pieces: Graph<Label>[] = [];
  for (let start = 0, arc = 0; start < path.length;) {
    const end = endOfPiece(start);
    const firstArc = arc;
    while (arc < graph.length && graph[arc].from < nodes[end]) arc++;
    pieces.push(tidy(graph.slice(firstArc, arc), nodes[start], [nodes[end]]));
    start = end;
  }
  return pieces;
}
