export interface GraphArc<Label> {
  from: number;
  to: number;
  /** Undefined is epsilon. */
  label: Label | undefined;
  /** A natural logarithm. */
  score: number;
}

/**
 * Operations take and give tidy graphs: nodes are numbered topologically from 0 with no gaps, arcs are sorted
 * by `from`, and every arc lies on a whole path. No arcs at all is the empty lattice.
 */
export type Graph<Label> = GraphArc<Label>[];

export function finalNode(graph: Graph<unknown>): number {
  // The last arc leaves the last node but one, which can lead nowhere else.
  return graph.at(-1)?.to ?? 0;
}

export function labelsOf<Label>(graph: Graph<Label>): Label[] {
  return graph.map(({ label }) => label).filter((label) => label !== undefined);
}
