/** Which words of a target can stand for which of a source. */
import type { LexiconFields } from '../../align/lexicon.ts';
import { lettersIn } from '../../text/segmenters/word-shape.ts';
import { FIRST_WORD } from '../../text/vocabulary.ts';
import { hasLetters, type SenseWord, type SenseWords } from './words.ts';

/** The least probability, in either direction, of a pair of words that translate each other. */
const LEAST_LINK = 0.04;
/** A translation this likely is also sought inside other words. */
const LIKELY = 0.05;
/** What another form of a word, or a compound, keeps of it: this share of its characters, and so many letters. */
const STEM_SHARE = 0.7;
const SHORTEST_STEM = 4;

interface Translations {
  /** P(target | source), by target id. */
  known: Map<number, number>;
  /** Those of its likely translations, and of the word itself. */
  stems: Stem[];
}

/** A stretch of a word, and where in another word it may first stand. */
interface Stem {
  letters: string;
  from: number;
}

/** A word that merely lacks the beginning of another may be its opposite: gültig, ungültig. */
export function stemsOf({ letters }: SenseWord): Stem[] {
  let length = Math.ceil(STEM_SHARE * letters.length);
  while (length <= letters.length && lettersIn(letters.slice(0, length)) < SHORTEST_STEM) length++;
  return Array.from({ length: letters.length - length + 1 }, (_, at) => ({
    letters: letters.slice(at, at + length),
    from: Math.min(at, 1),
  }));
}

/** Whether a word may be another form of one with these stems, or a compound that holds it. */
export const holdsStem = (word: SenseWord, stems: readonly Stem[]): boolean =>
  stems.some(({ letters, from }) => word.letters.includes(letters, from));

export class Partners {
  private readonly lexicon: LexiconFields;
  private readonly targetWords: SenseWords;
  private readonly translations = new WeakMap<SenseWord, Translations>();

  constructor(lexicon: LexiconFields, targetWords: SenseWords) {
    this.lexicon = lexicon;
    this.targetWords = targetWords;
  }

  /** The places of the source's words that `target` can translate. */
  among(source: readonly SenseWord[], target: SenseWord): number[] {
    const places: number[] = [];
    const { id, letters } = target;
    for (let at = 0; at < source.length && letters; at++) {
      const { known, stems } = this.translationsOf(source[at]);
      if (known.has(id) || letters === source[at].letters || holdsStem(target, stems)) places.push(at);
    }
    return places;
  }

  translationsOf(word: SenseWord): Translations {
    let found = this.translations.get(word);
    if (found) return found;
    const { starts, targets, forward, reverse } = this.lexicon;
    const known = new Map<number, number>();
    const likely = [word];
    for (let entry = starts[word.id]; entry < starts[word.id + 1]; entry++) {
      if (targets[entry] < FIRST_WORD || Math.max(forward[entry], reverse[entry]) < LEAST_LINK) continue;
      const target = this.targetWords.ofId(targets[entry]);
      if (hasLetters(word) && !/[\p{L}\p{N}]/u.test(target.letters)) continue;
      known.set(target.id, forward[entry]);
      if (forward[entry] >= LIKELY) likely.push(target);
    }
    found = { known, stems: likely.flatMap(stemsOf) };
    this.translations.set(word, found);
    return found;
  }
}
