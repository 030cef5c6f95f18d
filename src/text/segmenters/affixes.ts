/** Cuts rare words into commoner words and affixes. It learns from the corpus's word list. */
import { nest, pack, unnest } from '../../base/packed.ts';
import { primaryLanguage } from '../languages/language-code.ts';
import { NEGATING_PREFIXES } from './negating-prefixes.ts';
import { cutsOf, isPlainWord, lettersIn } from './word-shape.ts';
import { Counts, type CountsFields } from './counts.ts';
import { asPrefix, asSuffix, type Piece } from './segmenter.ts';

/** A word seen this often is left whole. */
const COMMON = 10;
// In letters.
const SHORTEST_STEM = 3;
const SHORTEST_IN_COMPOUND = 4;
const LONGEST_AFFIX = 5;
/** An affix makes more than so many of the corpus's words from others, and more than this share of them. */
const LEAST_USES = 5;
const LEAST_SHARE = 0.003;

/** The counts of the corpus's words, and nested within them how many words each affix makes. */
export interface AffixFields extends CountsFields {
  affixes: Uint8Array;
}

export function learnAffixes({ corpus, language = '' }: { corpus: Counts; language?: string }): AffixFields {
  // Cut from "unclosed", "closed" would learn the translation "open".
  const negating = NEGATING_PREFIXES[primaryLanguage(language)]?.split(' ') ?? [];
  const attaches = (stem: string, affix: string): boolean =>
    corpus.of(stem) > 0 && lettersIn(stem) >= SHORTEST_STEM && lettersIn(affix) <= LONGEST_AFFIX;
  const uses = new Counts();
  let words = 0;
  for (const [word] of corpus.entries()) {
    if (!isPlainWord(word)) continue;
    words++;
    for (const cut of cutsOf(word)) {
      const [left, right] = [word.slice(0, cut), word.slice(cut)];
      if (attaches(left, right)) uses.add(asSuffix(right), 1);
      if (attaches(right, left) && !negating.includes(left)) uses.add(asPrefix(left), 1);
    }
  }
  const affixes = new Counts();
  for (const [affix, count] of uses.entries(Math.max(LEAST_USES, LEAST_SHARE * words)))
    affixes.add(affix, count);
  return { ...corpus.fields(), affixes: nest(pack(affixes.fields())) };
}

/** Makes the cut whose two counts have the greatest product, and then cuts each stem in turn. */
export function loadAffixes(fields: AffixFields): (word: string) => Piece[] {
  const corpus = new Counts(fields);
  const affixes = new Counts(unnest<CountsFields>(fields.affixes));
  const piece = (text: string, start: number, { length }: string): Piece[] => [
    { text, start, end: start + length },
  ];

  const split = (word: string, start: number): Piece[] => {
    const own = corpus.of(word);
    const asStem = (text: string, shortest: number): number =>
      corpus.of(text) > own && lettersIn(text) >= shortest ? corpus.of(text) : 0;
    let best = { score: 0, pieces: (): Piece[] => piece(word, start, word) };
    const offer = (score: number, pieces: () => Piece[]): void => {
      if (score > best.score) best = { score, pieces };
    };
    for (const cut of own < COMMON && isPlainWord(word) ? cutsOf(word) : []) {
      const [left, right, middle] = [word.slice(0, cut), word.slice(cut), start + cut];
      const [prefix, suffix] = [asPrefix(left), asSuffix(right)];
      offer(asStem(left, SHORTEST_STEM) * affixes.of(suffix), () => [
        ...split(left, start),
        ...piece(suffix, middle, right),
      ]);
      offer(affixes.of(prefix) * asStem(right, SHORTEST_STEM), () => [
        ...piece(prefix, start, left),
        ...split(right, middle),
      ]);
      offer(asStem(left, SHORTEST_IN_COMPOUND) * asStem(right, SHORTEST_IN_COMPOUND), () => [
        ...split(left, start),
        ...split(right, middle),
      ]);
    }
    return best.pieces();
  };
  return (word) => split(word, 0);
}
