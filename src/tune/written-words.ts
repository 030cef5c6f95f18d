import { IntList } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import type { References, Spell, WordMetric } from '../metrics/metric.ts';

const JOINS_LEFT = 1;
const JOINS_RIGHT = 2;
/** Past the ids of foreign words. */
const FIRST_JOINED_ID = 2 ** 30;

function sidesOf(word: string): number {
  const left = /^(?:-|n't|'\p{L}+)$/iu.test(word);
  return (left ? JOINS_LEFT : 0) | (/^(?:-|\p{L}+')$/u.test(word) ? JOINS_RIGHT : 0);
}

/**
 * A metric over words as they are written, with clitics and hyphenated words joined again. Counting `do n't`
 * as two would reward contractions, and leave the finished text too short.
 */
export async function overWrittenWords(
  references: References,
  spell: Spell,
  create: (references: References) => Promise<WordMetric>,
): Promise<WordMetric> {
  const [tokens, compounds] = [new PairIndex(), new PairIndex()];
  const [sides, joined] = [new IntList(), new IntList()];
  const join = (words: Int32Array): Int32Array => {
    joined.length = 0;
    for (let at = 0, before = 0; at < words.length; at++) {
      const token = tokens.add(words[at], 0);
      if (token === sides.length) sides.push(sidesOf(spell(words[at])));
      const own = sides.items[token];
      const attaches = at > 0 && (own & JOINS_LEFT || before & JOINS_RIGHT);
      joined.push(
        attaches ? FIRST_JOINED_ID + compounds.add(joined.items[--joined.length], words[at]) : words[at],
      );
      before = own;
    }
    return joined.view();
  };
  const metric = await create(references.map((all) => all.map((reference) => join(reference).slice())));
  return {
    size: metric.size,
    statistics: (segment, words, out, at) => metric.statistics(segment, join(words), out, at),
    score: (sum) => metric.score(sum),
  };
}
