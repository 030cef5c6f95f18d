import { FloatList, IntList } from '../../base/lists.ts';
import { SequenceIndex } from '../../base/sequence-index.ts';
import { BestPaths, type ScoredEdges } from '../../lattice/best-paths.ts';

/**
 * What hypotheses have left to translate, numbered so that equal sets have equal ids. Each is a list of
 * holes, a start node and an end node for each, so its size does not grow with the input.
 */
export class Coverages {
  /** The best estimate for translating the input between two nodes. */
  readonly futures = new BestPaths();
  /** By coverage: the sum of its holes' futures. */
  readonly future = new FloatList();
  /** By coverage: how many nodes lie between its holes. */
  readonly between = new IntList();
  private readonly index = new SequenceIndex();
  readonly holes = this.index.sequences;
  private readonly scratch = new IntList();

  /** Returns the coverage in which nothing is translated. */
  reset(matches: ScoredEdges, finalNode: number): number {
    this.futures.reset(matches);
    this.index.clear();
    this.future.length = this.between.length = 0;
    this.addHole(0, finalNode);
    return this.intern();
  }

  /** The span must lie within a hole. */
  cover(coverage: number, start: number, end: number): number {
    const bounds = this.holes.values;
    for (let at = this.holes.start(coverage); at < this.holes.end(coverage); at += 2) {
      if (bounds[at] <= start && end <= bounds[at + 1]) {
        this.addHole(bounds[at], start);
        this.addHole(end, bounds[at + 1]);
      } else {
        this.addHole(bounds[at], bounds[at + 1]);
      }
    }
    return this.intern();
  }

  private addHole(start: number, end: number): void {
    if (start === end) return;
    this.scratch.push(start);
    this.scratch.push(end);
  }

  private intern(): number {
    const { items, length } = this.scratch;
    const coverage = this.index.add(items, 0, length);
    if (coverage === this.future.length) {
      let future = 0;
      for (let at = 0; at < length; at += 2) future += this.futures.score(items[at], items[at + 1]);
      this.future.push(future);
      let between = 0;
      for (let at = 2; at < length; at += 2) between += items[at] - items[at - 1];
      this.between.push(between);
    }
    this.scratch.length = 0;
    return coverage;
  }
}
