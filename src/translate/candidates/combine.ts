import { Heap } from '../../base/heap.ts';

interface Scored {
  score: number;
}

/** The clauses that do not take their best alternative, last first. */
interface Swap {
  clause: number;
  rank: number;
  /** What all the swaps so far lose against the best. */
  loss: number;
  before?: Swap;
}

/** The `count` best ways to take one alternative for each clause; each clause's come best first. */
export function bestCombinations<T extends Scored>(clauses: T[][], count: number): T[][] {
  const lossAt = (clause: number, rank: number): number =>
    clauses[clause][0].score - clauses[clause][rank].score;
  // With clauses in the order of their cheapest change, no successor below can beat its parent.
  const order = clauses
    .map((_, clause) => clause)
    .filter((clause) => clauses[clause].length > 1)
    .sort((a, b) => lossAt(a, 1) - lossAt(b, 1));
  const swaps: Swap[] = [];
  const heap = new Heap();
  const offer = (clause: number, rank: number, before?: Swap): void => {
    if (clause === order.length || rank === clauses[order[clause]].length) return;
    const loss = (before?.loss ?? 0) + lossAt(order[clause], rank);
    heap.push(swaps.push({ clause, rank, loss, before }) - 1, -loss);
  };

  const combinations = [clauses.map(([best]) => best)];
  offer(0, 1);
  while (combinations.length < count && heap.size > 0) {
    const swap = swaps[heap.pop()];
    const combination = combinations[0].slice();
    for (let made: Swap | undefined = swap; made; made = made.before) {
      combination[order[made.clause]] = clauses[order[made.clause]][made.rank];
    }
    combinations.push(combination);
    offer(swap.clause, swap.rank + 1, swap.before);
    offer(swap.clause + 1, 1, swap);
    if (swap.rank === 1) offer(swap.clause + 1, 1, swap.before);
  }
  return combinations;
}
