/**
 * From a paragraph's pieces to a segment, and back. A segment has short numbered codes, such as `<style 1>` and
 * `<note 2/>`, so paragraphs that read alike are translated alike, whatever their XML.
 */
import { type Code, type Inline, isCode, pairTags } from '../../text/frame/inline.ts';
import type { Span } from '../text-format.ts';
import { findMisfit } from './code-order.ts';
import {
  type Copied,
  isText,
  type Item,
  joinItems,
  type Piece,
  type Style,
  type StyledText,
} from './pieces.ts';

/** Gives a stretch of the member, with the translations of any paragraphs within it. */
export type Copy = (span: Span) => string;

export interface Paragraph {
  source: Inline[];
  /** `fail` is told what is wrong with the translation's codes. */
  write(translation: Inline[], copy: Copy, fail: (problem: string) => never): string;
}

/** White space that lays text out, and is more than a slip of the thumb. */
const GAP = /([ \t\r\n]{3,}|[\t\r\n]+)/;

/** Joins the runs that a spell checker or an editing session has cut. */
function joinRuns<Other extends Item | Copied>(pieces: (StyledText | Other)[]): (StyledText | Other)[] {
  const joined: (StyledText | Other)[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (isText(piece) && isText(last) && last.style.key === piece.style.key)
      joined[joined.length - 1] = { text: last.text + piece.text, style: last.style };
    else if (!isText(piece) || piece.text) joined.push(piece);
  }
  return joined;
}

/** A range that holds nothing, such as the bookmark for the last edit, is one mark and cuts no word. */
function joinEmptyPairs(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    const isEmpty =
      last &&
      !isText(last) &&
      !isText(piece) &&
      last.role === 'open' &&
      piece.role === 'close' &&
      last.name === piece.name;
    if (isEmpty) joined[joined.length - 1] = joinItems('mark', last.label, [last, piece]);
    else joined.push(piece);
  }
  return joined;
}

function cutGaps(piece: Piece): Piece[] {
  if (!isText(piece)) return [piece];
  return piece.text.split(GAP).flatMap((text, at): Piece | [] => {
    if (at % 2 === 1) return joinItems('wall', 'gap', [{ ...piece, text }]);
    return text ? { ...piece, text } : [];
  });
}

/** What the translation of a `source` that has only styles and gaps says. Gaps are walls, so they keep their order. */
export function plainText(translation: Inline[], source: string): string {
  const gaps = source.split(GAP).filter((_, at) => at % 2 === 1);
  return translation
    .map((inline) => (!isCode(inline) ? inline : inline.role === 'wall' ? gaps.shift() : ''))
    .join('');
}

/** The style of text outside all codes: the plainest that holds words, or of two such the more used. */
function baseStyle(pieces: Piece[]): Style | undefined {
  const texts = pieces.filter(isText).filter(({ text }) => /\p{L}/u.test(text));
  const lengths = new Map<string, number>();
  for (const { text, style } of texts) lengths.set(style.key, (lengths.get(style.key) ?? 0) + text.length);
  const lengthOf = ({ key }: Style): number => lengths.get(key) ?? 0;
  return texts
    .map(({ style }) => style)
    .sort((a, b) => a.key.length - b.key.length || lengthOf(b) - lengthOf(a))[0];
}

/** A lone space shows no style, so it takes that of the words round it. */
function restyleSpaces(pieces: Piece[], base: Style): Piece[] {
  return pieces.map((piece, at) => {
    if (!isText(piece) || piece.text !== ' ') return piece;
    const [before, after] = [pieces[at - 1], pieces[at + 1]];
    const isInside = isText(before) && isText(after) && before.style.key === after.style.key;
    return { text: ' ', style: isInside ? before.style : base };
  });
}

/** What each code stands for. The style of a closing code is the base. */
type Meanings = Map<Code, Item | Style>;

function toInlines(pieces: Piece[], base: Style, meanings: Meanings): Inline[] {
  const inlines: Inline[] = [];
  const code = (role: Code['role'], label: string, name: string | undefined, meaning: Item | Style): Code => {
    const made = { role, markup: label, ...(name && { name }) };
    meanings.set(made, meaning);
    return made;
  };
  let style = base;
  /** Words and marks since the last text. They stand inside a style only if it goes on after them. */
  let waiting: Code[] = [];
  const changeTo = (next: Style): void => {
    const changes = next.key !== style.key;
    if (changes && style.key !== base.key)
      inlines.push(code('close', style.position ?? 'style', 'style', base));
    for (const one of waiting) inlines.push(one);
    if (changes && next.key !== base.key) inlines.push(code('open', next.position ?? 'style', 'style', next));
    [style, waiting] = [next, []];
  };
  for (const piece of pieces) {
    if (isText(piece)) {
      changeTo(piece.style);
      inlines.push(piece.text);
    } else {
      waiting.push(code(piece.role, piece.label, piece.name, piece));
      if (piece.role !== 'word' && piece.role !== 'mark') changeTo(base);
    }
  }
  changeTo(base);
  return inlines;
}

/** Turns each code's label into markup that no other code of the segment has. */
function numberCodes(codes: Code[]): void {
  const partners = pairTags(codes);
  const numbers = new Map<Code | undefined, number>();
  let count = 0;
  for (const code of codes) {
    const number = numbers.get(partners.get(code)) ?? ++count;
    numbers.set(code, number);
    const tag = `${code.markup} ${number}`;
    code.markup = code.role === 'open' ? `<${tag}>` : code.role === 'close' ? `</${tag}>` : `<${tag}/>`;
  }
}

function write(
  base: Style,
  meanings: Meanings,
  ...[translation, copy, fail]: Parameters<Paragraph['write']>
): string {
  const byMarkup = new Map(Array.from(meanings, ([{ markup }, meaning]) => [markup, meaning]));
  const items: Item[] = [];
  let style = base;
  const fragments = translation.flatMap((inline): Item['fragments'] => {
    if (!isCode(inline)) return [{ text: inline, style }];
    const meaning = byMarkup.get(inline.markup) ?? fail(`adds ${inline.markup}`);
    if ('fragments' in meaning) {
      items.push(meaning);
      return meaning.fragments;
    }
    style = meaning;
    return [];
  });
  const misfit = findMisfit(
    [...meanings.values()].filter((meaning) => 'fragments' in meaning),
    items,
  );
  if (misfit) fail(`${misfit.problem} ${[...byMarkup].find(([, one]) => one === misfit.item)?.[0]}`);
  return joinRuns(fragments)
    .map((one) =>
      isText(one) ? one.style.write(one.text) : (one.before ?? '') + copy(one) + (one.after ?? ''),
    )
    .join('');
}

/** Nothing if the pieces hold no word. */
export function toParagraph(read: Piece[]): Paragraph | undefined {
  const runs = joinRuns(joinEmptyPairs(read));
  const base = baseStyle(runs);
  if (!base) return undefined;
  const meanings: Meanings = new Map();
  const source = toInlines(joinRuns(restyleSpaces(runs, base)).flatMap(cutGaps), base, meanings);
  numberCodes(source.filter(isCode));
  return { source, write: (...given) => write(base, meanings, ...given) };
}
