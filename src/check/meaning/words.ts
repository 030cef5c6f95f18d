import type { LexiconFields } from '../../align/lexicon.ts';
import { affixOf } from '../../text/segmenters/segmenter.ts';
import { type Vocabulary, UNKNOWN } from '../../text/vocabulary.ts';

/** A word, or a segmenter's piece. */
export interface SenseWord {
  /** In its side's vocabulary, or `UNKNOWN`. */
  id: number;
  /** In lower case, and without the mark of an affix. */
  letters: string;
  /** Where it is a piece that attaches to a stem. */
  affix?: 'prefix' | 'suffix';
  /** Its first letters, where they are a prefix or the rest is a word too: the un of unbekannt. */
  prefix?: string;
}

const PREFIX_LENGTHS = [2, 3];
const SHORTEST_STEM = 4;

export type SideName = 'source' | 'target';
export type BySide<T> = Record<SideName, T>;

export const OTHER_SIDE = { source: 'target', target: 'source' } as const;

export const bySide = <T>(make: (side: SideName) => T): BySide<T> => ({
  source: make('source'),
  target: make('target'),
});

/** Stands where a word neither owes nor explains anything: a term, a kept span, a copy. */
export const BLANK: SenseWord = { id: UNKNOWN, letters: '' };

export const lengthOf = (words: readonly SenseWord[]): number =>
  words.reduce((length, { letters }) => length + letters.length, 0);

export const hasLetters = ({ letters }: SenseWord): boolean => /\p{L}/u.test(letters);

/** One side's words. Each known word is one object, so that what is found out about it can be kept. */
export class SenseWords {
  readonly vocabulary: Vocabulary;
  private readonly known = new Map<number, SenseWord>();

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  ofId(id: number): SenseWord {
    if (id === UNKNOWN || id >= this.vocabulary.size) return BLANK;
    let word = this.known.get(id);
    if (!word) {
      const text = this.vocabulary.word(id);
      this.known.set(id, (word = this.describe(id, text)));
    }
    return word;
  }

  /** A word in a case that the corpus never gave it is still that word. */
  ofText(text: string): SenseWord {
    const known = this.vocabulary.id(text);
    if (known !== UNKNOWN) return this.ofId(known);
    const letters = text.toLowerCase();
    const capitalized = letters.replace(/^./u, (first) => first.toUpperCase());
    const id = this.vocabulary.id(letters) || this.vocabulary.id(capitalized);
    return id === UNKNOWN ? this.describe(id, text) : this.ofId(id);
  }

  private describe(id: number, text: string): SenseWord {
    const [letters, affix] = [text.trim().toLowerCase(), affixOf(text)];
    if (affix === 'prefix') return { id, letters, affix, prefix: letters };
    const length = PREFIX_LENGTHS.find(
      (cut) => letters.length >= cut + SHORTEST_STEM && this.vocabulary.id(letters.slice(cut)) !== UNKNOWN,
    );
    return { id, letters, affix, prefix: length === undefined ? undefined : letters.slice(0, length) };
  }
}

/** What any trained model knows of its two languages. */
export interface Bilingual {
  lexicon: LexiconFields;
  words: BySide<SenseWords>;
}
