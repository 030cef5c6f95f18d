/** Tells which words of one language negate. */
import { asPrefix, asSuffix } from '../../text/segmenters/segmenter.ts';
import { hasLetters, type SenseWord } from './words.ts';

/** Words in lower case, and affixes as the segmenters mark them. */
export interface NegationCues {
  /** The other side is nearly always negated too: not, nicht, Zulu angi-. */
  sure: string[];
  /** It often is: failed, ungültig. Such a word can translate a negation, but is owed none. */
  possible: string[];
  /** A word made with one of these can too: un, dis. Most such words have a plain translation. */
  prefixes: string[];
  /** Beside these a negation often has none in its translation: the ば of なければならない, "must". */
  idioms: string[];
}

export type Cue = Exclude<keyof NegationCues, 'prefixes'>;

const AFFIX_LENGTHS = [2, 3, 4, 5];
const SHORTEST_REST = 2;

export const affixesOf = (word: SenseWord): string[] =>
  (hasLetters(word) ? AFFIX_LENGTHS : [])
    .filter((length) => length + SHORTEST_REST <= word.letters.length)
    .flatMap((length) => [asPrefix(word.letters.slice(0, length)), asSuffix(word.letters.slice(-length))]);

export class Negation {
  private readonly cues: Record<Cue, Set<string>>;
  private readonly prefixes: Set<string | undefined>;
  private readonly found = new WeakMap<SenseWord, Record<Cue, boolean>>();

  constructor({ sure, possible, prefixes, idioms }: NegationCues) {
    this.prefixes = new Set(prefixes);
    this.cues = { sure: new Set(sure), possible: new Set(possible), idioms: new Set(idioms) };
  }

  is(cue: Cue, word: SenseWord): boolean {
    let found = this.found.get(word);
    if (!found) {
      const forms = [word.letters, ...affixesOf(word)];
      const isIn = (cues: Set<string>): boolean => forms.some((form) => cues.has(form));
      const { sure, possible, idioms } = this.cues;
      this.found.set(
        word,
        (found = {
          sure: isIn(sure),
          possible: isIn(possible) || this.prefixes.has(word.prefix),
          idioms: isIn(idioms),
        }),
      );
    }
    return found[cue];
  }

  has(cue: Cue, sentence: readonly SenseWord[]): boolean {
    return sentence.some((word) => this.is(cue, word));
  }
}
