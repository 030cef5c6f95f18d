import { Heap } from '../../base/heap.ts';

interface Scored {
  score: number;
}

/** The pieces that do not take their best alternative, last first. */
interface Swap {
  piece: number;
  rank: number;
  /** What all the choices so far lose against the best. */
  loss: number;
  before?: Swap;
}

/** The `count` best ways to take one alternative for each piece; each piece's come best first. */
export function bestCombinations<T extends Scored>(pieces: T[][], count: number): T[][] {
  const lossAt = (piece: number, rank: number): number => pieces[piece][0].score - pieces[piece][rank].score;
  // With pieces in the order of their cheapest change, no successor below can beat its parent.
  const order = pieces
    .map((_, piece) => piece)
    .filter((piece) => pieces[piece].length > 1)
    .sort((a, b) => lossAt(a, 1) - lossAt(b, 1));
  const choices: Swap[] = [];
  const heap = new Heap();
  const offer = (piece: number, rank: number, before?: Swap): void => {
    if (piece === order.length || rank === pieces[order[piece]].length) return;
    const loss = (before?.loss ?? 0) + lossAt(order[piece], rank);
    heap.push(choices.push({ piece, rank, loss, before }) - 1, -loss);
  };

  const combinations = [pieces.map(([best]) => best)];
  offer(0, 1);
  while (combinations.length < count && heap.size > 0) {
    const choice = choices[heap.pop()];
    const combination = combinations[0].slice();
    for (let made: Swap | undefined = choice; made; made = made.before) {
      combination[order[made.piece]] = pieces[order[made.piece]][made.rank];
    }
    combinations.push(combination);
    offer(choice.piece, choice.rank + 1, choice.before);
    offer(choice.piece + 1, 1, choice);
    if (choice.rank === 1) offer(choice.piece + 1, 1, choice.before);
  }
  return combinations;
}
