/** Kanji numerals. The segmenter keeps whole the words that merely hold one, such as 一緒 and 九州. */
import type { TokenStep } from '../../tokens/steps/step.ts';
import type { Token } from '../../tokens/token.ts';
import { digitByDigit, valueOfNumerals } from './han-numerals.ts';

const NUMERALS = /^[〇一二三四五六七八九十百千万億兆]+$/;
/** Beside these, a numeral is part of an estimate, a fraction or another number. */
const BOUND_BY_PREVIOUS = /(?:[何数幾\d・.]|分の)$/;
const BOUND_BY_NEXT = /^(?:[何数幾余\d・]|分の|、[一二三四五六七八九])/;
const CONTEXT = 2;

/** Nothing, unless the numerals can only be that number. 二三 is "two or three", and 一 is often "a". */
function toDigits(run: string, before: string, after: string): string | undefined {
  if (run === '一' || BOUND_BY_PREVIOUS.test(before) || BOUND_BY_NEXT.test(after)) return undefined;
  // The first ordinals are words.
  if (/[一二三四五六七八九]、$/.test(before) || (before.endsWith('第') && run.length === 1)) return undefined;
  const isPositional = /^[^〇十百千万億兆][^十百千万億兆]+$/.test(run);
  if (isPositional && (run.includes('〇') || (run.length === 4 && after.startsWith('年'))))
    return digitByDigit(run);
  const value = valueOfNumerals(run);
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

export const japaneseNumbers: TokenStep = (tokens, line) => {
  const read: Token[] = [];
  for (let first = 0, next = 1; first < tokens.length; first = next++) {
    if (!NUMERALS.test(tokens[first].text)) {
      read.push(tokens[first]);
      continue;
    }
    while (tokens.at(next)?.start === tokens[next - 1].end && NUMERALS.test(tokens[next].text)) next++;
    const run = tokens.slice(first, next);
    const [{ start }, { end }] = [run[0], run[run.length - 1]];
    const [before, after] = [line.slice(Math.max(0, start - CONTEXT), start), line.slice(end, end + CONTEXT)];
    const text = toDigits(
      run.map((token) => token.text).join(''),
      before.normalize('NFKC'),
      after.normalize('NFKC'),
    );
    if (text) read.push({ text, start, end });
    else for (const token of run) read.push(token);
  }
  return read;
};
