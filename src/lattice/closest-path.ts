import type { Lattice } from './lattice.ts';

/** An arc of the path, and the place of the word that it matches, or -1. */
export interface PathStep {
  arc: number;
  place: number;
}

/** The path through a lattice that the fewest edits turn into a sentence of `length` words. */
export function closestPath(
  { arcs, finalNode }: Lattice,
  length: number,
  isSame: (arc: number, place: number) => boolean,
): PathStep[] {
  const width = length + 1;
  const costs = new Float32Array((finalNode + 1) * width).fill(Infinity);
  // By cell: the cell before it on the cheapest way, and the arc between them.
  const [befores, taken] = [0, 0].map(() => new Int32Array(costs.length).fill(-1));
  const reach = (cell: number, before: number, arc: number, cost: number): void => {
    if (costs[before] + cost >= costs[cell]) return;
    costs[cell] = costs[before] + cost;
    befores[cell] = before;
    taken[cell] = arc;
  };
  costs[0] = 0;
  for (let node = 0, arc = 0; node <= finalNode; node++) {
    const row = node * width;
    for (let place = 0; place < length; place++) reach(row + place + 1, row + place, -1, 1);
    for (; arc < arcs.length && arcs[arc].from === node; arc++) {
      const next = arcs[arc].to * width;
      for (let place = 0; place <= length; place++) {
        if (place < length && isSame(arc, place)) reach(next + place + 1, row + place, arc, 0);
        reach(next + place, row + place, arc, 1);
      }
    }
  }

  const steps: PathStep[] = [];
  for (let cell = costs.length - 1; cell > 0; cell = befores[cell]) {
    const place = befores[cell] % width;
    if (taken[cell] >= 0) steps.push({ arc: taken[cell], place: place === cell % width ? -1 : place });
  }
  return steps.reverse();
}
