import { IntList } from '../../../base/lists.ts';
import { SequenceIndex } from '../../../base/sequence-index.ts';
import { NONE } from '../../../forest/forest.ts';
import { ORIENTATION_STRIDE } from '../../../rules/rule-table.ts';
import { EMPTY } from '../../../text/vocabulary.ts';
import { readRule, type Rule, type Words } from '../rule.ts';
import { readTableLines } from '../table-lines.ts';

export interface Reordering {
  orientations: Float32Array;
  /** `NONE` for a pair that is not listed, which then gets no score, as in Moses. */
  rowOf: (rule: Rule) => number;
}

export async function readReordering(path: string, words: Words): Promise<Reordering> {
  const pairs = new SequenceIndex();
  const idOf = ({ source, target }: Rule): number => {
    const key = Int32Array.from([...source, EMPTY, ...target]);
    return pairs.add(key, 0, key.length);
  };
  // Most pairs were seen once, and so share a few rows.
  const rows = new SequenceIndex();
  const rowOfPair = new IntList();
  const row = new Float32Array(ORIENTATION_STRIDE);
  const bits = new Int32Array(row.buffer);
  for await (const lines of readTableLines(path, ORIENTATION_STRIDE)) {
    for (const line of lines) {
      const pair = idOf(readRule({ ...line, rest: [] }, words, false));
      if (pair === rowOfPair.length) rowOfPair.push(NONE);
      row.set(line.scores);
      rowOfPair.items[pair] = rows.add(bits, 0, bits.length);
    }
  }
  const listed = rowOfPair.view();
  return {
    orientations: new Float32Array(rows.sequences.items.view().slice().buffer),
    rowOf: (rule) => listed.at(idOf(rule)) ?? NONE,
  };
}
