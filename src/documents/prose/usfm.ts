/**
 * Scripture in USFM. A verse is a segment, and so is each heading, each part of a note and each caption.
 * A verse's key is `MRK 1:2`, or `MRK 1:2-3` for a bridge. Other keys add their marker to the verse that they stand in
 * or after: `MRK 1:2/f`, `MRK 1:0/s`. A key that recurs is counted, so a verse goes on after a heading as `MRK 1:2#2`.
 */
import { errorAt } from '../../base/errors.ts';
import { lineAt } from '../../base/lines.ts';
import { type Code, type Inline, isCode, mapText, writeInlines } from '../../text/frame/inline.ts';
import type { Format } from '../document.ts';
import { type Extraction, hasLetters, type Merge, type Span, textFormat } from '../text-format.ts';
import { emptied, fillPlaces, type Holder, keyOf, type Place, trimmed } from './places.ts';
import { kindOf, type MarkerKind, REFERRING_PARTS, WORDED_PARTS } from './usfm-markers.ts';
import { findMarkers, type Marker } from './usfm-tokens.ts';

const DECLARATION = /^\\ide +(?:\d+ - [^(\r\n]*\()?((?:UTF|CP|ISO|windows)[\w-]+)/im;
/** The format has no escapes, so its signs give way to their look-alikes. */
const ESCAPES: Record<string, string> = { '\\': '＼', '|': '｜', '~': '～', '/': '/ ' };
const escape = (part: string): string =>
  part.replace(/\s*[\r\n]\s*/g, ' ').replace(/[\\|~]|(?<!:)\/(?=\/)/g, (sign) => ESCAPES[sign]);

function write(inlines: Inline[]): string {
  // A marker that a line end closed may now have text after it.
  const spaced = inlines.map((inline, at) =>
    isCode(inline) &&
    /\\\+?[a-zA-Z][\w-]*$/.test(inline.markup) &&
    !/^\s/.test(writeInlines(inlines.slice(at + 1, at + 2)))
      ? { ...inline, markup: `${inline.markup} ` }
      : inline,
  );
  return writeInlines(spaced, escape);
}

/** A marker, or all from a marker to its end marker if the two enclose a note or what is kept. */
interface Item extends Span {
  marker: Marker;
  kind: MarkerKind | 'milestone';
  inside: Marker[];
}

/** What lies between a marker that starts a segment and the next. */
interface Stretch {
  opener: Item;
  /** It is a verse, or what is left of one after a heading. */
  isVerse: boolean;
  span: Span;
  items: Item[];
}

const INLINE_KINDS = new Set<Item['kind']>(['style', 'kept span', 'note', 'milestone']);

class Reader {
  private readonly text: string;
  private readonly extraction: Extraction;
  private readonly markers: Marker[];
  /** The markers that the file ends somewhere. */
  private readonly ended: Set<string>;
  private readonly keyCounts = new Map<string, number>();

  constructor(text: string, extraction: Extraction) {
    this.text = text;
    this.extraction = extraction;
    this.markers = findMarkers(text);
    this.ended = new Set(this.markers.flatMap(({ form, name }) => (form === 'end' ? name : [])));
  }

  places(): Place[] {
    const places: Place[] = [];
    let [book, chapter, verse] = ['', '1', '0'];
    for (const { opener, isVerse, span, items } of this.stretches()) {
      const { name, number = '' } = opener.marker;
      if (name === 'id')
        [book, chapter, verse] = [/\S*/.exec(this.slice(span).trim())?.[0].toUpperCase() ?? '', '1', '0'];
      if (opener.kind === 'chapter') [chapter, verse] = [number, '0'];
      if (opener.kind === 'verse') verse = number;
      if (opener.kind === 'kept paragraph') continue;
      const reference = `${book} ${chapter}:${verse}`.trim();
      places.push(
        this.place(span, items, isVerse ? reference : `${reference}/${name.replace(/(?<=\D)1$/, '')}`),
      );
    }
    return places;
  }

  private slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  private kindOf({ name, form, start }: Marker): Item['kind'] {
    if (form !== 'start') return form === 'end' ? 'style' : 'milestone';
    const known = kindOf(name) ?? (this.ended.has(name) ? 'style' : undefined);
    const startsLine = /(?:^|[\r\n])[ \t]*$/.test(this.text.slice(Math.max(0, start - 20), start));
    return known ?? (startsLine ? 'heading' : 'milestone');
  }

  private items(markers: Marker[], inNote = false): Item[] {
    const items: Item[] = [];
    for (let at = 0; at < markers.length; at++) {
      const marker = markers[at];
      let kind = this.kindOf(marker);
      if (inNote && kind !== 'style' && kind !== 'kept span') kind = 'milestone';
      const last = kind === 'note' || kind === 'kept span' ? this.endOf(markers, at) : at;
      if (last === at && kind === 'note') {
        const line = lineAt(this.text, marker.start);
        const { name } = marker;
        throw errorAt(this.extraction.name, line, `\\${name} is never ended. Add \\${name}* where it ends`);
      }
      const inside = markers.slice(at + 1, last + 1);
      items.push({ start: marker.start, end: markers[last].end, marker, kind, inside });
      at = last;
    }
    return items;
  }

  /** The position of a marker's end marker, or its own if the verse has none. */
  private endOf(markers: Marker[], first: number): number {
    for (let at = first + 1; at < markers.length && markers[at].number === undefined; at++) {
      if (markers[at].name === markers[first].name) return markers[at].form === 'end' ? at : first;
    }
    return first;
  }

  /** Cuts the file where a segment starts. A verse goes on over paragraphs, up to a heading. */
  private stretches(): Stretch[] {
    const stretches: Stretch[] = [];
    let [inVerse, inSidebar] = [false, false];
    for (const item of this.items(this.markers)) {
      const last = stretches.at(-1);
      const goesOn = item.kind === 'body' ? last?.isVerse : INLINE_KINDS.has(item.kind);
      if (goesOn) {
        last?.items.push(item);
        continue;
      }
      if (last) last.span.end = item.start;
      if (item.kind === 'verse' || item.kind === 'chapter') inVerse = item.kind === 'verse';
      if (item.marker.name.startsWith('esb')) inSidebar = item.marker.name === 'esb';
      const isVerse = item.kind === 'verse' || (item.kind === 'body' && inVerse && !inSidebar);
      stretches.push({ opener: item, isVerse, span: { start: item.end, end: this.text.length }, items: [] });
    }
    return stretches;
  }

  /** A key that has been given before is followed by its count. */
  private unique(key: string): string {
    const count = (this.keyCounts.get(key) ?? 0) + 1;
    this.keyCounts.set(key, count);
    return count === 1 ? key : `${key}#${count}`;
  }

  private place(whole: Span, all: Item[], key: string): Place {
    // The paragraph in which the next verse starts is no part of this one.
    let span = trimmed(this.text, whole);
    const items = [...all];
    for (let last = items.at(-1); last?.kind === 'body' && last.end >= span.end; last = items.at(-1)) {
      span = trimmed(this.text, { start: whole.start, end: last.start });
      items.pop();
    }
    if (items.length > 0) span.end = Math.max(span.end, items[items.length - 1].end);

    const parts: Inline[] = [];
    const holders: Holder[] = [];
    let from = span.start;
    for (const item of items) {
      const before = this.text.slice(from, item.start);
      const code = this.codeOf(item);
      // The line end before a paragraph's marker belongs to it.
      const kept = code.role === 'wall' ? before.trimEnd() : before;
      code.markup = before.slice(kept.length) + code.markup;
      if (item.kind === 'note') {
        const places = this.notePlaces(item, `${key}/${item.marker.name}`);
        Object.assign(code, {
          name: `note ${holders.length}`,
          markup: emptied(this.text, { ...item, places }),
        });
        holders.push({ start: item.start, end: item.end, key: keyOf(code), places });
      }
      parts.push(kept, code);
      from = item.end;
    }
    parts.push(this.text.slice(from, span.end));
    const source = mapText(parts, (part) => part.replaceAll('~', '\u00a0') || []);
    const segment = hasLetters(source)
      ? this.extraction.add(span.start, { source, syntax: { layout: 'flowing' }, key: this.unique(key) })
      : undefined;
    return { ...span, segment, holders, write };
  }

  private codeOf(item: Item): Code {
    const { kind, marker } = item;
    const markup = this.slice(item);
    if (kind === 'body') return { role: 'wall', markup };
    if (kind === 'style')
      return { role: marker.form === 'end' ? 'close' : 'open', name: marker.name, markup };
    return { role: kind === 'note' ? 'mark' : 'unknown', markup };
  }

  private notePlaces({ marker: note, inside }: Item, key: string): Place[] {
    const end = inside[inside.length - 1];
    const isPart = ({ name, start }: Marker): boolean =>
      (WORDED_PARTS.has(name) || REFERRING_PARTS.has(name)) && this.text[start + 1] !== '+';
    const places: Place[] = [];
    const fields = this.slice({ start: note.end, end: end.end }).split('|');
    // In USFM 2, a figure's caption is the sixth of its seven fields.
    if (note.name === 'fig' && fields.length === 7) {
      const start = note.end + fields.slice(0, 5).join('|').length + 1;
      return [this.place({ start, end: start + fields[5].length }, [], key)];
    }
    const caller = note.name === 'fig' ? '' : (/^\s*[^\s\\]*/.exec(fields[0])?.[0] ?? '');
    let [start, hasWords] = [note.end + caller.length, true];
    let markers: Marker[] = [];
    for (const marker of inside) {
      if (marker !== end && !isPart(marker)) {
        markers.push(marker);
        continue;
      }
      if (hasWords) places.push(this.place({ start, end: marker.start }, this.items(markers, true), key));
      [start, markers] = [marker.end, []];
      hasWords = marker.form === 'end' || WORDED_PARTS.has(marker.name);
    }
    return places;
  }
}

function read(text: string, extraction: Extraction): Merge {
  if (!/^\s*(?:\\[a-z]|$)/.test(text))
    throw errorAt(extraction.name, 1, 'a USFM file starts with a marker, such as \\id GEN');
  const places = new Reader(text, extraction).places();
  return (translationOf) => fillPlaces(text, { start: 0, end: text.length }, places, translationOf);
}

export const extract: Format['extract'] = textFormat(read, DECLARATION);
