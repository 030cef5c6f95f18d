/** Segments within segments: a footnote in a verse, or the description of a picture in a paragraph. */
import { type Code, type Inline, mapCodes } from '../../text/frame/inline.ts';
import type { Segment } from '../document.ts';
import { applyEdits, type Span, type TranslationOf } from '../text-format.ts';

/** A stretch of the file that a translation replaces. */
export interface Place extends Span {
  /** Missing if the place has no words but those in its `holders`. */
  segment?: Segment;
  /** The translation as the format writes it. */
  write(inlines: Inline[]): string;
  holders?: Holder[];
}

/** A code of a segment, with places inside it. */
export interface Holder extends Span {
  /** Unique in its segment, since codes come back from translation as copies. */
  key: string;
  places: Place[];
}

export const keyOf = ({ role, name }: Code): string => `${role} ${name}`;

/** A stretch of the text, with the translations of the places in it. */
export function fillPlaces(
  text: string,
  within: Span,
  places: Place[],
  translationOf: TranslationOf,
): string {
  const edits = places.map((place) => ({
    start: place.start - within.start,
    end: place.end - within.start,
    text: fillPlace(text, place, translationOf),
  }));
  return applyEdits(text.slice(within.start, within.end), edits);
}

export function fillPlace(text: string, place: Place, translationOf: TranslationOf): string {
  const { segment, holders = [] } = place;
  const translation = segment && translationOf(segment);
  if (!translation || translation.copied) {
    const inner = holders.flatMap(({ places }) => places);
    return fillPlaces(text, place, inner, translationOf);
  }
  const filled = new Map(
    holders.map((held) => [held.key, fillPlaces(text, held, held.places, translationOf)]),
  );
  return place.write(
    mapCodes(translation.inlines, (code) => ({ ...code, markup: filled.get(keyOf(code)) ?? code.markup })),
  );
}

/** A holder's markup without its places' text, so that it is the same in a file and in its translation. */
export function emptied(text: string, { start, end, places }: Span & { places: Place[] }): string {
  const edits = places.map((place) => ({ start: place.start - start, end: place.end - start, text: '' }));
  return applyEdits(text.slice(start, end), edits);
}

/** Without the white space at its ends. */
export function trimmed(text: string, { start, end }: Span): Span {
  const content = text.slice(start, end).trimStart();
  return { start: end - content.length, end: end - content.length + content.trimEnd().length };
}
