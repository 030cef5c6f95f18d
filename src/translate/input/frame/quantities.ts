/** Numbers in a sentence: those with scale words, those spelt out, dates, and their notation. */
import type { SourceToken } from '../../../memory/glossary.ts';
import { findEraYears } from '../../../text/frame/era-years.ts';
import { findFigures } from '../../../text/frame/figures.ts';
import {
  groupsBySpaces,
  type Notation,
  NUMERAL,
  readNumber,
  writeNumber,
} from '../../../text/frame/notation.ts';
import { Scales } from '../../../text/frame/scales.ts';
import { WrittenDates } from '../../../text/frame/written-dates.ts';
import { MEASURE } from '../../../text/languages/numbers/chinese.ts';
import type { TokenStep } from '../../../text/tokens/steps/step.ts';
import { surfaceOf, type Token } from '../../../text/tokens/token.ts';
import { replaceRun, rewriteValues } from './rewrite-values.ts';
import { isQuantity, isUnit, SIGN } from './units.ts';

/** After these, as after a name, 2.5 is no decimal. */
const NUMBERED =
  /^(?:v|ver\.?|versi\p{L}*|release|chapter|section|clause|article|fig(?:ure|\.)|table|step|§|バージョン|版本)$|\p{Lu}/u;
/** What may share a token with a date's last sign or with a scale word: 月末, 万元, and Korean's particles. */
const AFTER_DATE = /^[末底初中\p{sc=Hangul}]/u;
const AFTER_SCALE = new RegExp(
  String.raw`${MEASURE.source}|^(?:[多余户股亩港引増減]|平方|公顷|\p{sc=Hangul})`,
  'u',
);
const NUMERALS = new RegExp(NUMERAL, 'gu');

export interface QuantityContext {
  from: string;
  to: string;
  notation: { source?: Notation; target?: Notation };
  /** The source language's reader of number words. */
  readNumbers: TokenStep;
  /** Whether some rule has just these words as its source side. */
  hasRule(words: readonly Token[]): boolean;
}

export class Quantities {
  private readonly context: QuantityContext;
  private dates?: [source: WrittenDates, target: WrittenDates];
  private scales?: [source: Scales, target: Scales];

  constructor(context: QuantityContext) {
    this.context = context;
  }

  /** The tokens with each quantity as one, and its `spelling` in the target's notation. */
  read(words: readonly Token[], line: string): SourceToken[] {
    const tokens: SourceToken[] = words.map((word) => ({ ...word }));
    this.readSpelt(tokens, line);
    this.readFigures(tokens, line);
    if (!tokens.some(({ text }) => /[\p{Nd}年月]/u.test(text))) return tokens;
    this.readDates(tokens, line);
    this.readEraYears(tokens, line);
    this.readScaled(tokens, line);
    let lastVersion = -Infinity;
    tokens.forEach((token, at) => {
      if (!isQuantity(token) || token.spelling !== undefined) return;
      if (this.isVersion(tokens, at, at - lastVersion <= 2)) lastVersion = at;
      else this.convert(token, line);
    });
    return tokens;
  }

  /** Word for word, number words change their value, so those that no rule has become digits. The rest license theirs. */
  private readSpelt(tokens: SourceToken[], line: string): void {
    const read = this.context.readNumbers(tokens, line);
    if (read === tokens) return;
    const words = new Set<Token>(tokens);
    read.forEach((number, at) => {
      if (words.has(number) || !/^\d+$/.test(number.text)) return;
      const run = tokens.filter(({ start, end }) => start < number.end && end > number.start);
      for (const word of run) word.spells = number.text;
      if (this.context.hasRule(run)) return;
      // It may share a token with an Arabic clitic, or a Chinese measure word.
      replaceRun(tokens, [
        ...(run[0].start < number.start ? [read[at - 1]] : []),
        { ...number, spelling: this.write(number.text, number.text.length > 4) },
        ...(run[run.length - 1].end > number.end ? [read[at + 1]] : []),
      ]);
    });
  }

  private readFigures(tokens: Token[], line: string): void {
    rewriteValues(tokens, line, AFTER_SCALE, (text) =>
      findFigures(text, this.context.from).map(({ digits, ...figure }) => ({
        ...figure,
        spelling: digits.replaceAll('.', this.context.notation.target?.decimal ?? '.'),
        value: digits.includes(':') ? undefined : digits.includes('/') ? 'fraction' : 'amount',
      })),
    );
  }

  private readScaled(tokens: Token[], line: string): void {
    const { from, to, notation } = this.context;
    const [source, target] = (this.scales ??= [
      new Scales(from, notation.source),
      new Scales(to, notation.target),
    ]);
    rewriteValues(tokens, line, AFTER_SCALE, (text) =>
      source.find(text).flatMap((number) => target.write(number).map((one) => ({ ...one, value: 'amount' }))),
    );
  }

  private readDates(tokens: Token[], line: string): void {
    const { from, to } = this.context;
    const [source, target] = (this.dates ??= [new WrittenDates(from), new WrittenDates(to)]);
    rewriteValues(tokens, line, AFTER_DATE, (text) =>
      source.find(text).map((date) => ({ range: date.range, spelling: target.write(date), value: 'date' })),
    );
  }

  /** Those that are no part of a date are searched as any other year is. */
  private readEraYears(tokens: Token[], line: string): void {
    const offset = tokens[0].start;
    const found = findEraYears(line.slice(offset, tokens[tokens.length - 1].end), this.context.from);
    for (const { range, year, sign } of found) {
      const [start, end] = range.map((at) => offset + at);
      const cut = end - sign.length;
      replaceRun(tokens, [
        { text: `${year}`, spelling: `${year}`, start, end: cut },
        { text: sign, start: cut, end },
      ]);
    }
  }

  /** Numbers with a point name versions and sections in every notation, and so do their neighbours: Sections 4.2 and 4.3. */
  private isVersion(tokens: readonly Token[], at: number, followsOne: boolean): boolean {
    if (
      !tokens[at].text.includes('.') ||
      this.context.notation.source?.decimal === ',' ||
      /,\d{3}/.test(tokens[at].text)
    )
      return false;
    const next = tokens.at(at + 1)?.text ?? '';
    if (isUnit(next) || SIGN.test(tokens[at - 1]?.text ?? '')) return false;
    return followsOne || (at === 0 ? /^\p{Lu}/u.test(next) : NUMBERED.test(tokens[at - 1].text));
  }

  /** What does not fit the source's notation is copied. So are groups with plain spaces, which may be several numbers. */
  private convert(token: Token, line: string): void {
    const { source } = this.context.notation;
    const surface = surfaceOf(token, line);
    const rewrite = (numeral: string): string => {
      const value = /^\p{Nd}+$/u.test(numeral) ? undefined : readNumber(numeral, source);
      const isGrouped = numeral.replace(/\p{Nd}/gu, '').length > Number(value?.includes('.'));
      return (value && this.write(value, isGrouped)) ?? numeral;
    };
    const isOneNumber = token.value === 'amount';
    if (isOneNumber && !groupsBySpaces(source) && !/[.,]/.test(surface)) return;
    const converted = isOneNumber ? rewrite(surface) : surface.replace(NUMERALS, rewrite);
    if (converted !== surface) token.spelling = converted;
  }

  private write(value: string, isGrouped: boolean): string | undefined {
    const { target } = this.context.notation;
    return target
      ? writeNumber(value, target, isGrouped)
      : /^\d+$/.test(value) && !isGrouped
        ? value
        : undefined;
  }
}
