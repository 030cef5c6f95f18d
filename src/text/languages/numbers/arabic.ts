/** Arabic numbers in words. Units come before tens, and "and" or a preposition is written on to the next word. */
import { cutAt } from '../../tokens/steps/clitics.ts';
import type { TokenStep } from '../../tokens/steps/step.ts';
import type { Token } from '../../tokens/token.ts';
import { runsToDigits } from './runs.ts';

const STEMS = 'ثلاث اربع خمس ست سبع ثمان تسع'.split(' ');
const DUAL = '(?:ان?|ين?)';
const HUNDRED = 'ما?ئ';
const WORDS: [string, number[]][] = [
  ['واحدة?|احدى?', [1]],
  [`اثنت?${DUAL}`, [2]],
  ...STEMS.flatMap((stem, at): [string, number[]][] => [
    [`${stem}ي?ة?`, [at + 3]],
    [`${stem}[وي]ن`, [10 * (at + 3)]],
    [`${stem}ي?${HUNDRED}ة`, [at + 3, 100]],
  ]),
  ['عشرة?', [10]],
  ['عشر[وي]ن', [20]],
  [`${HUNDRED}ة`, [100]],
  [`${HUNDRED}ت${DUAL}`, [2, 100]],
  ...Object.entries({ 'الف الاف': 1e3, 'مليون ملايين': 1e6, 'مليار مليارات': 1e9 }).flatMap(
    ([forms, scale]): [string, number[]][] => [
      [`(?:${forms.replace(' ', '|')})ا?`, [scale]],
      [`${forms.split(' ')[0]}(?:ان|ين?)`, [2, scale]],
    ],
  ),
];
const WORD = new RegExp(`^(?:${WORDS.map(([source]) => `(${source})`).join('|')})$`);
const AND = 'و';
const CLITIC = /(?<=^[وبل])/;

function partsOf(word: string): number[] | undefined {
  const match = WORD.exec(word.replace(/[آأإ]/g, 'ا').replace(/\p{M}/gu, ''));
  return match ? WORDS[match.indexOf(match[0], 1) - 1][1] : undefined;
}

/** In the order of English: "five and twenty" is 20 5, and "hundred" is 1 100. */
function arrange(words: string[]): number[] {
  const parts: number[] = [];
  words.forEach((word, at) => {
    const own = partsOf(word) ?? [];
    const isAdded = at === 0 || words[at - 1] === AND;
    const followsUnit = parts[parts.length - 1] < 10;
    if (own[0] === 10 && followsUnit && !isAdded) parts[parts.length - 1] += 10;
    else if (own[0] >= 20 && own[0] < 100 && followsUnit && isAdded) parts.splice(-1, 0, own[0]);
    else if (own[0] >= 100) parts.push(...(isAdded ? [1] : []), own[0]);
    // Without "and", these start another number.
    else if (own.length > 0) parts.push(...(isAdded ? own : [NaN]));
  });
  return parts;
}

const readRuns = runsToDigits({
  parts: partsOf,
  arrange,
  links: (tokens, at) => tokens[at].text === AND,
  isDoubtful: ({ before, words, after }) =>
    // Alone, these are also "lady", "someone" and "he composed", or count what is in digits.
    (!words.includes(' ') && !/[وي]ن$|ئ/.test(words)) ||
    /(?:\d|نصف|ربع|بضعة?|عدة)$/.test(before) ||
    (before.endsWith('بين') && words.includes(` ${AND} `)) ||
    /^(?:و ?نصف|(?:[اأ]و|[اإ]لى) \S+ (?:[اآأ]لا?ف|مل))/.test(after),
});

export const arabicNumbers: TokenStep = (tokens, line) => {
  const wholes = new Map<Token, Token>();
  const pieces = tokens.flatMap((token) => {
    if (!CLITIC.test(token.text) || partsOf(token.text) || !partsOf(token.text.slice(1))) return token;
    const [clitic, word] = cutAt(token, CLITIC);
    wholes.set(word, token);
    return [clitic, word];
  });
  // A word that is no part of a number gets its clitic back.
  return readRuns(pieces, line).flatMap((token, at, all) =>
    wholes.has(all[at + 1]) ? [] : (wholes.get(token) ?? token),
  );
};
