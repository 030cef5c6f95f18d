import { firstWhere } from '../../base/lists.ts';
import { SPACED_LETTER } from '../../text/characters.ts';
import {
  type Code,
  type Inline,
  isCode,
  type LineTranslator,
  pairTags,
  type TranslatedInlines,
} from '../../text/frame/inline.ts';
import { findIsolated } from '../../text/frame/isolates.ts';
import type { Layout } from '../../text/frame/layout.ts';
import type { MoveRange } from '../output/join.ts';
import type { Passage } from './lines.ts';
import { type PlacedLine, translatePassage } from './passage.ts';
import { JOINER } from '../../text/frame/technical.ts';
import { projectTags, type Span } from './project.ts';
import { protectSeams } from './seams.ts';

/** What the translator sees of a code that is no text. */
const OBJECT = '\ufffc';
/** Tags nested deeper than this become walls, which bounds the time and the recursion. */
const MAX_DEPTH = 64;

const standIn = (code: Code): string =>
  code.count?.toString() ??
  (code.literal && code.role === 'word' && !/\s\s|[^\S ]/.test(code.markup) ? code.markup : OBJECT);

/** What stands before or after a code, past one tag that encloses that. */
function beside(inlines: Inline[], index: number, step: 1 | -1): Inline {
  const next = inlines[index + step] ?? '';
  return isCode(next) && next.role === (step < 0 ? 'close' : 'open') ? inlines[index + 2 * step] : next;
}

/** A code that touches a word on just one side, or the end of a sentence, is not a word itself. */
function clings(before: Inline = '', after: Inline = ''): boolean {
  const [last, first] = [isCode(before) ? '' : before.slice(-1), isCode(after) ? '' : after.slice(0, 1)];
  return SPACED_LETTER.test(last) !== SPACED_LETTER.test(first) || /\p{Sentence_Terminal}/u.test(last);
}

export interface PlacedInlines extends TranslatedInlines {
  /** Their ranges count in the inlines as they are written, with each code's markup. */
  lines: PlacedLine[];
}

/** A code at an offset of a passage, where it takes up `length`. */
interface PlacedCode {
  at: number;
  code: Code;
  length: number;
}

/** From a passage to the same with its codes written out. Tags at the ends of a range stay outside it. */
function writingOut(codes: readonly PlacedCode[]): MoveRange {
  const growth = [0];
  codes.forEach(({ code, length }, nth) => growth.push(growth[nth] + code.markup.length - length));
  return ([start, end]) => {
    const from = start + growth[firstWhere(codes, ({ at, length }) => at + length > start)];
    return [from, Math.max(from, end + growth[firstWhere(codes, ({ at }) => at >= end)])];
  };
}

interface Parsed extends Passage {
  codes: PlacedCode[];
  spans: Span[];
  /** The codes that have stand-ins, by their offsets. */
  objects: Map<number, Code>;
}

function parse(inlines: Inline[], partners: Map<Code, Code>, walled: (code: Code) => boolean): Parsed {
  const parsed: Parsed = {
    text: '',
    keep: new Map(),
    walls: [],
    pairs: [],
    spans: [],
    codes: [],
    objects: new Map(),
  };
  const open: Span[] = [];
  /** The last word among the codes: its index, and where its kept stretch starts. */
  let last = { index: -Infinity, start: 0 };
  inlines.forEach((code, index) => {
    const at = parsed.text.length;
    if (!isCode(code)) {
      parsed.text += code;
      return;
    }
    const placed = { at, code, length: 0 };
    parsed.codes.push(placed);
    const parent = open.at(-1);
    if (parent?.close === code) {
      parent.range[1] = at;
      open.pop();
      return;
    }
    const close = partners.get(code);
    const tooDeep = close && (code.role === 'close' || open.length === MAX_DEPTH);
    const isWall = code.role === 'wall' || tooDeep || walled(code);
    const isWord =
      code.role === 'word' ||
      (code.role === 'unknown' && !clings(beside(inlines, index, -1), beside(inlines, index, 1)));
    if (isWall || isWord) {
      parsed.objects.set(at, code);
      placed.length = standIn(code).length;
      parsed.text += standIn(code);
      if (isWall) return void parsed.walls.push([at, parsed.text.length]);
      const before = inlines[index - 1];
      const joined =
        last.index === index - 1 || (last.index === index - 2 && !isCode(before) && JOINER.test(before));
      last = { index, start: joined ? last.start : at };
      parsed.keep.set(last.start, parsed.text.length);
      return;
    }
    const span: Span = { range: [at, at], open: code, close, children: [] };
    (parent?.children ?? parsed.spans).push(span);
    if (!close) return;
    open.push(span);
    parsed.pairs.push(span.range);
  });
  for (const [start, end] of findIsolated(parsed.text, [...parsed.keep])) parsed.keep.set(start, end);
  return parsed;
}

function attempt(parsed: Parsed, translator: LineTranslator, layout: Layout): PlacedInlines {
  const translation = translatePassage(parsed, translator, layout);
  const { text, kept, confidence } = translation;
  const tags = projectTags(parsed.spans, parsed.text, translation).map((tag) => ({ ...tag, length: 0 }));
  const objects = [...parsed.objects].flatMap(([offset, code]) => {
    const at = kept.get(offset);
    return at === undefined ? [] : { at, code, length: standIn(code).length };
  });
  const inlines: Inline[] = [];
  let from = 0;
  const codes = [...tags, ...objects].sort((a, b) => a.at - b.at);
  for (const { at, code, length } of codes) {
    inlines.push(text.slice(from, at), code);
    from = Math.max(from, at + length);
  }
  const [inSource, inTarget] = [writingOut(parsed.codes), writingOut(codes)];
  const lines = translation.lines.map(({ moveSource, moveTarget, ...line }): PlacedLine => ({
    ...line,
    moveSource: (range) => inSource(moveSource(range)),
    moveTarget: (range) => inTarget(moveTarget(range)),
  }));
  return { inlines: [...inlines, text.slice(from)].filter((inline) => inline !== ''), confidence, lines };
}

/** Each attempt that loses a code, or moves one past a fixed one, is followed by one with more walls. */
function keepingCodes(source: Inline[], translator: LineTranslator, layout: Layout): PlacedInlines {
  const codes = source.filter(isCode);
  const partners = pairTags(codes);
  // A lone tag may pair with one in another segment, so what lies on each side of it must stay there.
  const isFixed = (code: Code): boolean =>
    code.fixed ||
    code.role === 'wall' ||
    ((code.role === 'open' || code.role === 'close') && !partners.has(code));
  const sections = (order: Code[]): Map<Code, number> => {
    let section = 0;
    return new Map(order.map((code) => [code, isFixed(code) ? (section += 2) - 1 : section]));
  };
  const expected = sections(codes);
  for (const walled of [() => false, (code: Code) => isFixed(code) && !partners.has(code)]) {
    const translation = attempt(parse(source, partners, walled), translator, layout);
    const found = sections(translation.inlines.filter(isCode));
    if (codes.every((code) => found.get(code) === expected.get(code))) return translation;
  }
  return attempt(
    parse(source, partners, () => true),
    translator,
    layout,
  );
}

/** Translates a segment. Every code comes out once, pairs nest, and no code passes a fixed one. */
export function translateInlines(
  source: Inline[],
  translator: LineTranslator,
  layout: Layout,
): PlacedInlines {
  const seams = protectSeams(source);
  const translation = keepingCodes(seams.inlines, translator, layout);
  return { ...translation, inlines: seams.restore(translation.inlines) };
}
