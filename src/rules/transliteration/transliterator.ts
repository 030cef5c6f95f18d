/** Spells words in the target's script, by an n-gram model of units (Li et al. 2004). */
import { toSequences } from '../../base/sequences.ts';
import { estimateKneserNey } from '../../lm/kneser-ney.ts';
import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import { FIRST_WORD, SENTENCE_END } from '../../text/vocabulary.ts';
import { letterShares, mineTransliterations, type Unit, type WordPair } from './mine.ts';

export interface TransliteratorFields extends Partial<NgramModelFields> {
  /** From `FIRST_WORD` on. Empty, and with no n-grams, if the corpus has no transliterations. */
  units: Unit[];
  /** Most of the corpus's have a capital. */
  capitalizes: boolean;
}

const LONGEST_WORD = 24;
const WORD = new RegExp(`^[\\p{L}\\p{M}]{2,${LONGEST_WORD}}$`, 'u');
/** A letter that has this share of the target's is in its script. */
const NATIVE_SHARE = 0.002;
const MOST_PAIRS = 50_000;
const BEAM = 20;
/** What a spelling gains, in log probability, if the target side has the word, and for each letter. */
const KNOWN_BONUS = 6;
const LETTER_BONUS = 0.5;

/** `linked` are different pairs of words that are linked to each other alone. */
export function learnTransliterator(linked: readonly WordPair[], order: number): TransliteratorFields {
  const words = linked.filter((pair) => pair.every((word) => WORD.test(word)));
  const native = letterShares(words.map(([, target]) => target.toLowerCase()));
  const pairs = words
    .filter(([source]) =>
      Array.from(source.toLowerCase()).every((letter) => (native.get(letter) ?? 0) < NATIVE_SHARE),
    )
    .slice(0, MOST_PAIRS);
  const mined = mineTransliterations(
    pairs.map(([source, target]) => [source.toLowerCase(), target.toLowerCase()]),
  );
  const units: Unit[] = [];
  const ids = new Map<string, number>();
  const idOf = (unit: Unit): number => {
    if (!ids.has(unit.join(''))) ids.set(unit.join(''), FIRST_WORD + units.push(unit) - 1);
    return ids.get(unit.join('')) as number;
  };
  const spelt = mined.flatMap((series) => (series ? [series.map(idOf)] : []));
  const capitals = pairs.filter(([, target], pair) => mined[pair] && /^\p{Lu}/u.test(target)).length;
  const model = spelt.length > 0 ? estimateKneserNey(toSequences(spelt), order).model : undefined;
  return { ...model, units, capitalizes: 2 * capitals > spelt.length };
}

export class Transliterator {
  private readonly model: NgramModel | undefined;
  private readonly capitalizes: boolean;
  private readonly spellings = new Map<string, { id: number; spelling: string }[]>();

  constructor(fields: TransliteratorFields) {
    this.model = fields.units.length > 0 ? new NgramModel(fields as NgramModelFields) : undefined;
    this.capitalizes = fields.capitalizes;
    fields.units.forEach(([letter, spelling], at) => {
      this.spellings.set(letter, [...(this.spellings.get(letter) ?? []), { id: FIRST_WORD + at, spelling }]);
    });
  }

  /** Nothing for a word with a letter that the model cannot spell, as are all those of the target's script. */
  transliterate(word: string, isKnown: (word: string) => boolean): string | undefined {
    const { model } = this;
    if (!model || !WORD.test(word)) return undefined;
    let beam = [{ text: '', score: 0, state: model.startState }];
    for (const letter of word.toLowerCase()) {
      beam = beam
        .flatMap(({ text, score, state }) =>
          (this.spellings.get(letter) ?? []).map(({ id, spelling }) => ({
            text: text + spelling,
            score: score + model.score(state, id) + LETTER_BONUS * spelling.length,
            state: model.state,
          })),
        )
        .sort((a, b) => b.score - a.score)
        .slice(0, BEAM);
    }
    const finished = beam
      .filter(({ text }) => text !== '')
      .map(({ text, score, state }) => {
        const cased = this.capitalizes ? text.replace(/^./u, (first) => first.toUpperCase()) : text;
        return {
          cased,
          score: score + model.score(state, SENTENCE_END) + (isKnown(cased) ? KNOWN_BONUS : 0),
        };
      });
    return finished.sort((a, b) => b.score - a.score).at(0)?.cased;
  }
}
