/** What a translation has lost of its source, and what it has brought in. */
import { range } from '../../base/lists.ts';
import { unnest } from '../../base/packed.ts';
import type { MeaningFields } from './learn.ts';
import { Negation } from './negation.ts';
import { type Claim, Partners, settle } from './partners.ts';
import { Usage, type UsageFields } from './usage.ts';
import {
  type Bilingual,
  type BySide,
  bySide,
  hasLetters,
  OTHER_SIDE,
  type SenseWord,
  type SideName,
} from './words.ts';

/** A word that is this likely to give another has that as a usual translation. */
const USUAL = 0.2;
/** A word with less slack than this is a content word. */
export const CONTENT_SLACK = 0.1;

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
  /** For each of the source's words, how many of the target's can translate it. */
  matches: Int32Array;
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
  private readonly isOpaque: (affix: SenseWord) => boolean;

  /** An opaque affix makes a word that its stem does not translate: the in of invalido. */
  constructor(fields: MeaningFields, { lexicon, words }: Bilingual, isOpaque: (affix: SenseWord) => boolean) {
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
    const found = new Map<SenseWord, Claim[]>();
    const claimsOf = (word: SenseWord): Claim[] => {
      let claims = found.get(word);
      if (!claims) found.set(word, (claims = this.partners.among(words, word)));
      return claims;
    };
    return (target, path = words.map((_, place) => place)) => {
      const pair = { source: path.map((place) => words[place]), target };
      const matches = new Int32Array(words.length);
      const lone: Differences['lone'] = { source: [], target: [] };
      const note = (side: SideName, place: number): void => {
        const word = pair[side][place];
        const isName = side === 'target' && this.names[word.id] === 1;
        if (hasLetters(word)) lone[side].push({ place, slack: this.slackOf(side, pair, place), isName });
      };
      const isWhole = path.length === words.length;
      for (let at = 0; at < target.length; at++) {
        const claims = claimsOf(target[at]);
        const places = settle(isWhole ? claims : claims.filter(({ place }) => path.includes(place)));
        for (const place of places) matches[place]++;
        if (places.length === 0) note('target', at);
      }
      for (let at = 0; at < path.length; at++) if (matches[path[at]] === 0) note('source', at);
      const negation = this.loneNegation('source', pair) ?? this.loneNegation('target', pair);
      return { lone, matches, negation };
    };
  }

  /** Whether this source word is nearly always translated. */
  isContent(id: number): boolean {
    return this.usage.source.slackAt([this.words.source.ofId(id)], 0) < CONTENT_SLACK;
  }

  /** The places of the words that surely negate. */
  negationsIn(side: SideName, ids: ArrayLike<number>): number[] {
    return range(ids.length).filter((at) => this.negation[side].is('sure', this.words[side].ofId(ids[at])));
  }

  /** Whether a translation has a negation that no word of its source is known to give. */
  addsNegation(ids: BySide<ArrayLike<number>>): boolean {
    const pair = bySide((side) => Array.from(ids[side], (id) => this.words[side].ofId(id)));
    return this.loneNegation('target', pair) !== undefined;
  }

  private slackOf(side: SideName, pair: Pair, place: number): number {
    const [before, word, after] = [pair[side][place - 1], pair[side][place], pair[side].at(place + 1)];
    if (word.affix === 'prefix' && after && this.isOpaque(word))
      return pair.target.some((other) => this.isUsual(after, other)) ? 0 : 1;
    if (word.affix || (place > 0 && before.affix === 'prefix' && this.isOpaque(before))) return 1;
    return this.usage[side].slackAt(pair[side], place);
  }

  /** Before a suffix that was cut off blindly, a stem may be no word at all: not+es. */
  private isCutShort(next: SenseWord | undefined): boolean {
    return next?.affix === 'suffix' && this.isOpaque(next);
  }

  private isUsual(source: SenseWord, target: SenseWord): boolean {
    return (this.partners.translationsOf(source).known.get(target.id)?.forward ?? 0) >= USUAL;
  }

  private loneNegation(side: SideName, pair: Pair): Differences['negation'] {
    const otherSide = OTHER_SIDE[side];
    const [own, other] = [this.negation[side], this.negation[otherSide]];
    const place = pair[side].findIndex(
      (word, at) => own.is('sure', word) && !this.isCutShort(pair[side].at(at + 1)),
    );
    if (place < 0 || other.has('sure', pair[otherSide]) || own.has('idioms', pair[side])) return undefined;
    // "Fehlgeschlagen" can stand for a negation, unless it stands for "failed".
    const isTaken = (word: SenseWord): boolean =>
      side === 'source' && pair.source.some((mate) => !own.is('sure', mate) && this.isUsual(mate, word));
    const isExcused = pair[otherSide].some((word) => other.is('possible', word) && !isTaken(word));
    return isExcused ? undefined : { side, place };
  }
}
