/** Which numbers a translation must keep, and in what forms. */
import { withDigits } from '../../text/tokens/digits.ts';
import type { Token } from '../../text/tokens/token.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';

const NUMBER = /(?:^[-−])?\d+(?:[.,:٫٬]\d+)*/g;
const GROUPED = /^[-−]?[1-9]\d{0,2}([.,٬])\d{3}(?:\1\d{3})*(?!\d)/;
/** After these the digits must change: 100万 is 1 million. */
const SCALE = /^ ?[十百千万萬億亿兆만억조]/;

/** The same for 1,000, 1.000, ١٠٠٠ and 1000s, and for 2.5 and 2,5. Undefined for a word without digits. */
export function numberKey(word: string): string | undefined {
  if (!/\p{Nd}/u.test(word)) return undefined;
  return withDigits(word, '0')
    .match(NUMBER)
    ?.map((number) => number.replace(GROUPED, (whole) => whole.replace(/[.,٬]/g, '')))
    .join(' ')
    .replace(/[,٫]/g, '.')
    .replace('−', '-');
}

/** Whether the number in a token may become something else, as 3月 becomes March and 2nd becomes secondo. */
export function mayChange({ text, start, end }: Token, key: string, line: string): boolean {
  if (SCALE.test(line.slice(end, end + 2))) return true;
  return /^\d\d?$/.test(key) && /\p{L}/u.test(line.charAt(start - 1) + text + line.charAt(end));
}

/** The words of a vocabulary by the numbers in them. */
export function indexNumbers(vocabulary: Vocabulary): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (let id = 0; id < vocabulary.size; id++) {
    const key = numberKey(vocabulary.word(id));
    if (key !== undefined) (index.get(key) ?? index.set(key, []).get(key))?.push(id);
  }
  return index;
}
