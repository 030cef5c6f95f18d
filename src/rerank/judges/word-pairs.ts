/** Judges that compare every source word with every word of the candidate. */
import { Association, type AssociationFields } from '../../align/association.ts';
import { CompetitiveLinker } from '../../align/competitive-linking.ts';
import { Lexicon, type StoredLexicon } from '../../align/lexicon.ts';
import { IntList, withRoom } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { EMPTY } from '../../text/vocabulary.ts';
import type { CandidateList } from '../candidate-list.ts';
import type { StagedJudgeType } from './judge.ts';

/** A list uses few distinct words, so each pair of them is looked up once. `EMPTY` is word 0 of each side. */
class PairTable {
  /** The list's source words and candidate words, renumbered; a source word as the offset of its row. */
  readonly rows = new IntList();
  readonly columns = new IntList();
  private readonly sourceWords = new PairIndex();
  private readonly targetWords = new PairIndex();

  load({ sources, words }: CandidateList): void {
    const renumber = (index: PairIndex, from: IntList, to: IntList, scale: number): void => {
      index.clear();
      index.add(EMPTY, 0);
      to.length = 0;
      for (let at = 0; at < from.length; at++) to.push(scale * index.add(from.items[at], 0));
    };
    renumber(this.targetWords, words.items, this.columns, 1);
    renumber(this.sourceWords, sources.sequences.items, this.rows, this.targetWords.size);
  }

  tabulate(value: (source: number, target: number) => number): Float32Array {
    const { sourceWords, targetWords } = this;
    const width = targetWords.size;
    return new Float32Array(sourceWords.size * width).map((_, cell) =>
      value(sourceWords.firsts[Math.floor(cell / width)], targetWords.firsts[cell % width]),
    );
  }
}

const LEAST_PROBABILITY = 1e-7;

/** The log of a product, with one logarithm for every several factors. */
class LogProduct {
  private log = 0;
  private product = 1;

  times(factor: number): void {
    this.product *= factor;
    if (this.product > 1e-200) return;
    this.log += Math.log(this.product);
    this.product = 1;
  }

  take(): number {
    const log = this.log + Math.log(this.product);
    this.log = 0;
    this.product = 1;
    return log;
  }
}

/** IBM Model 1's formula in both directions, over the lexicon in `part`. */
export function lexiconScores<Name extends string>(part: Name): StagedJudgeType<Name, StoredLexicon> {
  return {
    part,
    create({ declare }, [fields]) {
      const lexicon = new Lexicon(fields);
      const [direct, inverse] = [declare(`${part}-direct`), declare(`${part}-inverse`)];
      const table = new PairTable();
      const product = new LogProduct();
      return (list, assign) => {
        table.load(list);
        const forward = table.tabulate((source, target) =>
          Math.max(LEAST_PROBABILITY, lexicon.forward(source, target)),
        );
        const reverse = table.tabulate((source, target) =>
          Math.max(LEAST_PROBABILITY, lexicon.reverse(source, target)),
        );
        const [rows, columns] = [table.rows.items, table.columns.items];
        for (let candidate = 0; candidate < list.size; candidate++) {
          const firstRow = list.sources.sequences.start(list.source.items[candidate]);
          const rowEnd = firstRow + list.sourceLength(candidate);
          const firstColumn = list.words.start(candidate);
          const columnEnd = firstColumn + list.length(candidate);
          for (let column = firstColumn; column < columnEnd; column++) {
            let total = forward[columns[column]];
            for (let row = firstRow; row < rowEnd; row++) total += forward[rows[row] + columns[column]];
            product.times(total / (rowEnd - firstRow + 1));
          }
          assign(candidate, direct, product.take());
          for (let row = firstRow; row < rowEnd; row++) {
            let total = reverse[rows[row]];
            for (let column = firstColumn; column < columnEnd; column++)
              total += reverse[rows[row] + columns[column]];
            product.times(total / (columnEnd - firstColumn + 1));
          }
          assign(candidate, inverse, product.take());
        }
      };
    },
  };
}

/** The summed association of the pairs that competitive linking chooses. */
export const linkingScore: StagedJudgeType<'association', AssociationFields> = {
  part: 'association',
  create({ declare }, [fields]) {
    const association = new Association(fields);
    const index = declare('cla');
    const table = new PairTable();
    const linker = new CompetitiveLinker();
    let grid = new Float32Array(0);
    return (list, assign) => {
      table.load(list);
      // Scores grow with the words' counts, and unscaled the commonest words would decide the sum.
      const scores = table.tabulate((source, target) => Math.log1p(association.score(source, target)));
      const [rows, columns] = [table.rows.items, table.columns.items];
      for (let candidate = 0; candidate < list.size; candidate++) {
        const firstRow = list.sources.sequences.start(list.source.items[candidate]);
        const firstColumn = list.words.start(candidate);
        const [height, width] = [list.sourceLength(candidate), list.length(candidate)];
        grid = withRoom(grid, height * width);
        for (let row = 0; row < height; row++) {
          for (let column = 0; column < width; column++)
            grid[row * width + column] = scores[rows[firstRow + row] + columns[firstColumn + column]];
        }
        assign(candidate, index, linker.link(grid, height, width));
      }
    };
  },
};
