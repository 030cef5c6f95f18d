import { evenRanges, groupByKey, IntList } from '../base/lists.ts';
import { sequenceCount, sequenceLength, type Sequences } from '../base/sequences.ts';
import { EMPTY } from '../text/vocabulary.ts';
import { canAlign } from './grid.ts';

/** Larger shards repeat fewer word pairs between them; smaller ones suit caches and many threads. */
const SHARD_CELLS = 2_000_000;

/** Distinct word pairs: `sources[n]` goes with `targets[starts[n]]` up to `targets[starts[n + 1]]`, all sorted. */
export interface WordPairs {
  sources: Int32Array;
  starts: Int32Array;
  targets: Int32Array;
}

/** A run of sentence pairs, prepared so that a pass over them needs no search for a word pair. */
export interface Shard extends WordPairs {
  /** Both are zero for a pair that cannot be aligned. */
  sourceLengths: Int32Array;
  targetLengths: Int32Array;
  /** For each sentence pair, laid out as `Grid.reverse`: the index in `targets` of each cell's word pair. */
  cells: Int32Array;
}

export interface PairRange {
  start: number;
  end: number;
}

function cellCount(source: Sequences, target: Sequences, pair: number): number {
  const sourceLength = sequenceLength(source, pair);
  const targetLength = sequenceLength(target, pair);
  return canAlign(sourceLength, targetLength) ? (sourceLength + 1) * (targetLength + 1) : 0;
}

/** An even number of ranges with nearly the same number of cells. */
export function planShards(source: Sequences, target: Sequences): PairRange[] {
  const pairs = sequenceCount(source);
  const totals = new Float64Array(pairs + 1);
  for (let pair = 0; pair < pairs; pair++) totals[pair + 1] = totals[pair] + cellCount(source, target, pair);
  return evenRanges(totals, 2 * Math.max(1, Math.ceil(totals[pairs] / SHARD_CELLS / 2)));
}

export function idLimit(words: Int32Array): number {
  let largest = EMPTY;
  for (let at = 0; at < words.length; at++) if (words[at] > largest) largest = words[at];
  return largest + 1;
}

export function indexShard(source: Sequences, target: Sequences): Shard {
  const pairs = sequenceCount(source);
  const sourceLengths = new Int32Array(pairs);
  const targetLengths = new Int32Array(pairs);
  // A row is one source token, or a null word, against its whole target sentence.
  const rowWords = new IntList();
  const rowCells = new IntList();
  const rowColumns = new IntList();
  const columnWords = new IntList();
  rowCells.push(0);
  for (let pair = 0, cell = 0; pair < pairs; pair++) {
    if (cellCount(source, target, pair) === 0) continue;
    const sourceLength = (sourceLengths[pair] = sequenceLength(source, pair));
    const targetLength = (targetLengths[pair] = sequenceLength(target, pair));
    for (let row = 0; row <= sourceLength; row++) {
      rowWords.push(row === 0 ? EMPTY : source.items[source.starts[pair] + row - 1]);
      rowCells.push((cell += targetLength + 1));
      rowColumns.push(columnWords.length);
    }
    columnWords.push(EMPTY);
    columnWords.append(target.items, target.starts[pair], target.starts[pair + 1]);
  }
  const numbered = numberCells(rowWords.view(), rowCells.view(), rowColumns.view(), columnWords.view());
  return { sourceLengths, targetLengths, ...numbered };
}

/** Visits all rows of one source word together, so an array by target word serves in place of a hash table. */
function numberCells(
  rowWords: Int32Array,
  rowCells: Int32Array,
  rowColumns: Int32Array,
  columnWords: Int32Array,
): WordPairs & { cells: Int32Array } {
  const cells = new Int32Array(rowCells[rowWords.length]);
  const targets = new Int32Array(cells.length);
  const sources = new IntList();
  const starts = new IntList();
  const rows = groupByKey(rowWords, idLimit(rowWords));
  const newestEntries = new Int32Array(idLimit(columnWords)).fill(-1);
  let size = 0;
  for (let word = 0; word + 1 < rows.starts.length; word++) {
    if (rows.starts[word] === rows.starts[word + 1]) continue;
    const first = size;
    sources.push(word);
    starts.push(first);
    for (let at = rows.starts[word]; at < rows.starts[word + 1]; at++) {
      const row = rows.order[at];
      const end = rowColumns[row] + rowCells[row + 1] - rowCells[row];
      for (let column = rowColumns[row]; column < end; column++) {
        if (newestEntries[columnWords[column]] >= first) continue;
        newestEntries[columnWords[column]] = size;
        targets[size++] = columnWords[column];
      }
    }
    targets.subarray(first, size).sort();
    for (let entry = first; entry < size; entry++) newestEntries[targets[entry]] = entry;
    for (let at = rows.starts[word]; at < rows.starts[word + 1]; at++) {
      const row = rows.order[at];
      for (let cell = rowCells[row], column = rowColumns[row]; cell < rowCells[row + 1]; cell++) {
        cells[cell] = newestEntries[columnWords[column++]];
      }
    }
  }
  starts.push(size);
  return { sources: sources.view(), starts: starts.view(), targets: targets.subarray(0, size), cells };
}
