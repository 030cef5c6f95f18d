/** How languages inflect nouns and the adjectives that agree with them. */

/**
 * A paradigm has the endings of the singular's cases, a bar, and those of the plural's. The first is the dictionary
 * form's. `-` is no ending, `/` parts rivals, and `¨` puts an umlaut on the stem. A word takes every paradigm that it
 * fits, so most of what they make are no words; the corpus says which are.
 */
export interface Grammar {
  nouns: string[];
  adjectives?: string[];
  /**
   * Which words of a phrase change.
   * - `last`: the last before any link.
   * - `first`: all before any link.
   * - `agreeing`: adjectives, and the noun after them.
   */
  head: 'last' | 'first' | 'agreeing';
  /** Words such as "of", after which nothing changes. */
  links?: string;
  /** An adjective may also follow its noun. */
  trailingAdjectives?: boolean;
  /** A noun takes only the last paradigm that it fits, whose plural may be written though the corpus lacks it. */
  isRegular?: boolean;
  /** Nouns have no gender, so one fits wherever another does. */
  isGenderless?: boolean;
  /** Compounds are written as one word, which inflects as its last part. */
  joinsCompounds?: boolean;
  /** Nouns have capitals, so a word without one is no noun. */
  capitalizesNouns?: boolean;
}

/** A paradigm for each of several ends of a stem, which `#` stands for. */
export const each = (ends: string, paradigm: string): string[] =>
  ends.split(' ').map((end) => paradigm.replaceAll('#', end));

/** `singular:plural`, for languages without cases. */
export const plurals = (pairs: string): string[] => pairs.split(' ').map((pair) => pair.replace(':', ' | '));
