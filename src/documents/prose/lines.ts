/** Plain text as a document, for where it stands among others. Each line gives one line. */
import type { Format } from '../document.ts';
import { applyEdits, type Extraction, type Merge, replacements, textFormat } from '../text-format.ts';

function read(text: string, extraction: Extraction): Merge {
  const places = [...text.matchAll(/[^\r\n]+/g)]
    .filter(([line]) => line.trim())
    .map(({ 0: line, index: start }) => ({
      start,
      end: start + line.length,
      segment: extraction.add(start, { source: [line], syntax: {}, isPlain: true }),
    }));
  return (translationOf) =>
    applyEdits(
      text,
      replacements(places, translationOf, (part) => part.replace(/[\r\n]+/g, ' ')),
    );
}

export const extract: Format['extract'] = textFormat(read);
