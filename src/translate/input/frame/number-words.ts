/** Which of the target's words may stand for a number or a sign, and which numbers the source's words license. */
import type { Lexicon } from '../../../align/lexicon.ts';
import { maySpell } from '../../../check/values/number-words.ts';
import { type Notation, NUMERAL, toAsciiDigits, readNumber } from '../../../text/frame/notation.ts';
import { withoutEntities } from '../../../text/frame/verbatim.ts';
import type { TokenStep } from '../../../text/tokens/steps/step.ts';
import { FIRST_WORD, UNKNOWN, Vocabulary } from '../../../text/vocabulary.ts';

const NUMERALS = new RegExp(`(?:^[-−])?${NUMERAL}`, 'gu');
/** A word's translation is at least this likely, both ways. */
const LIKELY = 0.04;
/** "Third" is a rare translation of 3, though 3 is the usual source of "third". */
const POSSIBLE = 0.002;

/** The values in a word: the same for 1,000, ١٠٠٠ and 1000s in English. Undefined for a word without digits. */
export function numberKey(word: string, notation: Notation | undefined): string | undefined {
  if (!/\p{Nd}/u.test(word)) return undefined;
  return withoutEntities(word)
    .match(NUMERALS)
    ?.map((numeral) => readNumber(numeral, notation) ?? toAsciiDigits(numeral))
    .join(' ');
}

export interface NumberContext {
  target: Vocabulary;
  language: string;
  notation: Notation | undefined;
  lexicon: Lexicon;
  /** The target language's reader of number words. */
  readNumbers: TokenStep;
}

export class TargetNumbers {
  private readonly context: NumberContext;
  private index?: Map<string, number[]>;
  private readonly values = new Map<number, string[]>();

  constructor(context: NumberContext) {
    this.context = context;
  }

  /** The target's words that have just these values in digits. */
  withKey(key: string): number[] {
    return (this.index ??= this.indexNumbers()).get(key) ?? [];
  }

  /** The likely translations of a source word that have no digits. */
  wordsFor(word: number): number[] {
    return this.translationsOf(word, POSSIBLE).filter((id) => !/\p{Nd}/u.test(this.context.target.word(id)));
  }

  /** Whether a word of the target can say this number: for 3, "three" and "third". Months are read as dates. */
  maySay(id: number, value: string): boolean {
    const { target, language } = this.context;
    const own = this.valueOf(id);
    if (own !== undefined) return own === value;
    return maySpell(target.word(id), Number(value), language);
  }

  /** The value of a number word of the target. */
  private valueOf(id: number): string | undefined {
    const text = this.context.target.word(id);
    const [{ text: read }] = this.context.readNumbers([{ text, start: 0, end: text.length }], text);
    return /^\p{Nd}+$/u.test(read) ? toAsciiDigits(read) : undefined;
  }

  /** The values that a source word stands for, as `due` and `February` stand for 2. */
  valuesOf(word: number): string[] {
    let values = this.values.get(word);
    if (!values) {
      const { target, notation } = this.context;
      values = this.translationsOf(word, LIKELY).flatMap((id) => {
        const text = target.word(id);
        // The half of "half past" goes with any hour.
        return text.includes(':') ? [] : (this.valueOf(id) ?? numberKey(text, notation) ?? []);
      });
      this.values.set(word, values);
    }
    return values;
  }

  /** The target's words that need no more than one of `values`: the number itself, and the times of that hour. */
  licensedBy(values: readonly string[]): number[] {
    return [...new Set(values)].flatMap((value) => [...this.withKey(value), ...this.withKey(`${value}:`)]);
  }

  private translationsOf(word: number, least: number): number[] {
    const { starts, targets, forward, reverse } = this.context.lexicon.fields;
    const likely: number[] = [];
    for (let entry = starts[word]; word !== UNKNOWN && entry < starts[word + 1]; entry++)
      if (targets[entry] >= FIRST_WORD && forward[entry] >= least && reverse[entry] >= LIKELY)
        likely.push(targets[entry]);
    return likely;
  }

  private indexNumbers(): Map<string, number[]> {
    const { target, notation } = this.context;
    const index = new Map<string, number[]>();
    const add = (key: string, id: number): unknown => index.get(key)?.push(id) ?? index.set(key, [id]);
    for (let id = FIRST_WORD; id < target.size; id++) {
      const key = numberKey(target.word(id), notation);
      if (key !== undefined) add(key, id);
      if (key && /^\d\d?:[03]0$/.test(key)) add(key.slice(0, -2), id);
    }
    return index;
  }
}
