/** Tuning has word ids. These show them to a metric as it would see the finished text. */
import { IntList, range } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import type { References, Spell, TextMetric, WordMetric, Words } from './metric.ts';

const JOINS_LEFT = 1;
const JOINS_RIGHT = 2;
/** Past the ids of foreign words. */
const FIRST_JOINED_ID = 2 ** 30;

function sidesOf(word: string): number {
  const left = /^(?:-|n't|'\p{L}+)$/iu.test(word);
  return (left ? JOINS_LEFT : 0) | (/^(?:-|\p{L}+')$/u.test(word) ? JOINS_RIGHT : 0);
}

/** What it returns holds until its next call. */
export type WordView = (words: Int32Array) => Int32Array;

/**
 * Words as they are written, with clitics and hyphenated words joined again. Counting `do n't` as two would
 * reward contractions, and leave the finished text too short.
 */
export function writtenWords(spell: Spell): WordView {
  const [tokens, compounds] = [new PairIndex(), new PairIndex()];
  const [sides, joined] = [new IntList(), new IntList()];
  return (words) => {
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
}

/** A word that has no spelling counts as so many characters of its own. */
const UNSPELT_LENGTH = 6;

export function characters(spell: Spell): WordView {
  const spellings = new Map<number, number[]>();
  const all = new IntList();
  const charactersOf = (word: number): number[] =>
    spell(word)
      ? Array.from(spell(word).replace(/\s/g, ''), (character) => character.codePointAt(0) ?? 0)
      : range(UNSPELT_LENGTH).map((nth) => FIRST_JOINED_ID + UNSPELT_LENGTH * spellings.size + nth);
  return (words) => {
    all.length = 0;
    for (const word of words) {
      const own = spellings.get(word) ?? charactersOf(word);
      spellings.set(word, own);
      all.append(own);
    }
    return all.view();
  };
}

export function throughView(definition: TextMetric, view: WordView): TextMetric {
  const create = async (references: References, words: Words): Promise<WordMetric> => {
    const metric = await definition.create(
      references.map((all) => all.map((reference) => view(reference).slice())),
      words,
    );
    return {
      size: metric.size,
      statistics: (segment, hypothesis, out, at) => metric.statistics(segment, view(hypothesis), out, at),
      score: (sum) => metric.score(sum),
    };
  };
  return { ...definition, create };
}
