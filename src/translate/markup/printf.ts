/** Directives such as `%s` take their arguments in order, unless they are numbered. */
import { type Code, type Inline, isCode } from '../../text/frame/inline.ts';

/** Where a message is known to be a printf format, every percent sign starts a directive. */
export const DIRECTIVE =
  /%(?:\d+\$|\([^()]{0,64}\))?[-+ #0'I]{0,9}(?:\*(?:\d+\$)?|\d*)(?:\.(?:\*(?:\d+\$)?|\d*))?(?:<PRI\w+>|(?:hh|ll|wf?\d+|[hlLqjzZt])?[A-Za-z@]|%)/g;

/** Whether a placeholder takes the next argument: `%s` and `{}`, but not `%%`, `%m`, `%1$s` or `%(name)s`. */
export function takesNextArgument(placeholder: string): boolean {
  return /^%(?!\d+\$|\(|L?\d+$|\w+%$|[{<>]$|\{|m$).*[^%!]$|^\{[:!}]/.test(placeholder);
}

/** If `translation` has changed the order of the directives of `source`, numbers them all. */
export function numberDirectives(source: Inline[], translation: Inline[]): Inline[] {
  const directives = (inlines: Inline[]): Code[] =>
    inlines.filter(isCode).filter(({ markup }) => markup.startsWith('%') && takesNextArgument(markup));
  const [before, after] = [directives(source), directives(translation)];
  if (before.every((code, at) => code === after[at])) return translation;
  let argument = 0;
  const numbered = new Map<Inline, Code>(
    before.map((code) => {
      // A width or a precision of `*` takes an argument too, before the value.
      const rest = code.markup.slice(1).replaceAll('*', () => `*${++argument}$`);
      return [code, { ...code, markup: `%${++argument}$${rest}` }];
    }),
  );
  return translation.map((inline) => numbered.get(inline) ?? inline);
}
