/** What flags such as `c-format` say of a message's syntax. */
import { type FormatName, GRAMMARS } from '../../text/frame/grammars.ts';
import type { Syntax } from '../../text/frame/syntax.ts';

export function syntaxOf(flags: string[]): Syntax {
  const formats = (Object.keys(GRAMMARS) as FormatName[]).filter(
    (name) => flags.includes(`${name}-format`) || flags.includes(`possible-${name}-format`),
  );
  return formats.length > 0 ? { formats } : {};
}
