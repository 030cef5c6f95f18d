import { FloatList, IntList } from '../base/lists.ts';
import { SequenceList } from '../base/sequences.ts';
import { FIRST_GAP, SECOND_GAP } from '../rules/rule-table.ts';
import { type Forest, NONE } from './forest.ts';
import { bestThrough } from './outside.ts';

/** Pruned forests with each edge's feature values, which stand alone and can be searched under any weights. */
export interface CompactForests {
  featureCount: number;
  /** By forest. Edges are bottom-up, so the last one's head is the goal. */
  edgeStarts: Int32Array;
  // By edge. Each forest numbers its nodes from 0.
  heads: Int32Array;
  firstTails: Int32Array;
  secondTails: Int32Array;
  values: Float32Array;
  patternStarts: Int32Array;
  patterns: Int32Array;
}

export class CompactForestList {
  private readonly edgeStarts = new IntList();
  private readonly heads = new IntList();
  private readonly firstTails = new IntList();
  private readonly secondTails = new IntList();
  private readonly values = new FloatList();
  private readonly patterns = new SequenceList();

  private readonly featureCount: number;
  /** The nodes of this sentence so far. The last is its goal. */
  private nodeCount = 0;

  constructor(featureCount: number) {
    this.featureCount = featureCount;
    this.edgeStarts.push(0);
  }

  /** Puts a clause's forest at the end of the sentence. Keeps about `size` edges: those on the best derivations. */
  append(forest: Forest, size: number, valuesOf: (edge: number) => Float64Array): void {
    const through = bestThrough(forest);
    const useful = through.filter((score) => score > -Infinity).sort();
    // The slack keeps every edge of a derivation whose scores differ only by rounding.
    const floor = useful[Math.max(0, useful.length - size)] - 1e-9;
    const ids = new Int32Array(forest.nodeCount).fill(NONE);
    const idOf = (tail: number): number => (tail === NONE ? NONE : ids[tail]);
    const before = this.nodeCount - 1;
    for (let node = 0; node < forest.nodeCount; node++) {
      for (let edge = forest.lastEdge[node]; edge !== NONE; edge = forest.previousEdge[edge]) {
        if (through[edge] < floor) continue;
        const tails = [forest.firstTail[edge], forest.secondTail[edge]];
        if (tails.some((tail) => tail !== NONE && ids[tail] === NONE)) continue;
        if (ids[node] === NONE) ids[node] = this.nodeCount++;
        forest.pattern(edge, this.patterns.items);
        this.addEdge(ids[node], tails.map(idOf), valuesOf(edge));
      }
    }
    if (before === NONE) return;
    this.patterns.items.append([FIRST_GAP, SECOND_GAP]);
    this.addEdge(this.nodeCount++, [before, ids[forest.goal]], new Float64Array(this.featureCount));
  }

  endSentence(): void {
    this.edgeStarts.push(this.heads.length);
    this.nodeCount = 0;
  }

  /** Its pattern has been appended. */
  private addEdge(head: number, [first, second]: number[], values: Float64Array): void {
    this.heads.push(head);
    this.firstTails.push(first);
    this.secondTails.push(second);
    for (const value of values) this.values.push(value);
    this.patterns.close();
  }

  fields(): CompactForests {
    return {
      featureCount: this.featureCount,
      edgeStarts: this.edgeStarts.view(),
      heads: this.heads.view(),
      firstTails: this.firstTails.view(),
      secondTails: this.secondTails.view(),
      values: new Float32Array(this.values.view()),
      patternStarts: this.patterns.starts.view(),
      patterns: this.patterns.items.view(),
    };
  }
}
