import { mix } from '../base/hash.ts';
import { Heap } from '../base/heap.ts';
import { FloatList, IntList } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { FIRST_GAP } from '../rules/rule-table.ts';
import { type Forest, NONE } from './forest.ts';

// Outputs are told apart by two polynomial hashes, which join without spelling the outputs out.
const BASE_A = 0x9e3779b1 | 0;
const BASE_B = 0x2545f491;
// A derivation's record in `hashes`: each hash, and its base raised to the output's length.
const HASH_A = 0;
const POWER_A = 1;
const HASH_B = 2;
const POWER_B = 3;
const HASH_STRIDE = 4;

/**
 * Lists a forest's derivations from the best down, lazily (Huang and Chiang 2005). Each node yields only
 * its best derivation of each output, so the goal's outputs are distinct at no extra cost.
 */
export class KBest {
  readonly forest: Forest;
  // By derivation: an edge, and a derivation of each of its tails.
  readonly edge = new IntList();
  readonly first = new IntList();
  readonly second = new IntList();
  readonly score = new FloatList();
  /** The next best distinct derivation of the same node, once it has been looked for. */
  private readonly successor = new IntList();
  private readonly hashes = new IntList();
  // By node.
  private readonly best = new IntList();
  private readonly heapOf = new IntList();
  private readonly heaps: Heap[] = [];
  private heapsInUse = 0;
  private readonly seen = new PairIndex();
  private readonly symbols = new IntList();

  constructor(forest: Forest) {
    this.forest = forest;
  }

  /** Up to `count` derivations of the goal, which hold until the next call. */
  list(count: number): number[] {
    const { edge, first, second, score, successor, hashes, best, heapOf, forest } = this;
    for (const list of [edge, first, second, score, successor, hashes]) list.length = 0;
    best.reset(forest.nodeCount, NONE);
    heapOf.reset(forest.nodeCount, NONE);
    this.heapsInUse = 0;
    this.seen.clear();
    const derivations = [this.bestOf(forest.goal)];
    while (derivations.length < count) {
      const next = this.after(forest.goal, derivations[derivations.length - 1]);
      if (next === NONE) break;
      derivations.push(next);
    }
    return derivations;
  }

  /** A derivation that was found by other means, to be read like those of the list. */
  join(edge: number, first: number, second: number): number {
    const scoreOf = (tail: number): number => (tail === NONE ? 0 : this.score.items[tail]);
    return this.propose(edge, first, second, this.forest.score[edge] + scoreOf(first) + scoreOf(second));
  }

  private bestOf(node: number): number {
    if (node === NONE) return NONE;
    if (this.best.items[node] !== NONE) return this.best.items[node];
    const { forest } = this;
    let chosen = NONE;
    for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
      if (chosen === NONE || forest.bestScoreOf(edge) >= forest.bestScoreOf(chosen)) chosen = edge;
    }
    const derivation = this.propose(chosen, NONE, NONE, forest.bestScoreOf(chosen));
    this.accept(node, derivation);
    return (this.best.items[node] = derivation);
  }

  private after(node: number, derivation: number): number {
    // A derivation is its own successor until the real one has been looked for.
    if (this.successor.items[derivation] !== derivation) return this.successor.items[derivation];
    const heap = this.heapFor(node);
    let next = derivation;
    do {
      this.proposeNeighbours(next, heap);
      next = heap.size > 0 ? heap.pop() : NONE;
    } while (next !== NONE && !this.accept(node, next));
    return (this.successor.items[derivation] = next);
  }

  private heapFor(node: number): Heap {
    if (this.heapOf.items[node] !== NONE) return this.heaps[this.heapOf.items[node]];
    const heap = (this.heaps[this.heapsInUse] ??= new Heap());
    this.heapOf.items[node] = this.heapsInUse++;
    heap.clear();
    const { forest } = this;
    const used = this.edge.items[this.best.items[node]];
    for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
      const score = forest.bestScoreOf(edge);
      if (edge !== used) heap.push(this.propose(edge, NONE, NONE, score), score);
    }
    return heap;
  }

  /** The first tail advances only while the second is at its best, so no pair is proposed twice. */
  private proposeNeighbours(derivation: number, heap: Heap): void {
    const edge = this.edge.items[derivation];
    const first = this.first.items[derivation];
    const second = this.second.items[derivation];
    const secondTail = this.forest.secondTail[edge];
    if (second !== NONE) {
      const next = this.after(secondTail, second);
      if (next !== NONE) this.offer(heap, edge, first, next);
    }
    if (first !== NONE && second === this.bestOf(secondTail)) {
      const next = this.after(this.forest.firstTail[edge], first);
      if (next !== NONE) this.offer(heap, edge, next, second);
    }
  }

  private offer(heap: Heap, edge: number, first: number, second: number): void {
    const tails = this.score.items[first] + (second === NONE ? 0 : this.score.items[second]);
    const score = this.forest.score[edge] + tails;
    heap.push(this.propose(edge, first, second, score), score);
  }

  /** `NONE` for a tail stands for its best derivation, which `accept` fills in. */
  private propose(edge: number, first: number, second: number, score: number): number {
    const derivation = this.edge.length;
    this.edge.push(edge);
    this.first.push(first);
    this.second.push(second);
    this.score.push(score);
    this.successor.push(derivation);
    for (let field = 0; field < HASH_STRIDE; field++) this.hashes.push(0);
    return derivation;
  }

  /** Completes a proposal, and says whether its output is new to the node. */
  private accept(node: number, derivation: number): boolean {
    const { forest, symbols } = this;
    const edge = this.edge.items[derivation];
    let first = this.first.items[derivation];
    let second = this.second.items[derivation];
    if (first === NONE) {
      first = this.bestOf(forest.firstTail[edge]);
      second = this.bestOf(forest.secondTail[edge]);
      this.first.items[derivation] = first;
      this.second.items[derivation] = second;
    }
    forest.pattern(edge, symbols);
    const hashes = this.hashes.items;
    let hashA = 0;
    let hashB = 0;
    let powerA = 1;
    let powerB = 1;
    for (let at = 0; at < symbols.length; at++) {
      const symbol = symbols.items[at];
      const isWord = symbol >= 0;
      const tail = HASH_STRIDE * (symbol === FIRST_GAP ? first : second);
      const shiftA = isWord ? BASE_A : hashes[tail + POWER_A];
      const shiftB = isWord ? BASE_B : hashes[tail + POWER_B];
      hashA = (Math.imul(hashA, shiftA) + (isWord ? mix(1, symbol) : hashes[tail + HASH_A])) | 0;
      hashB = (Math.imul(hashB, shiftB) + (isWord ? mix(2, symbol) : hashes[tail + HASH_B])) | 0;
      powerA = Math.imul(powerA, shiftA);
      powerB = Math.imul(powerB, shiftB);
    }
    symbols.length = 0;
    const own = HASH_STRIDE * derivation;
    hashes[own + HASH_A] = hashA;
    hashes[own + HASH_B] = hashB;
    hashes[own + POWER_A] = powerA;
    hashes[own + POWER_B] = powerB;
    const known = this.seen.size;
    return this.seen.add(mix(node, hashA), hashB) === known;
  }
}
