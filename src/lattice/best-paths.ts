import { FloatList } from '../base/lists.ts';

/** Edges that lead to later nodes; those leaving node n are `starts[n]` up to `starts[n + 1]`. */
export interface ScoredEdges {
  starts: Int32Array;
  ends: Int32Array;
  scores: Float64Array;
}

/**
 * The best path score between any two nodes. Each end node's column is filled leftwards only as far as
 * it is asked about, so a long input with local questions costs linear time.
 */
export class BestPaths {
  private edges: ScoredEdges = {
    starts: new Int32Array(1),
    ends: new Int32Array(0),
    scores: new Float64Array(0),
  };
  private readonly columns: FloatList[] = [];

  reset(edges: ScoredEdges): this {
    this.edges = edges;
    for (let node = 0; node + 1 < edges.starts.length; node++) {
      const column = (this.columns[node] ??= new FloatList());
      column.length = 0;
      column.push(0);
    }
    return this;
  }

  /** Needs `from <= to`. Minus infinity where no path joins them. */
  score(from: number, to: number): number {
    const column = this.columns[to];
    if (to - from >= column.length) this.fill(from, to);
    return column.items[to - from];
  }

  private fill(from: number, to: number): void {
    const { starts, ends, scores } = this.edges;
    const column = this.columns[to];
    for (let node = to - column.length; node >= from; node--) {
      let best = -Infinity;
      for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
        if (ends[edge] <= to) best = Math.max(best, scores[edge] + column.items[to - ends[edge]]);
      }
      column.push(best);
    }
  }
}
