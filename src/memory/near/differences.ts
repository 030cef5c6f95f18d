import type { Range } from '../../text/tokens/token.ts';
import { placedWords } from './words.ts';

/** The stretches of each text that the other lacks, in order. Case and spaces make no difference. */
export interface Differences {
  asked: Range[];
  stored: Range[];
}

/** An edit outweighs any number of kept words, which decide between equally short ways. */
const EDIT = 2 ** 12;

/** The places of the words that stay, along a shortest way of editing `a` into `b`. */
function keptWords(a: readonly string[], b: readonly string[]): [Set<number>, Set<number>] {
  const width = b.length + 1;
  const costs = new Int32Array((a.length + 1) * width);
  const across = (i: number, j: number): number =>
    costs[(i + 1) * width + j + 1] + (a[i] === b[j] ? -1 : EDIT);
  for (let i = a.length; i >= 0; i--) {
    for (let j = b.length; j >= 0; j--) {
      const at = i * width + j;
      if (i === a.length || j === b.length) costs[at] = EDIT * (a.length - i + b.length - j);
      else costs[at] = Math.min(across(i, j), costs[at + 1] + EDIT, costs[at + width] + EDIT);
    }
  }
  const [inA, inB] = [new Set<number>(), new Set<number>()];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const at = i * width + j;
    if (costs[at] === across(i, j)) {
      if (a[i] === b[j]) {
        inA.add(i);
        inB.add(j);
      }
      i++;
      j++;
    } else if (costs[at] === costs[at + 1] + EDIT) j++;
    else i++;
  }
  return [inA, inB];
}

function rangesBetween(words: readonly { range: Range }[], kept: Set<number>): Range[] {
  const ranges: Range[] = [];
  words.forEach(({ range: [start, end] }, at) => {
    if (kept.has(at)) return;
    if (at > 0 && !kept.has(at - 1)) ranges[ranges.length - 1][1] = end;
    else ranges.push([start, end]);
  });
  return ranges;
}

export function differencesBetween(asked: string, stored: string): Differences {
  const [a, b] = [asked, stored].map(placedWords);
  const [inA, inB] = keptWords(
    a.map(({ word }) => word),
    b.map(({ word }) => word),
  );
  return { asked: rangesBetween(a, inA), stored: rangesBetween(b, inB) };
}
