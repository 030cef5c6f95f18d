/** Translates text of any layout as lines, which is all that a translator takes. */
import { LETTER_OR_DIGIT, UNSPACED } from '../../text/characters.ts';
import type { LineTranslator, Range, Word } from './inline.ts';
import { BULLET, type Layout } from './layout.ts';
import { rewrap, type Wrap } from './rewrap.ts';

export interface Passage {
  text: string;
  /** The ends of the stretches that must be kept, by their starts. */
  keep: Map<number, number>;
  /** In order. */
  walls: Range[];
}

export interface TranslatedPassage {
  text: string;
  /** A `copied` word surely stands for its source. */
  words: (Word & { copied?: boolean })[];
  /** Where the offsets went that lie outside the translated lines or at their ends. */
  pins: Map<number, number>;
  /** Where the kept stretches went, by their starts. */
  kept: Map<number, number>;
  confidence?: number;
}

const SPACE = /[ \t-\r\x85\u2028\u2029]+/g;
const IS_UNSPACED = new RegExp(UNSPACED, 'v');
/** How much of the lines around a space a layout sees. */
const CONTEXT = 120;

/** The stretches to translate as one line each, and the spaces in them that are not simple. */
function cut({ text, walls }: Passage, layout: Layout): { lines: Range[]; spaces: Map<number, [string, boolean]> } {
  const gaps: Range[] = [[0, 0], ...walls, [text.length, text.length]];
  const spaces = new Map<number, [space: string, wraps: boolean]>();
  for (const { 0: space, index } of text.matchAll(SPACE)) {
    if (space === ' ') continue;
    const end = index + space.length;
    const before = text.slice(Math.max(0, index - CONTEXT), index);
    const [after] = text.slice(end, end + CONTEXT).split(/[\r\n]/, 1);
    const meaning = layout(space, before.slice(before.lastIndexOf('\n') + 1), after);
    if (meaning === 'fixed') gaps.push([index, end]);
    else spaces.set(index, [space, meaning === 'wrap']);
  }
  gaps.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const lines = gaps.slice(1).map(([end], at): Range => {
    const stretch = text.slice(gaps[at][1], end).trimStart();
    const line = stretch.replace(BULLET, '').trimStart();
    return [end - line.length, end - line.length + line.trimEnd().length];
  });
  return { lines, spaces };
}

export function translatePassage(passage: Passage, translator: LineTranslator, layout: Layout): TranslatedPassage {
  const { text } = passage;
  const { lines, spaces } = cut(passage, layout);
  const out: TranslatedPassage = { text: '', words: [], pins: new Map(), kept: new Map() };
  let copiedTo = 0;
  const copyUpTo = (end: number): void => {
    const shift = out.text.length - copiedTo;
    for (let at = copiedTo; at < end; at++) {
      out.pins.set(at, at + shift);
      out.kept.set(at, at + shift);
      if (/\s/.test(text[at])) continue;
      out.words.push({ range: [at + shift, at + shift + 1], sourceRanges: [[at, at + 1]], copied: true });
    }
    out.pins.set(end, end + shift);
    out.text += text.slice(copiedTo, end);
  };

  let [weighted, length] = [0, 0];
  for (const [start, end] of lines) {
    let line = '';
    let hasWords = false;
    const origins: number[] = [];
    const keep: Range[] = [];
    const wraps: Wrap[] = [];
    for (let at = start; at < end;) {
      const keptEnd = passage.keep.get(at);
      const [space, wrapsHere] = spaces.get(at) ?? [];
      const next = Math.min(end, keptEnd ?? at + (space?.length ?? 1));
      let piece = text.slice(at, next);
      if (keptEnd) keep.push([line.length, line.length + piece.length]);
      else if (space) piece = space.includes('\n') && IS_UNSPACED.test(text[at - 1]) && IS_UNSPACED.test(text[next]) ? '' : ' ';
      else hasWords ||= /[\p{L}\ud800-\ud83b\ud840-\ud888]/u.test(piece);
      if (space && wrapsHere) wraps.push({ space, share: (at - start) / (end - start) });
      for (let unit = 0; unit < piece.length; unit++) origins.push(at + unit);
      line += piece;
      at = next;
    }
    const translation = hasWords ? translator.explain(line, { keep }) : undefined;
    if (!translation?.text.trim()) continue;

    copyUpTo(start);
    const wrapped = rewrap(translation.text, translation.words, wraps);
    // Beside a wall, a source without spaces has none to copy.
    const parts = (edge: string, wall: string | undefined, source: string): string =>
      wall?.trim() && IS_UNSPACED.test(source) && LETTER_OR_DIGIT.test(edge) && !IS_UNSPACED.test(edge) ? ' ' : '';
    out.text += parts(wrapped.text[0], text[start - 1], line[0]);
    const keptEnds = new Map(keep);
    for (const { range, sourceRanges } of wrapped.words) {
      const [from, to] = range.map((offset) => offset + out.text.length);
      const word = wrapped.text.slice(...range);
      const kept = sourceRanges.find(([a, b]) => keptEnds.get(a) === b && line.slice(a, b) === word);
      if (kept) out.kept.set(origins[kept[0]], from);
      const sources = sourceRanges.map(([a, b]): Range => [origins[a], origins[b - 1] + 1]);
      out.words.push({ range: [from, to], sourceRanges: sources, copied: kept !== undefined });
    }
    out.text += wrapped.text + parts(wrapped.text.slice(-1), text[end], line.slice(-1));
    copiedTo = end;
    weighted += translation.confidence * line.length;
    length += line.length;
  }
  copyUpTo(text.length);
  return length > 0 ? { ...out, confidence: weighted / length } : out;
}
