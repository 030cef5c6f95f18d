/** Which words of a target can stand for which of a source. */
import type { LexiconFields } from '../../align/lexicon.ts';
import { lettersIn } from '../../text/segmenters/word-shape.ts';
import { FIRST_WORD } from '../../text/vocabulary.ts';
import { hasLetters, type SenseWord, type SenseWords } from './words.ts';

/** The least probability, in either direction, of a pair of words that translate each other. */
const LEAST_LINK = 0.04;
/** A translation this likely is also sought inside other words. */
const LIKELY = 0.05;
/** So many of the commonest target words are linked by chance to any rare word. They need one of these. */
const COMMONEST = { count: 40, leastReverse: 0.01, orForward: 0.5 };
/** A claim this strong puts out those that are so many times weaker. */
const STRONG_CLAIM = { least: 0.3, ratio: 8 };
/** What another form of a word, or a compound, keeps of it: this share of its characters, and so many letters. */
const STEM_SHARE = 0.7;
const SHORTEST_STEM = 4;

interface Translations {
  /** By target id. */
  known: Map<number, { forward: number; reverse: number }>;
  /** Those of its likely translations, and of the word itself. */
  stems: Stem[];
}

/** A stretch of a word, and where in another word it may first stand. */
interface Stem {
  word: SenseWord;
  letters: string;
  from: number;
}

/** A word that merely lacks the beginning of another may be its opposite: gültig, ungültig. */
export function stemsOf(word: SenseWord): Stem[] {
  const { letters } = word;
  let length = Math.ceil(STEM_SHARE * letters.length);
  while (length <= letters.length && lettersIn(letters.slice(0, length)) < SHORTEST_STEM) length++;
  return Array.from({ length: letters.length - length + 1 }, (_, at) => ({
    word,
    letters: letters.slice(at, at + length),
    from: Math.min(at, 1),
  }));
}

/** Whether a word may be another form of one with this stem, or a compound that holds it. */
export const holdsStem = (word: SenseWord, { letters, from }: Stem): boolean =>
  word.letters.includes(letters, from);

/** A source word that a target word can translate. */
export interface Claim {
  place: number;
  /** P(source | target), unless the spelling shows it: a compound translates several words at once. */
  strength?: number;
}

/** The places of the claims that stand. A rare word is often linked to what translates its neighbour. */
export function settle(claims: readonly Claim[]): number[] {
  if (claims.length < 2) return claims.map(({ place }) => place);
  const strongest = claims.reduce((most, { strength = 0 }) => Math.max(most, strength), 0);
  const least = strongest >= STRONG_CLAIM.least ? strongest / STRONG_CLAIM.ratio : 0;
  return claims.filter(({ strength = 1 }) => strength >= least).map(({ place }) => place);
}

export class Partners {
  private readonly lexicon: LexiconFields;
  private readonly targetWords: SenseWords;
  /** A word's floor in the lexicon falls as its links grow. */
  private readonly commonFloor: number;
  private readonly translations = new WeakMap<SenseWord, Translations>();

  constructor(lexicon: LexiconFields, targetWords: SenseWords) {
    this.lexicon = lexicon;
    this.targetWords = targetWords;
    const floors = lexicon.reverseFloors.toSorted();
    this.commonFloor = floors.length > COMMONEST.count ? floors[COMMONEST.count] : 0;
  }

  /** The source's words that `target` can translate. */
  among(source: readonly SenseWord[], target: SenseWord): Claim[] {
    const claims: Claim[] = [];
    for (let place = 0; place < source.length && target.letters; place++) {
      const { known, stems } = this.translationsOf(source[place]);
      const strength = known.get(target.id)?.reverse;
      const isSpelt =
        target.letters === source[place].letters ||
        stems.some((stem) => stem.word !== target && holdsStem(target, stem));
      if (isSpelt) claims.push({ place });
      else if (strength !== undefined) claims.push({ place, strength });
    }
    return claims;
  }

  translationsOf(word: SenseWord): Translations {
    let found = this.translations.get(word);
    if (found) return found;
    const { starts, targets, forward, reverse, reverseFloors } = this.lexicon;
    const known: Translations['known'] = new Map();
    const likely = [word];
    for (let entry = starts[word.id]; entry < starts[word.id + 1]; entry++) {
      if (targets[entry] < FIRST_WORD || Math.max(forward[entry], reverse[entry]) < LEAST_LINK) continue;
      const isCommon = reverseFloors[targets[entry]] < this.commonFloor;
      if (isCommon && reverse[entry] < COMMONEST.leastReverse && forward[entry] < COMMONEST.orForward)
        continue;
      const target = this.targetWords.ofId(targets[entry]);
      if (hasLetters(word) && !/[\p{L}\p{N}]/u.test(target.letters)) continue;
      known.set(target.id, { forward: forward[entry], reverse: reverse[entry] });
      if (forward[entry] >= LIKELY) likely.push(target);
    }
    found = { known, stems: likely.flatMap(stemsOf) };
    this.translations.set(word, found);
    return found;
  }
}
