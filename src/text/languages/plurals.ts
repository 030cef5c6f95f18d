/** Which numbers take the same form of a word, by CLDR's categories. */
import { range } from '../../base/lists.ts';
import { primaryLanguage } from './language-code.ts';

export const CATEGORIES: string[] = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** A language's categories in order, each with the whole numbers under 200 that it serves. */
export type Categories = ReadonlyMap<string, number[]>;

const known = new Map<string, Categories>();

/** None if the language is not known. */
export function categoriesOf(code: string, type: Intl.PluralRuleType = 'cardinal'): Categories {
  const locale = /^pt[-_]pt$/i.test(code) ? 'pt-PT' : primaryLanguage(code);
  // For a language that it lacks, Intl would take the host's.
  if (!/^[a-z]{2,3}(?:-PT)?$/.test(locale) || Intl.PluralRules.supportedLocalesOf(locale).length === 0)
    return new Map();
  let categories = known.get(`${locale} ${type}`);
  if (!categories) {
    const rules = new Intl.PluralRules(locale, { type });
    const names: string[] = rules.resolvedOptions().pluralCategories;
    const numbersOf = (name: string): number[] => range(200).filter((n) => rules.select(n) === name);
    categories = new Map(
      CATEGORIES.filter((name) => names.includes(name)).map((name) => [name, numbersOf(name)]),
    );
    known.set(`${locale} ${type}`, categories);
  }
  return categories;
}

/** Rules look at no more of a large number than its last two digits. */
export function categoryOf(code: string, number: number): string | undefined {
  const small = number < 200 ? number : 100 + (number % 100);
  return [...categoriesOf(code)].find(([, numbers]) => numbers.includes(small))?.[0];
}

/** The number that stands for a form. It is not 1 if there are others, since some catalogues give 1 its own form. */
export const sampleCount = (numbers: readonly number[] = []): number | undefined =>
  numbers.find((number) => number > 1) ?? numbers.at(-1);

/** By category, for a language that has more forms than a singular and a plural. */
export function sampleCounts(code: string): Record<string, number> | undefined {
  const counts = [...categoriesOf(code)].flatMap(([name, numbers]): [string, number][] => {
    const count = sampleCount(numbers);
    return count === undefined ? [] : [[name, count]];
  });
  return counts.length > 2 ? Object.fromEntries(counts) : undefined;
}
