/** The coarse segmenter: clitics come off, and the article and inflections stay. */
import { Counts, type CountsFields } from '../counts.ts';
import { asPrefix, asSuffix, type Piece, whole } from '../segmenter.ts';
import { cliticsOf, type GoldWord } from './clitics.ts';
import { analyseCorpus } from './corpus-analysis.ts';
import type { DictionaryFields } from './dictionary.ts';
import { restoreHost } from './host.ts';
import { arabicWords, foldAlef, isArabicWord } from './letters.ts';
import { type Example, tag, trainTagger } from './tagger.ts';

/** The counts are those of the corpus's Arabic words. */
interface AsvmFields extends CountsFields {
  weights: Float32Array;
}

/** The certainty from which an analysis is taught. */
const UNAMBIGUOUS = 0.8;

/** Common words must come out right, but rare ones are more like the unseen. */
const repeatsFor = (count: number): number => 1 + Math.floor(Math.log2(count));

function fromCorpus(words: Counts, dictionary?: DictionaryFields): Example[] {
  return analyseCorpus(words, dictionary)
    .analysed.filter(({ certainty }) => certainty >= UNAMBIGUOUS)
    .map(({ word, count, analysis }) => ({ word, clitics: analysis, repeats: repeatsFor(count) }));
}

/** A word that the gold splits in several ways is taught in its commonest. */
function fromGold(gold: readonly GoldWord[]): Example[] {
  const [totals, votes] = [new Counts(), new Counts()];
  const leaders = new Map<string, { clitics: Example['clitics']; votes: number }>();
  for (const entry of gold) {
    const { word } = entry;
    const clitics = cliticsOf(entry);
    const id = votes.add(`${word} ${clitics.proclitics} ${clitics.pronoun}`, 1);
    totals.add(word, 1);
    if (votes.counts[id] > (leaders.get(word)?.votes ?? 0))
      leaders.set(word, { clitics, votes: votes.counts[id] });
  }
  return Array.from(leaders, ([word, { clitics }]) => ({
    word,
    clitics,
    repeats: repeatsFor(totals.of(word)),
  }));
}

export function learnAsvm(sources: {
  corpus: Counts;
  dictionary?: DictionaryFields;
  gold?: GoldWord[];
}): AsvmFields {
  const words = arabicWords(sources.corpus);
  const examples = sources.gold ? fromGold(sources.gold) : fromCorpus(words, sources.dictionary);
  return { ...words.fields(), weights: trainTagger(examples, words) };
}

export function loadAsvm(fields: AsvmFields): (word: string) => Piece[] {
  const words = new Counts(fields);
  return (token) => {
    if (!isArabicWord(token)) return whole(token);
    const word = foldAlef(token);
    const clitics = tag(fields.weights, word, words);
    const { proclitics, pronoun } = clitics;
    const end = word.length - pronoun.length;
    return [
      ...Array.from(proclitics, (letter, at) => ({ text: asPrefix(letter), start: at, end: at + 1 })),
      { text: restoreHost(word, clitics, words), start: proclitics.length, end },
      ...(pronoun ? [{ text: asSuffix(pronoun), start: end, end: word.length }] : []),
    ];
  };
}
