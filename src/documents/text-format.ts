/** What all formats that are one text share: it is decoded, edited by offset, and encoded again. */
import { type Inline, writeInlines } from '../text/frame/inline.ts';
import type { DocumentOptions, Format, Segment, SegmentTranslation } from './document.ts';
import { decode, encode } from './encoding.ts';
import { refuseBinary } from './unknown-files.ts';

/** What a format is given while it reads. */
export interface Extraction extends DocumentOptions {
  note(message: string): void;
  /** Adds the segment that starts at an offset of the text. */
  add(start: number, segment: Omit<Segment, 'line'>): Segment;
}

export type TranslationOf = (segment: Segment) => SegmentTranslation | undefined;
/** Gives the whole text, with the translations in it. */
export type Merge = (translationOf: TranslationOf) => string;

export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

export const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** Edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: Edit[]): string {
  let edited = '';
  let from = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    edited += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return edited + text.slice(from);
}

/** The edits that put translations in the places of their sources, as a file in one language needs. */
export function replacements(
  places: (Span & { segment: Segment })[],
  translationOf: TranslationOf,
  escape?: (text: string) => string,
): Edit[] {
  return places.flatMap(({ start, end, segment }) => {
    const translation = translationOf(segment);
    return !translation || translation.copied
      ? []
      : { start, end, text: writeInlines(translation.inlines, escape) };
  });
}

export const hasLetters = (inlines: Inline[]): boolean =>
  inlines.some((inline) => typeof inline === 'string' && /\p{L}/u.test(inline));

export const lineEndOf = (text: string): string =>
  /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');

/** Sorts segments as the text has them, and gives each the line on which its first visible character stands. */
function inOrder(text: string, found: { start: number; segment: Segment }[]): Segment[] {
  let [line, counted] = [1, 0];
  return found
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, segment }) => {
      let first = Math.max(start, counted);
      while (/\s/.test(text.charAt(first))) first++;
      line += text.slice(counted, first).match(/\r{0,2}\n|\r/g)?.length ?? 0;
      counted = first;
      return Object.assign(segment, { line });
    });
}

/**
 * Makes a format's `extract` of `read`, whose text has no byte-order mark.
 * The first group of `declaration` is the name of the encoding, where the format declares one.
 */
export function textFormat(
  read: (text: string, extraction: Extraction) => Merge,
  declaration?: RegExp,
): Format['extract'] {
  return (bytes, options) => {
    refuseBinary(options.name, bytes);
    const decoded = decode(bytes, declaration, options);
    const note = (message: string): void => options.note?.(`${options.name}: ${message}`);
    const found: { start: number; segment: Segment }[] = [];
    const write = read(decoded.text, {
      ...options,
      note,
      add(start, fields) {
        const segment = { ...fields, line: 0 };
        found.push({ start, segment });
        return segment;
      },
    });
    const segments = inOrder(decoded.text, found);
    return {
      segments,
      merge(translations) {
        const given = new Map(
          segments.map((segment, at) => [segment, segment.locked ? undefined : translations[at]]),
        );
        // Even the labels of its language stay while nothing is translated.
        if (![...given.values()].some(Boolean)) return bytes;
        const text = write((segment) => given.get(segment));
        return text === decoded.text ? bytes : encode({ ...decoded, text }, declaration, note);
      },
    };
  };
}
