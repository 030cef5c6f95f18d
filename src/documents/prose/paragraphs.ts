/** Plain text whose paragraphs are wrapped by hand, with blank lines between them. */
import type { Format } from '../document.ts';
import { applyEdits, hasLetters, replacements, textFormat } from '../text-format.ts';

export const extract: Format['extract'] = textFormat((text, { add }) => {
  let end = 0;
  // The separators, which are split out too, have no letters.
  const places = text.split(/(\n[ \t\r]*\n)/).flatMap((part) => {
    const start = end;
    end += part.length;
    if (!hasLetters([part])) return [];
    return { start, end, segment: add(start, { source: [part], syntax: { layout: 'paragraph' } }) };
  });
  return (translationOf) => applyEdits(text, replacements(places, translationOf));
});
