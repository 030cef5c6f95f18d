import type { Span } from '../text-format.ts';

export interface Marker extends Span {
  /** Without its backslash, its `+` or its `*`. */
  name: string;
  /** A `milestone` stands by itself: `\qt-s |Pilate\*`, or the optional break `//`. */
  form: 'start' | 'end' | 'milestone';
  /** Of a chapter or a verse. */
  number?: string;
}

const NAME = String.raw`[a-zA-Z][a-zA-Z\d]*(?:-[a-z\d]+)?`;
/** Attributes belong to the end marker, and the space that ends a start marker to that. */
const MARKER = new RegExp(
  [
    String.raw`\\(?<numbered>[cv])\s+(?<number>[^\s\\]+)[ \t]?`,
    String.raw`\\${NAME}\s*(?:\|[^\\]*)?\\\*|(?<!:)//`,
    String.raw`(?:\|[^\\\r\n]{0,2000})?\\\+?(?<ended>${NAME})\*`,
    String.raw`\\\+?(?<started>${NAME})[ \t]?`,
  ].join('|'),
  'g',
);

export function findMarkers(text: string): Marker[] {
  return Array.from(text.matchAll(MARKER), ({ 0: markup, index: start, groups }): Marker => {
    const { numbered, number, ended, started } = groups as Partial<Record<string, string>>;
    const name = numbered ?? ended ?? started ?? '';
    const form = ended ? 'end' : name ? 'start' : 'milestone';
    return { start, end: start + markup.length, name, form, number };
  });
}
