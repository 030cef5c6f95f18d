/** Each term of the glossary has its translation, and none that is forbidden is used. */
import type { Check, CheckContext, Finding, Side, Sides } from '../check.ts';
import { shown } from '../compare.ts';
import { holdsTerm } from './holds.ts';
import type { FoundTerm } from './term-list.ts';

const once = (found: FoundTerm[]): FoundTerm[] => [...new Map(found.map((one) => [one.term, one])).values()];

/** A term may be a code, such as AB-1234, but not a part of one. */
function termsIn({ bare, pieces }: Side, { terms, from }: CheckContext): FoundTerm[] {
  return (terms?.find(bare, from) ?? []).filter(({ range: [start, end] }) =>
    pieces.every(
      ({ range }) => range[1] <= start || end <= range[0] || (start <= range[0] && range[1] <= end),
    ),
  );
}

function missing({ source, target }: Sides, context: CheckContext): Finding[] {
  return once(termsIn(source, context))
    .filter(({ term }) => !holdsTerm(`${target.bare}\n${target.text}`, term, context.to))
    .map(({ term, range }) => {
      const [from, wanted] = [term.source, term.target].map((words) => shown({ text: words }));
      const advice = from === wanted ? 'should stay as it is' : `should be "${wanted}"`;
      return { message: `The term "${from}" ${advice}`, sourceRange: range };
    });
}

function forbidden({ source, target }: Sides, context: CheckContext): Finding[] {
  const { terms, to } = context;
  const found = terms?.placesOf(target.prose, to, terms.forbiddenFor(source.prose, context)) ?? [];
  return once(found).map(({ term, range }) => {
    const scope = term.source ? ` for "${shown({ text: term.source })}"` : '';
    return { message: `The term "${shown({ text: term.target })}" is forbidden${scope}`, targetRange: range };
  });
}

/** Whether a fault lies in a term that the translation has: the glossary may change a code or a number. */
export function isInTerm(
  { sourceRange }: Finding,
  { source, target }: Sides,
  context: CheckContext,
): boolean {
  return (
    !!sourceRange &&
    termsIn(source, context).some(
      ({ term, range }) =>
        range[0] <= sourceRange[0] && sourceRange[1] <= range[1] && holdsTerm(target.text, term, context.to),
    )
  );
}

export const terms: Check = (sides, context) => [...missing(sides, context), ...forbidden(sides, context)];
