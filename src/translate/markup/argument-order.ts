/** Directives such as `%s` take their arguments in order, unless they are numbered. */
import { findDirectives, numberDirectives } from '../../text/frame/directives.ts';
import { type Code, type Inline, isCode } from '../../text/frame/inline.ts';
import { takesNextArgument } from '../../text/frame/placeholders.ts';
import type { Syntax } from '../../text/frame/syntax.ts';

/**
 * Fixes the codes that must stay in order. If the format can number them instead, they stay free,
 * and the function that is returned numbers them in a translation that has changed their order.
 */
export function keepArguments(codes: Code[], syntax: Syntax): (translation: Inline[]) => Inline[] {
  const readers = codes.flatMap((code) => {
    const found = findDirectives(code.markup, syntax);
    const directives = found.filter(({ kind }) => kind === 'argument');
    const inTurn =
      found.length > 0 ? directives.some((directive) => directive.inTurn) : takesNextArgument(code.markup);
    return inTurn || directives.length > 0 ? { code, directives, inTurn } : [];
  });
  const unchanged = (translation: Inline[]): Inline[] => translation;
  if (readers.length < 2 || !readers.some(({ inTurn }) => inTurn)) return unchanged;

  const areDirectives = readers.every(({ code, directives }) => directives.at(0)?.text === code.markup);
  const directives = readers.flatMap((reader) => reader.directives);
  const numbered = areDirectives ? numberDirectives(directives, syntax) : undefined;
  if (!numbered) {
    // In some formats `%2$s` also decides which argument the next `%s` takes.
    for (const { code } of readers) code.fixed = true;
    return unchanged;
  }
  const renamed = new Map<Inline, Code>(
    readers.map(({ code }, at) => [code, { ...code, markup: numbered[at] }]),
  );
  return (translation) => {
    const order = translation.filter((inline) => isCode(inline) && renamed.has(inline));
    if (order.every((code, at) => code === readers[at].code)) return translation;
    return translation.map((inline) => renamed.get(inline) ?? inline);
  };
}
