import type { Arc } from '../../src/server/api.ts';

export interface LatticeLayout {
  /** Lane 0 holds the chosen path, and the others lie above and below it. */
  nodes: Map<number, { x: number; lane: number }>;
  arcs: (Arc & { lane: number })[];
}

const LEAST_STEP = 14;

/** Gives each arc a lane in which it meets no other, and each node room for the labels before it. */
export function layLattice(arcs: Arc[], widthOf: (arc: Arc) => number): LatticeLayout {
  const nodes: LatticeLayout['nodes'] = new Map();
  const freeFrom = new Map([[0, Infinity]]);
  const laid: LatticeLayout['arcs'] = [];
  let last = -Infinity;
  let previous: number | undefined;
  for (const arc of arcs.toSorted((a, b) => a.from - b.from || b.score - a.score)) {
    const start = nodes.get(arc.from) ?? { x: 0, lane: 0 };
    nodes.set(arc.from, start);
    if (arc.from !== previous) last = start.x = Math.max(start.x, last + LEAST_STEP);
    previous = arc.from;

    const isFree = (lane: number): boolean => (freeFrom.get(lane) ?? 0) <= arc.from;
    let lane = 0;
    if (!arc.chosen) {
      if (isFree(start.lane)) lane = start.lane;
      while (!isFree(lane)) lane = lane < 0 ? -lane : -lane - 1;
      freeFrom.set(lane, arc.to);
    }
    const end = nodes.get(arc.to) ?? { x: 0, lane };
    nodes.set(arc.to, { x: Math.max(end.x, start.x + widthOf(arc)), lane: arc.chosen ? 0 : end.lane });
    laid.push({ ...arc, lane });
  }
  return { nodes, arcs: laid };
}
