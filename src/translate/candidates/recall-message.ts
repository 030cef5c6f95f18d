/** The stored translation of a whole message, with the codes and the white space of the one that is asked for. */
import type { CheckContext, PluralForm } from '../../check/check.ts';
import { checkTranslation, type FlagKind } from '../../check/index.ts';
import { gapsOf } from '../../memory/exact/breaks.ts';
import type { ExactMatches, Recalled } from '../../memory/exact/exact.ts';
import { segmentKey } from '../../memory/pairs.ts';
import { type Code, type Inline, isCode, writeInlines } from '../../text/frame/inline.ts';
import type { Syntax } from '../../text/frame/syntax.ts';

export interface Message {
  source: Inline[];
  syntax: Syntax;
  context?: string;
  plural?: PluralForm;
}

/** A stored translation with one of these faults gives way to the search. So does a changed one with the others. */
const BREAKING: FlagKind[] = ['placeholder', 'tag', 'term'];
const MISCOPIED: FlagKind[] = [...BREAKING, 'value', 'literal'];

/** A document's codes, found again by their markup. Nothing unless each is there once. */
function withCodes(text: string, codes: Code[]): Inline[] | undefined {
  const byMarkup = new Map<string, Code[]>();
  for (const code of codes) byMarkup.set(code.markup, [...(byMarkup.get(code.markup) ?? []), code]);
  let inlines: Inline[] = [text];
  for (const [markup, alike] of [...byMarkup].sort(([a], [b]) => b.length - a.length)) {
    let found = 0;
    inlines = inlines.flatMap((inline) =>
      isCode(inline)
        ? inline
        : inline.split(markup).flatMap((part, at) => (at > 0 ? [alike[found++] ?? '', part] : part)),
    );
    if (!markup || found !== alike.length) return undefined;
  }
  const [before, after] = [codes, inlines.filter(isCode)].map((list) => list.filter(({ fixed }) => fixed));
  return before.every((code, at) => code === after[at])
    ? inlines.filter((inline) => inline !== '')
    : undefined;
}

/** Where a document's own layout rules say what a line break means, its lines are looked up one by one. */
export function recallMessage(
  { source, syntax, context, plural }: Message,
  exact: ExactMatches,
  checkContext: CheckContext,
): { inlines: Inline[]; origin: Recalled['origin'] } | undefined {
  const { layout = 'message', accelerator } = syntax;
  const written = writeInlines(source);
  if (layout !== 'message' && layout !== 'flowing' && gapsOf(written).length > 0) return undefined;
  const text = layout === 'message' ? written : segmentKey(written);
  const [lead, tail] = [written.length - written.trimStart().length, written.trimEnd().length];
  for (const recalled of exact.find({ text, isLabel: !!accelerator, context, count: plural?.count })) {
    const { origin, isSame } = recalled;
    const body = layout === 'message' ? recalled.text : recalled.text.replace(/\s*\n\s*/g, ' ');
    const inlines = withCodes(written.slice(0, lead) + body + written.slice(tail), source.filter(isCode));
    if (!inlines) continue;
    // A person's word holds, and is flagged if need be.
    if (origin === 'correction' && isSame) return { inlines, origin };
    const flags = checkTranslation(source, inlines, { ...checkContext, reader: undefined, syntax, plural });
    if (!flags.some(({ kind }) => (isSame ? BREAKING : MISCOPIED).includes(kind))) return { inlines, origin };
  }
  return undefined;
}
