import { Heap } from '../../base/heap.ts';
import { IntList } from '../../base/lists.ts';
import { NONE } from '../../forest/forest.ts';
import { NO_TAIL } from '../cubes.ts';
import type { SortedMatches } from '../matches.ts';
import { Search, type SearchParts } from '../search.ts';
import type { ChartSettings } from '../settings.ts';
import { Cells } from './cells.ts';

/** A span whose regret is as large as the threshold gets e to the minus this of the pops. */
const FOCUS = 5;

/**
 * Bottom-up search over spans of the input (Chiang 2007). Rules fill a cell for each span within the
 * limit; the glue rule then joins cells from the left, with a beam for each prefix of the input. The less
 * a span promises, the fewer pops it gets.
 */
export class ChartSearch extends Search {
  private readonly queue = new Heap();
  private readonly cells = new Cells();
  /** By cell: its list in `cubes.ranked`. */
  private readonly cellLists = new IntList();

  constructor(parts: SearchParts<ChartSettings>) {
    super(parts, 0, parts.settings.maxSpan);
  }

  protected search(start: number, sorted: SortedMatches): number {
    const { cells, matches, options, cellLists, queue } = this;
    const { finalNode } = this.step.lattice;
    const glue = options.forGlue();
    cells.parse(matches, sorted, finalNode, options.estimate.items[options.ranked.items[glue]]);
    const prefixLists = [this.rank(start)];

    cellLists.length = 0;
    for (let cell = 0; cell < cells.spans.size; cell++) {
      for (let use = cells.firstUse.items[cell]; use < cells.firstUse.items[cell + 1]; use++)
        this.seed(
          cells.match.items[use],
          this.listOf(cells.first.items[use]),
          this.listOf(cells.second.items[use]),
        );
      cellLists.push(this.rank(this.fill(queue, this.popsAt(cells.regrets.items[cell]))));
    }

    let firstNode = start;
    for (let end = 1; end <= finalNode; end++) {
      const match = matches.add(0, end, glue, NONE, 0);
      for (let cell = cells.lastEndingAt.items[end]; cell !== NONE; cell = cells.previous.items[cell])
        this.seed(match, prefixLists[cells.spans.firsts[cell]], cellLists.items[cell]);
      firstNode = this.fill(queue, this.popsAt(cells.prefixRegrets[end]));
      prefixLists.push(this.rank(firstNode));
    }
    return firstNode;
  }

  /** Items compete only with others of the same span, so they need no outlook. */
  protected place(): number {
    return 0;
  }

  private popsAt(regret: number): number {
    const { pops, threshold } = this.pruning;
    return Math.round(pops * Math.exp((-FOCUS * Math.max(0, regret)) / threshold)) || 1;
  }

  private listOf(cell: number): number {
    return cell === NONE ? NO_TAIL : this.cellLists.items[cell];
  }

  private seed(match: number, firstAt: number, secondAt: number): void {
    const { forest } = this;
    const { ranked } = this.cubes;
    const inside = forest.insideOf(ranked.items[firstAt]) + forest.insideOf(ranked.items[secondAt]);
    this.cubes.seed(this.queue, match, firstAt, secondAt, this.matches.estimate(match) + inside);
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
