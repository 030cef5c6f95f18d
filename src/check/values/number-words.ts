/** Numbers that are written in words. */
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { arabicNumbers } from '../../text/languages/numbers/arabic.ts';
import { englishNumbers } from '../../text/languages/numbers/english.ts';
import { digitByDigit, valueOfNumerals, withLastUnit } from '../../text/languages/numbers/han-numerals.ts';
import { italianNumbers } from '../../text/languages/numbers/italian.ts';
import type { TokenStep } from '../../text/tokens/steps/step.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { Item } from '../compare.ts';
import { NUMBER_STEMS } from './number-stems.ts';

const READERS: Partial<Record<string, TokenStep>> = {
  ar: arabicNumbers,
  en: englishNumbers,
  it: italianNumbers,
};
/** Writers spell out numbers up to here. In a language whose words are not known, these get the benefit of the doubt. */
const USUALLY_SPELT = 12;

const stems = new Map<string, Map<number, RegExp>>();

function stemsOf(language: string): Map<number, RegExp> {
  const entries = (): [number, RegExp][] =>
    (NUMBER_STEMS[primaryLanguage(language)]?.split('; ') ?? []).map((entry) => {
      const [value, words] = entry.split(' ');
      return [
        Number(value),
        new RegExp(words.replaceAll('<', '(?<!\\p{L})').replaceAll('>', '(?!\\p{L})'), 'iu'),
      ];
    });
  const known = stems.get(language) ?? new Map(entries());
  stems.set(language, known);
  return known;
}

export const knowsNumberWords = (language: string): boolean => stemsOf(language).size > 0;

/** Whether the text has words for all the parts of a whole number: for 323, those of three, hundred and twenty. */
export function maySpell(text: string, value: number, language: string): boolean {
  const known = stemsOf(language);
  if (!Number.isInteger(value) || value < 0) return false;
  if (known.size === 0) return value <= USUALLY_SPELT;
  const has = (part: number): boolean => {
    if (known.get(part)?.test(text)) return true;
    return [10_000, 1000, 100, 10].some((unit) => {
      if (part <= unit || part >= unit * (unit < 100 ? 10 : 1000)) return false;
      const [count, rest] = [Math.floor(part / unit), part % unit];
      const hasRound =
        known.get(count * unit)?.test(text) || (known.get(unit)?.test(text) && (count === 1 || has(count)));
      return hasRound && (rest === 0 || has(rest));
    });
  };
  return has(value);
}

/** Without a segmenter, only a digit with its unit is surely a number. */
function findHanNumerals(text: string, isChinese: boolean): Item[] {
  const runs = text.matchAll(/(?<![\p{Nd}第何数數几幾点])[〇零一二两三四五六七八九十百千万亿億兆]{2,20}/gu);
  return Array.from(runs).flatMap(({ 0: run, index }): Item[] => {
    const range: Range = [index, index + run.length];
    if (/^[一二][〇零一二三四五六七八九]{3}年/.test(text.slice(index, index + 5)) && run.length === 4)
      return [{ key: digitByDigit(run), text: run, range }];
    const whole = isChinese ? withLastUnit(run) : run;
    const isSure =
      /[二两三四五六七八九十][十百千万亿億兆]/.test(whole) && !/[百千万亿][^十百千万亿億兆]$/.test(whole);
    const isBound = /[零一二两三四五六七八九十百千万\p{Nd}]/u.test(text.charAt(index - 1));
    const value = isSure && !isBound ? valueOfNumerals(whole.replaceAll('两', '二')) : NaN;
    return Number.isSafeInteger(value) ? [{ key: String(value), text: run, range }] : [];
  });
}

/** The numbers that words can only mean, in the languages whose number words can be read. */
export function findSpelt(text: string, language: string): Item[] {
  const code = primaryLanguage(language);
  if (code === 'ja' || code === 'zh') return findHanNumerals(text, code === 'zh');
  const read = READERS[code];
  if (!read) return [];
  const tokens = Array.from(text.matchAll(/[\p{L}\p{M}]+|\d+|\S/gu), ({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));
  return read(tokens, text)
    .filter((token) => /^\d+$/.test(token.text) && !/\d/.test(text[token.start]))
    .map(({ text: key, start, end }) => ({ key, text: text.slice(start, end), range: [start, end] }));
}
