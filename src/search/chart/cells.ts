import { FloatList, IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { NONE } from '../../forest/forest.ts';
import type { Matches, SortedMatches } from '../matches.ts';

/**
 * The spans that rules can translate, and how much each promises. The input is parsed once with nothing but
 * the matches' estimates, which is cheap. A regret is by how much the best such parse through a cell
 * falls short of the best of all.
 */
export class Cells {
  /** A cell comes after those inside it. */
  readonly spans = new PairIndex();
  /** By cell: its uses are those from here up to the next cell's. */
  readonly firstUse = new IntList();
  /** By cell: the previous one with the same end. By node: the last that ends there. */
  readonly previous = new IntList();
  readonly lastEndingAt = new IntList();
  // By use of a match: the cells in its gaps or `NONE`, and its score with the best in them.
  readonly match = new IntList();
  readonly first = new IntList();
  readonly second = new IntList();
  private readonly useInside = new FloatList();
  // By cell.
  private readonly inside = new FloatList();
  readonly regrets = new FloatList();
  /** By node: the regret of gluing there. */
  prefixRegrets = new Float64Array(0);
  private readonly gaps = new IntList();

  /** `glue` is the score of joining a cell to what lies before it. */
  parse(matches: Matches, sorted: SortedMatches, finalNode: number, glue: number): void {
    const { firstUse, previous, match, first, second, useInside, inside, regrets } = this;
    for (const list of [firstUse, previous, match, first, second, useInside, inside, regrets])
      list.length = 0;
    this.spans.clear();
    this.lastEndingAt.reset(finalNode + 1, NONE);
    for (let from = finalNode - 1; from >= 0; from--) {
      for (let at = sorted.starts[from]; at < sorted.starts[from + 1]; at++)
        this.addUse(matches, sorted.ids[at], sorted.scores[at]);
    }
    firstUse.push(match.length);
    this.glueCells(finalNode, glue);
    for (let cell = this.spans.size - 1; cell >= 0; cell--) {
      for (let use = firstUse.items[cell]; use < firstUse.items[cell + 1]; use++) {
        const regret = regrets.items[cell] + inside.items[cell] - useInside.items[use];
        this.lowerRegret(first.items[use], regret);
        this.lowerRegret(second.items[use], regret);
      }
    }
  }

  private addUse(matches: Matches, match: number, estimate: number): void {
    const { gaps, spans, inside } = this;
    matches.gaps(match, gaps);
    const first = gaps.length > 0 ? spans.find(gaps.items[0], gaps.items[1]) : NONE;
    const second = gaps.length > 2 ? spans.find(gaps.items[2], gaps.items[3]) : NONE;
    if ((gaps.length > 0 && first === NONE) || (gaps.length > 2 && second === NONE)) return;
    const end = matches.end.items[match];
    const cell = spans.add(matches.start.items[match], end);
    if (cell === inside.length) {
      inside.push(-Infinity);
      this.regrets.push(Infinity);
      this.firstUse.push(this.match.length);
      this.previous.push(this.lastEndingAt.items[end]);
      this.lastEndingAt.items[end] = cell;
    }
    const score = estimate + this.insideOf(first) + this.insideOf(second);
    if (score > inside.items[cell]) inside.items[cell] = score;
    this.match.push(match);
    this.first.push(first);
    this.second.push(second);
    this.useInside.push(score);
  }

  private insideOf(cell: number): number {
    return cell === NONE ? 0 : this.inside.items[cell];
  }

  /** Gives each cell the regret that it has when glued. Cells run from the last start to the first. */
  private glueCells(finalNode: number, glue: number): void {
    const { firsts: starts, seconds: ends, size } = this.spans;
    const inside = this.inside.items;
    const before = new Float64Array(finalNode + 1).fill(-Infinity);
    const after = before.slice();
    before[0] = after[finalNode] = 0;
    for (let cell = size - 1; cell >= 0; cell--)
      before[ends[cell]] = Math.max(before[ends[cell]], before[starts[cell]] + glue + inside[cell]);
    for (let cell = 0; cell < size; cell++) {
      after[starts[cell]] = Math.max(after[starts[cell]], glue + inside[cell] + after[ends[cell]]);
      this.regrets.items[cell] =
        before[finalNode] - (before[starts[cell]] + glue + inside[cell] + after[ends[cell]]);
    }
    this.prefixRegrets = before.map((own, node) => before[finalNode] - own - after[node]);
  }

  private lowerRegret(cell: number, regret: number): void {
    if (cell !== NONE && regret < this.regrets.items[cell]) this.regrets.items[cell] = regret;
  }
}
