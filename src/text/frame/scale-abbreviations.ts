import { primaryLanguage } from '../languages/language-code.ts';
import { localeOf } from './notation.ts';

/** These are common in print, though `Intl` has them in few languages or none. */
const COMMON = { mln: 6, mio: 6, mld: 9, mrd: 9, mlrd: 9 };
const ENGLISH = { mn: 6, bn: 9, tn: 12, trn: 12 };

const known = new Map<string, [string, number][]>();

/** The short forms of a language's scale words, in lower case and without a stop, each with its power of ten. */
export function abbreviationsIn(language: string): [string, number][] {
  const listed = known.get(language) ?? list(language);
  known.set(language, listed);
  return listed;
}

function list(language: string): [string, number][] {
  const locale = localeOf(language);
  const format = locale && new Intl.NumberFormat(locale, { notation: 'compact', numberingSystem: 'latn' });
  // Those for a trillion are mostly other words too: Bio, tri.
  const own = [3, 6, 9].flatMap((exponent): [string, number][] => {
    const word = format && /^1\s?(\p{L}+)\.?$/u.exec(format.format(10 ** exponent))?.[1];
    return word ? [[word.toLowerCase(), exponent]] : [];
  });
  return [...own, ...Object.entries({ ...COMMON, ...(primaryLanguage(language) === 'en' && ENGLISH) })];
}
