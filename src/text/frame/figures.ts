/** What Chinese and Japanese say in several words and others in one figure. Word for word, 3分の2 is "three of two". */
import { primaryLanguage } from '../languages/language-code.ts';
import { digitByDigit, valueOfNumerals } from '../languages/numbers/han-numerals.ts';
import type { Range } from '../tokens/token.ts';
import { readNumber, scaled } from './notation.ts';
import { SPAN_MARK } from './spans.ts';

export interface Figure {
  range: Range;
  /** With a decimal point: `2/3`, `3.5%`, `7:30`. */
  digits: string;
  /** The counter that stands inside it, and stays a word: the 年 of 2年半. */
  counter?: string;
}

type Parts = Partial<Record<string, string>>;

const HAN = '[零〇一二两兩三四五六七八九十百千]';
const number = (name: string): string =>
  String.raw`(?<${name}>\p{Nd}{1,9}(?:[.．]\p{Nd}{1,9})?|${HAN}{1,9}(?:[点點]${HAN}{1,9})?)`;
const count = (name: string): string => String.raw`(?<${name}>\p{Nd}{1,2}|${HAN}{1,3})`;

function valueOf(text = ''): number {
  if (/^\p{Nd}/u.test(text)) return Number(readNumber(text, { decimal: '.', group: ',' }));
  const [whole, decimals = ''] = text
    .replace(/[两兩]/g, '二')
    .replaceAll('〇', '零')
    .split(/[点點]/);
  return Number(`${valueOfNumerals(whole)}.${digitByDigit(decimals)}`);
}

function fraction({ whole, part }: Parts): string | undefined {
  const [below, above] = [whole, part].map(valueOf);
  if (whole === '百') return `${above}%`;
  return above < below ? `${above}/${below}` : undefined;
}

function tenths({ first, last, hundredths }: Parts): string | undefined {
  const ends = [first, last].flatMap((end) => (end ? Number(scaled(String(valueOf(end)), 1)) : []));
  ends[ends.length - 1] += hundredths === '半' ? 5 : valueOf(hundredths);
  return ends.every((end, at) => end <= 100 && end > (ends[at - 1] ?? 0)) ? `${ends.join('–')}%` : undefined;
}

function time({ hour, minute, quarters, half, second }: Parts): string | undefined {
  const minutes = half ? 30 : quarters ? 15 * valueOf(quarters) : valueOf(minute);
  const rest = second ? [minutes, valueOf(second)] : [minutes];
  return valueOf(hour) <= 24 && rest.every((part) => part < 60)
    ? [valueOf(hour), ...rest.map((part) => String(part).padStart(2, '0'))].join(':')
    : undefined;
}

const share = (word: string): string =>
  `(?:${count('first')}(?:${SPAN_MARK}|、|から))?${number('last')}${word}`;
const clock = (word: string): string =>
  `${count('hour')} ?${word} ?(?:(?<half>半)(?![点點])|(?<quarters>[一三])刻|${count('minute')} ?分(?![之の] ?[\\p{Nd}一二三])[钟鐘]?(?:${count('second')}秒)?)`;
const decimal = (mark: string, units: string): string =>
  `(?<whole>${HAN}{1,9})${mark}(?<part>[零〇一二三四五六七八九]{1,9})(?=${units})`;
const halves = (counters: string): string => `${count('whole')} ?(?<counter>${counters})半`;

/** The pattern in Chinese and in Japanese, and what writes its digits. */
const KINDS: [zh: string, ja: string, write: (parts: Parts) => string | undefined][] = [
  [`${number('whole')} ?分之 ?${number('part')}`, `${number('whole')}分の${number('part')}`, fraction],
  [share('成(?<hundredths>[一二三四五六七八九半])?'), share(`割(?:${count('hundredths')}分)?`), tenths],
  // 这一点 is "this point".
  [`(?<![这這那有](?=一))${clock('[点點时時]')}`, clock('時'), time],
  [
    halves('[个個年天岁歲周米倍斤]|小[时時]|公[里斤]|分[钟鐘]'),
    halves('[年歳才日分倍]|[時週]間|[ヶかカケヵ]月|メートル|キロ'),
    ({ whole }) => `${valueOf(whole)}.5`,
  ],
  // Elsewhere the same marks are an hour, "a little", or a list's.
  [
    decimal('[点點]', '[度米倍元吨]|公[里斤]|[厘毫]'),
    decimal('[・点]', '[度倍%％]|パーセント|キロ|メートル|センチ|グラム'),
    ({ whole, part }) => `${valueOf(`${whole}点${part}`)}`,
  ],
];

const patterns = new Map<string, RegExp[]>();
const MAY_HOLD_ONE = /[分成割半刻点點・]/;
const compile = (source: string): RegExp =>
  new RegExp(
    String.raw`(?<![\p{Nd}第数數几幾何万萬]|\p{Nd}[.,:]|${HAN})${source}(?!(?<=\p{Nd}|${HAN})(?:[.,]?\p{Nd}|${HAN}|[万萬]))`,
    'gu',
  );

export function findFigures(line: string, language: string): Figure[] {
  const column = ['zh', 'ja'].indexOf(primaryLanguage(language));
  if (column < 0 || !MAY_HOLD_ONE.test(line)) return [];
  const own = patterns.get(language) ?? KINDS.map(([zh, ja]) => compile([zh, ja][column]));
  patterns.set(language, own);
  return KINDS.flatMap(([, , write], kind) =>
    [...line.matchAll(own[kind])].flatMap(({ 0: text, index, groups = {} }): Figure[] => {
      const digits = write(groups);
      return digits && !digits.includes('NaN')
        ? [{ range: [index, index + text.length], digits, counter: groups.counter }]
        : [];
    }),
  );
}
