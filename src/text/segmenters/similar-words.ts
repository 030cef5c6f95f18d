/** Finds a known word that differs from an unknown one only in its ending. */
import { IntColumn, type Ints, packInts } from '../../base/columns/ints.ts';
import { FloatList, IntList } from '../../base/lists.ts';
import { FIRST_WORD, UNKNOWN, Vocabulary, type VocabularyFields } from '../vocabulary.ts';
import { cutsOf, isPlainWord, lettersIn } from './word-shape.ts';

// In letters.
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;
/** Of two words with one stem, the one with a letter more must be this many times as common to be chosen. */
const LETTER_COST = 4;

/** A vocabulary of stems, with the word that stands for each. */
export interface SimilarWordsFields extends VocabularyFields {
  words: Ints;
}

/** Longest first. */
function stemsOf(word: string): string[] {
  if (!isPlainWord(word)) return [];
  return [...cutsOf(word), word.length]
    .filter(
      (cut) => lettersIn(word.slice(0, cut)) >= SHORTEST_STEM && lettersIn(word.slice(cut)) <= LONGEST_ENDING,
    )
    .map((cut) => word.slice(0, cut))
    .reverse();
}

/** `counts` are by id. */
export function indexStems(vocabulary: Vocabulary, counts: Float64Array): SimilarWordsFields {
  const stems = new Vocabulary();
  const [words, merits] = [new IntList(), new FloatList()];
  for (let id = 0; id < FIRST_WORD; id++) {
    words.push(UNKNOWN);
    merits.push(0);
  }
  for (let id = FIRST_WORD; id < vocabulary.size; id++) {
    if (counts[id] === 0) continue;
    const word = vocabulary.word(id);
    const merit = counts[id] / LETTER_COST ** lettersIn(word);
    for (const text of stemsOf(word)) {
      const stem = stems.add(text);
      if (stem === words.length) {
        words.push(id);
        merits.push(merit);
      } else if (merit > merits.items[stem]) {
        words.items[stem] = id;
        merits.items[stem] = merit;
      }
    }
  }
  return { ...stems.packed(), words: packInts(words.view()) };
}

export class SimilarWords {
  private readonly stems: Vocabulary;
  private readonly words: IntColumn;

  constructor(fields: SimilarWordsFields) {
    this.stems = new Vocabulary(fields);
    this.words = new IntColumn(fields.words);
  }

  /** The words that share a stem with this one, by the length of the stem, longest first. */
  find(word: string): { id: number; stem: string }[] {
    return stemsOf(word)
      .map((stem) => ({ id: this.words.at(this.stems.id(stem)), stem }))
      .filter(({ id }) => id !== UNKNOWN);
  }
}
