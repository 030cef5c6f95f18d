/** Unicode's isolates and embeddings keep a placeholder's value from disturbing the direction of the text round it. */
import { type Code, cutCodes, type Inline, isCode, mapText } from '../../text/frame/inline.ts';
import { findPlaceholders } from '../../text/frame/placeholders.ts';

const CLOSE = /[\u202c\u2069]/;
const OPEN_OR_CLOSE = /[\u202a-\u202e\u2066-\u2069]/g;

export const mayIsolatePlaceholder = (text: string): boolean =>
  CLOSE.test(text) && findPlaceholders(text).length > 0;

/** Makes tags of the pairs that hold codes and no words. One round words belongs to the source's direction. */
export function cutIsolates(source: Inline[]): Inline[] {
  if (!source.some((inline) => !isCode(inline) && CLOSE.test(inline))) return source;
  const unused = new Set<Inline>();
  const inlines = mapText(source, (text) =>
    cutCodes(text, OPEN_OR_CLOSE, (markup) => {
      const role = CLOSE.test(markup) ? 'close' : 'open';
      const code: Code = { role, markup, name: 'direction', literal: true };
      unused.add(code);
      return code;
    }),
  );
  /** Those since the last word, and whether a code has followed each. */
  let open: { code: Code; holdsCode: boolean }[] = [];
  for (const inline of inlines) {
    if (!isCode(inline)) open = /\p{L}/u.test(inline) ? [] : open;
    else if (unused.has(inline) && inline.role === 'open') open.push({ code: inline, holdsCode: false });
    else {
      const closed = unused.has(inline) ? open.pop() : undefined;
      if (closed?.holdsCode) for (const code of [closed.code, inline]) unused.delete(code);
      if (open.length > 0 && !unused.has(inline)) open[open.length - 1].holdsCode = true;
    }
  }
  return inlines.map((inline) => (isCode(inline) && unused.has(inline) ? inline.markup : inline));
}
