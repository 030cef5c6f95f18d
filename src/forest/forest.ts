import { type IntList, withRoom } from '../base/lists.ts';
import type { SequenceList } from '../base/sequences.ts';
import { FIRST_GAP, SECOND_GAP } from '../rules/rule-table.ts';

export const NONE = -1;

/**
 * Every derivation that a search kept, as a hypergraph. Nodes and edges are both numbered bottom-up,
 * and the last node is the goal.
 *
 * An edge has up to two tails and perhaps a label, a sequence of words and gaps. Its output is the
 * label with the tails' outputs in the gaps; if it has no gaps, the tails' outputs come first.
 *
 * The columns have room to spare and are replaced as they grow, so do not hold one across an add.
 */
export class Forest {
  readonly labels: SequenceList;
  nodeCount = 0;
  edgeCount = 0;
  /** By node: the score of its best derivation, and the head of its list of edges. */
  inside = new Float64Array(16);
  lastEdge = new Int32Array(16);
  // By edge.
  previousEdge = new Int32Array(16);
  firstTail = new Int32Array(16);
  secondTail = new Int32Array(16);
  label = new Int32Array(16);
  /** The search's own handle on the input that the edge translates. */
  match = new Int32Array(16);
  /** The edge's own weighted score, without its tails'. */
  score = new Float64Array(16);

  constructor(labels: SequenceList) {
    this.labels = labels;
  }

  get goal(): number {
    return this.nodeCount - 1;
  }

  clear(): void {
    this.nodeCount = this.edgeCount = 0;
  }

  addNode(): number {
    const node = this.nodeCount++;
    if (node === this.inside.length) this.grow();
    this.inside[node] = -Infinity;
    this.lastEdge[node] = NONE;
    return node;
  }

  addEdge(
    head: number,
    firstTail: number,
    secondTail: number,
    label: number,
    match: number,
    score: number,
  ): void {
    const edge = this.edgeCount++;
    if (edge === this.score.length) this.grow();
    this.previousEdge[edge] = this.lastEdge[head];
    this.lastEdge[head] = edge;
    this.firstTail[edge] = firstTail;
    this.secondTail[edge] = secondTail;
    this.label[edge] = label;
    this.match[edge] = match;
    this.score[edge] = score;
    const inside = score + this.insideOf(firstTail) + this.insideOf(secondTail);
    if (inside > this.inside[head]) this.inside[head] = inside;
  }

  insideOf(node: number): number {
    return node === NONE ? 0 : this.inside[node];
  }

  /** Of the best derivation that ends with the edge. */
  bestScoreOf(edge: number): number {
    const tails = this.insideOf(this.firstTail[edge]) + this.insideOf(this.secondTail[edge]);
    return this.score[edge] + tails;
  }

  /** Appends the edge's output to `out`, with a gap for each tail. */
  pattern(edge: number, out: IntList): void {
    const label = this.label[edge];
    const symbols = this.labels.values;
    const start = label === NONE ? 0 : this.labels.start(label);
    const end = label === NONE ? 0 : this.labels.end(label);
    let hasGaps = false;
    for (let at = start; at < end; at++) hasGaps ||= symbols[at] < 0;
    if (!hasGaps && this.firstTail[edge] !== NONE) out.push(FIRST_GAP);
    if (!hasGaps && this.secondTail[edge] !== NONE) out.push(SECOND_GAP);
    out.append(symbols, start, end);
  }

  private grow(): void {
    this.lastEdge = withRoom(this.lastEdge, this.nodeCount);
    this.inside = withRoom(this.inside, this.nodeCount);
    for (const column of ['previousEdge', 'firstTail', 'secondTail', 'label', 'match'] as const)
      this[column] = withRoom(this[column], this.edgeCount);
    this.score = withRoom(this.score, this.edgeCount);
  }
}
