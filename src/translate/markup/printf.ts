/** Directives such as `%s` take their arguments in order, unless they are numbered. */
import { type Code, type Inline, isCode } from '../../text/frame/inline.ts';

const { raw } = String;
/** `2$` or `(name)` */
const ARGUMENT = raw`(?:\d+\$|\([^()]{0,64}\))`;
const FLAGS = raw`[-+ #0'I]{0,9}`;
/** A width or a precision: digits, if any, or `*` or `*2$` to take it from an argument. */
const AMOUNT = raw`(?:\*(?:\d+\$)?|\d*)`;
const SIZE = raw`(?:hh|ll|wf?\d+|[hlLqjzZt])`;
/** `<PRIu64>` is gettext's way to write a macro of inttypes.h. */
const CONVERSION = raw`(?:<PRI\w+>|${SIZE}?[A-Za-z@]|%)`;

/** Where a message is known to be a printf format, every percent sign starts a directive. */
export const DIRECTIVE = new RegExp(raw`%${ARGUMENT}?${FLAGS}${AMOUNT}(?:\.${AMOUNT})?${CONVERSION}`, 'g');

/** Placeholders with a percent sign that say which argument they take, or take none. */
const NOT_IN_TURN = [
  /^%\d+\$/, // %1$s
  /^%[({]/, // %(name)s and %{name}
  /^%L?\d+$/, // Qt's %1 and %L1
  /!$/, // Windows' %1!s!
  /%$/, // %% and %NAME%
  /^%[m<>]$/, // the text of errno, and GCC's quotation marks
];
/** `{}`, `{:x}` and `{!r}` */
const UNNAMED_FIELD = /^\{[:!}]/;

/** Whether a placeholder takes the next argument, as `%s` and `{}` do. */
export function takesNextArgument(placeholder: string): boolean {
  if (!placeholder.startsWith('%')) return UNNAMED_FIELD.test(placeholder);
  return !NOT_IN_TURN.some((pattern) => pattern.test(placeholder));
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
