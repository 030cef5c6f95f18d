import { Heap } from '../../base/heap.ts';
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { NONE } from '../../forest/forest.ts';
import { NO_TAIL } from '../cubes.ts';
import type { SortedMatches } from '../matches.ts';
import { Search, type SearchParts } from '../search.ts';
import type { ChartSettings } from '../settings.ts';

/**
 * Bottom-up search over spans of the input (Chiang 2007). Rules fill a cell for each span within the
 * limit; the glue rule then joins cells from the left, with a beam for each prefix of the input.
 */
export class ChartSearch extends Search {
  private readonly queue = new Heap();
  /** The spans that have items. By cell: its list in `cubes.ranked`, and the previous cell with the same end. */
  private readonly cells = new PairIndex();
  private readonly cellLists = new IntList();
  private readonly previousCell = new IntList();
  /** By node: the last cell that ends there. */
  private readonly lastCell = new IntList();
  private readonly gaps = new IntList();

  constructor(parts: SearchParts<ChartSettings>) {
    super(parts, 0, parts.settings.maxSpan);
  }

  protected search(start: number, matches: SortedMatches): number {
    const { finalNode } = this.step.lattice;
    this.cells.clear();
    this.cellLists.length = this.previousCell.length = this.lastCell.length = 0;
    for (let node = 0; node <= finalNode; node++) this.lastCell.push(NONE);
    const prefixLists = [this.rank(start)];

    // In this order, every span comes after the spans inside it.
    for (let from = finalNode - 1; from >= 0; from--) {
      for (let at = matches.starts[from], last = matches.starts[from + 1]; at < last; at++) {
        this.seedMatch(matches.ids[at], matches.scores[at]);
        if (at + 1 === last || matches.ends[at + 1] !== matches.ends[at])
          this.fillCell(from, matches.ends[at]);
      }
    }

    let firstNode = start;
    for (let end = 1; end <= finalNode; end++) {
      const glue = this.matches.add(0, end, this.options.forGlue(), NONE, 0);
      for (let cell = this.lastCell.items[end]; cell !== NONE; cell = this.previousCell.items[cell]) {
        this.seedItems(
          glue,
          this.matches.estimate(glue),
          prefixLists[this.cells.firsts[cell]],
          this.cellLists.items[cell],
        );
      }
      firstNode = this.fill(this.queue);
      prefixLists.push(this.rank(firstNode));
    }
    return firstNode;
  }

  /** Items compete only with others of the same span, so they need no outlook. */
  protected place(): number {
    return 0;
  }

  private seedMatch(match: number, estimate: number): void {
    const { gaps } = this;
    this.matches.gaps(match, gaps);
    const first = gaps.length > 0 ? this.cells.find(gaps.items[0], gaps.items[1]) : NONE;
    const second = gaps.length > 2 ? this.cells.find(gaps.items[2], gaps.items[3]) : NONE;
    if ((gaps.length > 0 && first === NONE) || (gaps.length > 2 && second === NONE)) return;
    this.seedItems(match, estimate, this.listOf(first), this.listOf(second));
  }

  private listOf(cell: number): number {
    return cell === NONE ? NO_TAIL : this.cellLists.items[cell];
  }

  private seedItems(match: number, estimate: number, firstAt: number, secondAt: number): void {
    const { forest } = this;
    const { ranked } = this.cubes;
    const inside = forest.insideOf(ranked.items[firstAt]) + forest.insideOf(ranked.items[secondAt]);
    this.cubes.seed(this.queue, match, firstAt, secondAt, estimate + inside);
  }

  private fillCell(start: number, end: number): void {
    if (this.queue.size === 0) return;
    this.cellLists.push(this.rank(this.fill(this.queue)));
    this.previousCell.push(this.lastCell.items[end]);
    this.lastCell.items[end] = this.cells.add(start, end);
  }

  /** Lists the hypotheses from `firstNode` on that survive pruning. */
  private rank(firstNode: number): number {
    const { ranked } = this.cubes;
    const at = ranked.length;
    const survivors = this.prune(firstNode);
    ranked.append(survivors.items, 0, survivors.length);
    ranked.push(NONE);
    return at;
  }
}
