/** Tries each way of guessing on the corpus's rare words, as if training had not seen them. */
import { alignerSchema } from '../../align/settings.ts';
import { sum } from '../../base/lists.ts';
import { holdsStem, Partners, stemsOf } from '../../check/meaning/partners.ts';
import type { Bilingual, SenseWord } from '../../check/meaning/words.ts';
import { type GuessRecord, type Way, waysOfCut } from '../../text/segmenters/guess-ways.ts';
import { affixOf } from '../../text/segmenters/segmenter.ts';
import type { Token } from '../../text/tokens/token.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { InputReader } from '../input/reader.ts';

/** A word is rare if the pairs hold it no more often. */
const RARE = 3;
/** A way that was tried less often is judged with the other such ways of its kind. */
const LEAST_TRIES = 2;
/** A way starts with this many imagined tries, which go as those of its kind do. */
const PRIOR_TRIES = 6;
/** How many of a word's own sentences show how often the test passes it. */
const CONTROLS = 12;
const SHORTEST_FORM = 3;
const { smoothing: SMOOTHING } = alignerSchema.parse({});

export interface ReadPair {
  /** Before they are cut. */
  words: readonly Token[];
  source: readonly SenseWord[];
  target: readonly SenseWord[];
}

interface Try {
  way: Way;
  isRight: boolean;
  /** The chance that the test would have passed a right guess. */
  ceiling: number;
}

/** Each rare word, with the translation of a sentence that holds it. */
function rareWords(pairs: readonly ReadPair[]): { word: Token; target: ReadPair['target'] }[] {
  const found = new Map<string, { word: Token; target: ReadPair['target']; count: number }>();
  for (const { words, target } of pairs) {
    for (const word of words) {
      const earlier = found.get(word.text);
      if (earlier) earlier.count++;
      else found.set(word.text, { word, target, count: 1 });
    }
  }
  return [...found.values()].filter(({ word, count }) => count <= RARE && /^[\p{Ll}\p{Lo}]/u.test(word.text));
}

/** A guess that gives "eats" for "eat" has the sense right. */
function areForms(one: SenseWord, other: SenseWord): boolean {
  const [short, long] = one.letters.length < other.letters.length ? [one, other] : [other, one];
  const extendsIt = short.letters.length >= SHORTEST_FORM && long.letters.startsWith(short.letters);
  return extendsIt || stemsOf(short).some((stem) => holdsStem(long, stem));
}

class Examiner {
  private readonly bilingual: Bilingual;
  private readonly partners: Partners;
  /** By source word, the targets of some pairs that hold it. */
  private readonly controls = new Map<number, ReadPair['target'][]>();
  private readonly ceilings = new Map<number, number>();

  constructor(bilingual: Bilingual, pairs: readonly ReadPair[]) {
    this.bilingual = bilingual;
    this.partners = new Partners(bilingual.lexicon, bilingual.words.target);
    for (const { source, target } of pairs) {
      for (const { id } of source) {
        const own = this.controls.get(id) ?? [];
        if (own.length < CONTROLS) this.controls.set(id, [...own, target]);
      }
    }
  }

  /** How often `isTranslated` holds where the word really stands. 0 if too little is known of the word. */
  ceilingOf(id: number): number {
    let ceiling = this.ceilings.get(id);
    if (ceiling === undefined) {
      const targets = id === UNKNOWN ? [] : (this.controls.get(id) ?? []);
      const passed = targets.filter((target) => this.isTranslated(id, target, { isHere: true }));
      this.ceilings.set(id, (ceiling = passed.length === 0 ? 0 : passed.length / targets.length));
    }
    return ceiling;
  }

  /** Whether `target` has a translation of the word. If the word `isHere`, one learnt from this pair alone does not count. */
  isTranslated(
    id: number,
    target: readonly SenseWord[],
    { isHere, exactly }: { isHere: boolean; exactly?: boolean },
  ): boolean {
    const { words } = this.bilingual;
    return [...this.partners.translationsOf(words.source.ofId(id)).known].some(([other, { forward }]) => {
      if (target.some((word) => word.id === other)) return !isHere || forward * this.linksOf(id) > 1.5;
      return !exactly && target.some((word) => areForms(word, words.target.ofId(other)));
    });
  }

  /** A lexicon's floor for a word falls with the word's links, imagined ones included. */
  private linksOf(id: number): number {
    const { forwardFloors } = this.bilingual.lexicon;
    return id < forwardFloors.length ? (SMOOTHING * forwardFloors[UNKNOWN]) / forwardFloors[id] : 0;
  }
}

function groupBy(tries: readonly Try[], keyOf: (way: Way) => string): Map<string, Try[]> {
  const groups = new Map<string, Try[]>();
  for (const one of tries) {
    const key = keyOf(one.way);
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(one);
  }
  return groups;
}

function shareRight(tries: readonly Try[], prior: number, priorTries: number): number {
  const right = tries.filter(({ isRight }) => isRight).length;
  return (right + prior * priorTries) / (sum(tries.map(({ ceiling }) => ceiling)) + priorTries);
}

function recordOf(tries: readonly Try[]): GuessRecord {
  const record: GuessRecord = {};
  for (const [kind, ofKind] of groupBy(tries, (way) => way.kind)) {
    const { standsAlone } = ofKind[0].way;
    const byName = [...groupBy(ofKind, (way) => way.name)];
    const common = byName.filter(([, own]) => own.length >= LEAST_TRIES);
    const odd = byName.flatMap(([, own]) => (own.length >= LEAST_TRIES ? [] : own));
    const usual = standsAlone
      ? 0
      : shareRight(
          common.flatMap(([, own]) => own),
          0,
          1,
        );
    if (!standsAlone) record[kind] = shareRight(odd, 0, 1);
    for (const [name, own] of common) record[name] = shareRight(own, usual, PRIOR_TRIES);
  }
  return record;
}

/**
 * A guess is right if the pair's target translates the word that was guessed. A target may use a synonym that
 * the lexicon lacks, so each share is taken of what the guessed words reach in their own sentences.
 */
export function measureGuesses(
  pairs: readonly ReadPair[],
  reader: InputReader,
  bilingual: Bilingual,
): GuessRecord {
  const examiner = new Examiner(bilingual, pairs);
  const tries: Try[] = [];
  for (const { word, target } of rareWords(pairs)) {
    const pieces = reader.split([word]);
    const stems = pieces.filter(({ text }) => !affixOf(text)).map(({ text }) => reader.vocabulary.id(text));
    const attempt = (ids: number[], ways: Way[]): void => {
      const ceiling = ids.reduce((all, id) => all * examiner.ceilingOf(id), 1);
      if (ceiling === 0) return;
      // "Invalid" holds "valid", and does not show that the prefix can be left aside.
      const exactly = ways.some(({ kind }) => kind === 'prefix');
      const isRight = ids.every((id) =>
        examiner.isTranslated(id, target, { isHere: stems.includes(id), exactly }),
      );
      for (const way of ways) tries.push({ way, isRight, ceiling });
    };
    if (pieces.length > 1 && reader.cutsBlindly) attempt(stems, waysOfCut(pieces));
    // Similar words are sought for what a segmenter leaves.
    for (const { text } of reader.cutsBlindly ? [word] : pieces) {
      for (const { id, way } of reader.guesser.relativesOf(text)) attempt([id], [way]);
    }
  }
  return recordOf(tries);
}
