/** Resource files name a plural's forms by CLDR's categories, and each language has its own set of those. */
import { type MessageFormatElement, type PluralElement, TYPE } from '@formatjs/icu-messageformat-parser';
import { hasChoice, offsetsOf, parseMessage } from '../../text/frame/icu.ts';
import { findPlaceholders } from '../../text/frame/placeholders.ts';
import { type Categories, categoriesOf } from '../../text/languages/plurals.ts';
import { applyEdits, type Edit, insertion } from '../text-format.ts';

/** Every level of plurals in plurals multiplies a message's length. */
const MOST_NESTED_PLURALS = 2;

export function havePlaceholdersAlike(one: string, other: string): boolean {
  const placeholders = (text: string): string =>
    String(findPlaceholders(text).map((at) => text.slice(...at)));
  return placeholders(one) === placeholders(other);
}

/** Russian says 21 as it says 1, and there "one file" will not do for "%d files". */
export function canServe(categories: Categories, category: string, own: string, other: string): boolean {
  const servesOneNumber = (categories.get(category)?.length ?? 0) <= 1;
  return servesOneNumber || (havePlaceholdersAlike(own, other) && own.includes('#') === other.includes('#'));
}

function completeBranches(
  message: string,
  { options, pluralType }: PluralElement,
  code: string,
  depth: number,
): Edit[] {
  const categories = categoriesOf(code, pluralType);
  const branches = new Map(
    Object.entries(options).map(([name, branch]) => {
      const { start, end } = offsetsOf(branch);
      const inner = completePlurals(message, branch.value, code, depth + 1).map((edit) => ({
        ...edit,
        start: edit.start - start,
        end: edit.end - start,
      }));
      // The parser is shown `=1` as `_1`.
      return [name.replace(/^_/, '='), { start, end, text: applyEdits(message.slice(start, end), inner) }];
    }),
  );
  const other = branches.get('other');
  if (!other) return [];
  const keyword = message.lastIndexOf('other', other.start);
  const gap = message.slice(keyword + 'other'.length, other.start);
  const isExact = (numbers: number[]): boolean =>
    numbers.length > 0 && numbers.every((n) => branches.has(`=${n}`));
  const missing = [...categories].filter(([name, numbers]) => !branches.has(name) && !isExact(numbers));
  return [
    ...missing.map(([name]) => insertion(keyword, `${name}${gap}${other.text} `)),
    ...Array.from(branches, ([name, branch]) =>
      canServe(categories, name, branch.text, other.text) ? branch : { ...branch, text: other.text },
    ),
  ];
}

function completePlurals(
  message: string,
  elements: MessageFormatElement[],
  code: string,
  depth: number,
): Edit[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.plural && depth < MOST_NESTED_PLURALS)
      return completeBranches(message, element, code, depth);
    if (element.type !== TYPE.select) return [];
    return Object.values(element.options).flatMap(({ value }) =>
      completePlurals(message, value, code, depth),
    );
  });
}

/** An ICU message with a copy of each plural's `other` for every category of the language that it lacks. */
export function withIcuCategories(message: string, code: string): string {
  const elements = hasChoice(message) ? parseMessage(message) : undefined;
  return elements ? applyEdits(message, completePlurals(message, elements, code, 0)) : message;
}
