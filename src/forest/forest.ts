import { FloatList, IntList } from '../base/lists.ts';
import type { SequenceList } from '../base/sequences.ts';
import { FIRST_GAP, SECOND_GAP } from '../rules/rule-table.ts';

export const NONE = -1;

/**
 * Every derivation that a search kept, as a hypergraph. Nodes and edges are both numbered bottom-up,
 * and the last node is the goal.
 *
 * An edge has up to two tails and perhaps a label, a sequence of words and gaps. Its output is the
 * label with the tails' outputs in the gaps; if it has no gaps, the tails' outputs come first.
 */
export class Forest {
  readonly labels: SequenceList;
  /** By node: the score of its best derivation, and the head of its list of edges. */
  readonly inside = new FloatList();
  readonly lastEdge = new IntList();
  // By edge.
  readonly previousEdge = new IntList();
  readonly firstTail = new IntList();
  readonly secondTail = new IntList();
  readonly label = new IntList();
  /** The search's own handle on the input that the edge translates. */
  readonly match = new IntList();
  /** The edge's own weighted score, without its tails'. */
  readonly score = new FloatList();

  constructor(labels: SequenceList) {
    this.labels = labels;
  }

  get nodeCount(): number {
    return this.inside.length;
  }

  get edgeCount(): number {
    return this.score.length;
  }

  get goal(): number {
    return this.nodeCount - 1;
  }

  clear(): void {
    const { inside, lastEdge, previousEdge, firstTail, secondTail, label, match, score } = this;
    for (const list of [inside, lastEdge, previousEdge, firstTail, secondTail, label, match, score])
      list.length = 0;
  }

  addNode(): number {
    this.inside.push(-Infinity);
    this.lastEdge.push(NONE);
    return this.nodeCount - 1;
  }

  addEdge(
    head: number,
    firstTail: number,
    secondTail: number,
    label: number,
    match: number,
    score: number,
  ): void {
    this.previousEdge.push(this.lastEdge.items[head]);
    this.lastEdge.items[head] = this.edgeCount;
    this.firstTail.push(firstTail);
    this.secondTail.push(secondTail);
    this.label.push(label);
    this.match.push(match);
    this.score.push(score);
    const inside = score + this.insideOf(firstTail) + this.insideOf(secondTail);
    if (inside > this.inside.items[head]) this.inside.items[head] = inside;
  }

  insideOf(node: number): number {
    return node === NONE ? 0 : this.inside.items[node];
  }

  /** Of the best derivation that ends with the edge. */
  bestScoreOf(edge: number): number {
    const tails = this.insideOf(this.firstTail.items[edge]) + this.insideOf(this.secondTail.items[edge]);
    return this.score.items[edge] + tails;
  }

  /** Appends the edge's output to `out`, with a gap for each tail. */
  pattern(edge: number, out: IntList): void {
    const label = this.label.items[edge];
    const symbols = this.labels.values;
    const start = label === NONE ? 0 : this.labels.start(label);
    const end = label === NONE ? 0 : this.labels.end(label);
    let hasGaps = false;
    for (let at = start; at < end; at++) hasGaps ||= symbols[at] < 0;
    if (!hasGaps && this.firstTail.items[edge] !== NONE) out.push(FIRST_GAP);
    if (!hasGaps && this.secondTail.items[edge] !== NONE) out.push(SECOND_GAP);
    out.append(symbols, start, end);
  }
}
