/** A number or placeholder that training never saw is searched as a common one of its shape, whose rules it borrows. */
import { findPlaceholders } from './placeholders.ts';

export type Shape = 'year' | 'time' | 'number' | 'placeholder';

/** By shape, the commonest first. */
export type StandIns = Record<Shape, string[]>;

const MOST = 8;

export const shapeOfNumber = (text: string): Shape =>
  /^(?:1\d|20)\d\d$/.test(text) ? 'year' : /^\d\d?:\d\d$/.test(text) ? 'time' : 'number';

/** Those that translators copied. One and two are left out, since the words beside them take forms of their own. */
export function learnStandIns(pairs: Iterable<{ source: string; target: string }>): StandIns {
  const counts = new Map<string, { shape: Shape; count: number }>();
  const add = (text: string, shape: Shape): void =>
    void counts.set(text, { shape, count: (counts.get(text)?.count ?? 0) + 1 });
  const numbersIn = (line: string): string[] => line.match(/(?<![\w.,:%])\d+(?::\d\d)?(?!\w|[.,:]\d)/g) ?? [];
  for (const { source, target } of pairs) {
    for (const number of /\d/.test(target) ? numbersIn(source) : [])
      if (!/^(?:[12]|0.*)$/.test(number) && numbersIn(target).includes(number))
        add(number, shapeOfNumber(number));
    for (const range of /[%{]/.test(target) ? findPlaceholders(source) : [])
      if (/^[%{](?!%)/.test(source.slice(...range))) add(source.slice(...range), 'placeholder');
  }
  const commonest = [...counts].filter(([, { count }]) => count > 1).sort((a, b) => b[1].count - a[1].count);
  const of = (wanted: Shape): string[] =>
    commonest.flatMap(([text, { shape }]) => (shape === wanted ? text : [])).slice(0, MOST);
  return { year: of('year'), time: of('time'), number: of('number'), placeholder: of('placeholder') };
}
