/** What a translation has lost of its source, and what it has brought in. */
import { unnest } from '../../base/packed.ts';
import type { Bilingual, MeaningFields } from './learn.ts';
import { Negation } from './negation.ts';
import { Partners } from './partners.ts';
import { Usage, type UsageFields } from './usage.ts';
import { type BySide, bySide, hasLetters, OTHER_SIDE, type SenseWord, type SideName } from './words.ts';

/** A word that is this likely to give another has that as a usual translation. */
const USUAL = 0.2;

/** A word that the other side has nothing to show for. */
export interface LoneWord {
  /** In the sentence that was compared. */
  place: number;
  /** About how often that is so in good translations. */
  slack: number;
  isName: boolean;
}

export interface Differences {
  lone: BySide<LoneWord[]>;
  /** A negation that only one side has. */
  negation?: { side: SideName; place: number };
}

/** Compares a target with the source, or with the sentence that its words at the places in `path` make. */
export type Comparer = (target: readonly SenseWord[], path?: readonly number[]) => Differences;

type Pair = BySide<readonly SenseWord[]>;

export class Meaning {
  readonly words: Bilingual['words'];
  readonly lengthRatio: number;
  readonly usage: BySide<Usage>;
  private readonly names: Uint8Array;
  private readonly partners: Partners;
  private readonly negation: BySide<Negation>;
  private readonly isOpaque: (prefix: SenseWord) => boolean;

  /** An opaque prefix makes a word that its stem does not translate: the in of invalido. */
  constructor(
    fields: MeaningFields,
    { lexicon, words }: Bilingual,
    isOpaque: (prefix: SenseWord) => boolean,
  ) {
    this.words = words;
    this.lengthRatio = fields.lengthRatio;
    this.names = fields.names;
    this.usage = bySide((side) => new Usage(unnest<UsageFields>(fields[`${side}Usage`])));
    this.partners = new Partners(lexicon, words.target);
    this.negation = bySide((side) => new Negation(fields.negation[side]));
    this.isOpaque = isOpaque;
  }

  /** Each target word is looked up once, however many translations are compared. */
  comparerFor(words: readonly SenseWord[]): Comparer {
    const found = new Map<SenseWord, number[]>();
    const partnersOf = (word: SenseWord): number[] => {
      let places = found.get(word);
      if (!places) found.set(word, (places = this.partners.among(words, word)));
      return places;
    };
    return (target, path = words.map((_, place) => place)) => {
      const pair = { source: path.map((place) => words[place]), target };
      const partners = target.map(partnersOf);
      const isAlone = {
        source: path.map((place) => !partners.some((places) => places.includes(place))),
        target: partners.map((places) => !places.some((place) => path.includes(place))),
      };
      const lone = bySide((side) => {
        const list: LoneWord[] = [];
        pair[side].forEach((word, place) => {
          if (!isAlone[side][place] || !hasLetters(word)) return;
          const isName = side === 'target' && this.names[word.id] === 1;
          list.push({ place, slack: this.slackOf(side, pair, place), isName });
        });
        return list;
      });
      return { lone, negation: this.loneNegation('source', pair) ?? this.loneNegation('target', pair) };
    };
  }

  private slackOf(side: SideName, pair: Pair, place: number): number {
    const [before, word, after] = [pair[side][place - 1], pair[side][place], pair[side].at(place + 1)];
    if (word.affix === 'prefix' && after && this.isOpaque(word))
      return pair.target.some((other) => this.isUsual(after, other)) ? 0 : 1;
    if (word.affix || (place > 0 && before.affix === 'prefix' && this.isOpaque(before))) return 1;
    return this.usage[side].slackAt(pair[side], place);
  }

  private isUsual(source: SenseWord, target: SenseWord): boolean {
    return (this.partners.translationsOf(source).known.get(target.id) ?? 0) >= USUAL;
  }

  private loneNegation(side: SideName, pair: Pair): Differences['negation'] {
    const otherSide = OTHER_SIDE[side];
    const [own, other] = [this.negation[side], this.negation[otherSide]];
    const place = pair[side].findIndex((word) => own.is('sure', word));
    if (place < 0 || other.has('sure', pair[otherSide]) || own.has('idioms', pair[side])) return undefined;
    // "Fehlgeschlagen" can stand for a negation, unless it stands for "failed".
    const isTaken = (word: SenseWord): boolean =>
      pair[side].some(
        (mate) =>
          own.is('possible', mate) &&
          (side === 'source' ? this.isUsual(mate, word) : this.isUsual(word, mate)),
      );
    const isExcused = pair[otherSide].some((word) => other.is('possible', word) && !isTaken(word));
    return isExcused ? undefined : { side, place };
  }
}
