import { runsToDigits } from './runs.ts';

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen ' +
  'seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const VALUES = new Map<string, number[]>([
  ...SMALL.split(' ').map((word, value): [string, number[]] => [word, [value]]),
  ...TENS.split(' ').map((word, at): [string, number[]] => [word, [20 + 10 * at]]),
  ['hundred', [100]],
  ['thousand', [1e3]],
  ['million', [1e6]],
  ['billion', [1e9]],
]);

const SCALE = '(?:hundred|thousand|million|billion|trillion)';
const ORDINAL = String.raw`(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie|${SCALE})th)`;
const pattern = (source: string): RegExp => new RegExp(source, 'i');
const IS_SCALE = pattern(`^${SCALE}$`);
const ENDS_ROUND = pattern(`(?:ty|${SCALE})$`);
const HAS_SCALE = pattern(SCALE);
const ORDINAL_FOLLOWS = pattern(String.raw`^(?:- |and )?${ORDINAL}\b`);
/** "Two or three hundred" starts at 200. */
const SHARED_SCALE_FOLLOWS = pattern(String.raw`^(?:(?:or|to|and|,) \w+ |and a half )?${SCALE}`);

export const englishNumbers = runsToDigits({
  parts: (word, next) => (word === 'a' && IS_SCALE.test(next) ? [1] : VALUES.get(word)),
  links(tokens, at) {
    const word = tokens[at].text.toLowerCase();
    return word === '-' || word === 'point' || (word === 'and' && IS_SCALE.test(tokens[at - 1].text));
  },
  isDoubtful: ({ before, words, after }) =>
    // Alone, "one" is as often a pronoun as a number.
    /^one$|point/i.test(words) ||
    /\bpoint$/i.test(before) ||
    (/\b(?:half|(?:quarter|third)s?(?: of)?)$/i.test(before) && HAS_SCALE.test(words)) ||
    (/\bbetween$/i.test(before) && / and /i.test(words)) ||
    (ENDS_ROUND.test(words) && ORDINAL_FOLLOWS.test(after)) ||
    (HAS_SCALE.test(words) && /^and a (?:half|quarter)/i.test(after)) ||
    SHARED_SCALE_FOLLOWS.test(after) ||
    // Twenty one-dollar bills.
    (/ty \w+$/i.test(words) && after.startsWith('-')),
});
