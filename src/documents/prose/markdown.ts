/** Markdown. Each paragraph, heading and cell is a segment, and blocks of HTML are read as HTML. */
import { decoderOf } from '../../base/decoding.ts';
import { mapText } from '../../text/frame/inline.ts';
import type { Format, SegmentTranslation } from '../document.ts';
import {
  applyEdits,
  type Edit,
  type Extraction,
  type Merge,
  type Span,
  textFormat,
  type TranslationOf,
} from '../text-format.ts';
import { extract as extractHtml } from '../xml/html.ts';
import { readFrontMatter } from './front-matter.ts';
import { keepAnchors } from './markdown-anchors.ts';
import { BOX, findTitle, readBlock } from './markdown-inlines.ts';
import { parseWithinLimits } from './markdown-limits.ts';
import { type MarkdownNode, spanOf, TEXT_BLOCKS } from './markdown-tree.ts';
import { fillPlace } from './places.ts';

const STARTS_BOX = new RegExp(String.raw`(?<=^[ \t]{0,64})(?=${BOX})(?:\?\?\?\+|...) `, 'gm');

/** One of MkDocs's boxes holds what is indented under it, as a list's item does, so the parser is shown one. */
const boxesAsItems = (text: string): string =>
  text.replace(STARTS_BOX, (mark) => '-   '.padEnd(mark.length, 'x'));

/** Gives a box's first line back the signs that the parser took for an item's. */
function restoreBox(text: string, item: MarkdownNode): void {
  const { start } = spanOf(item);
  const first = item.children?.[0]?.children?.[0];
  if (/[!?=]/.test(text[start]) && first?.position)
    first.position.start = { ...first.position.start, offset: start };
}

/** A blank line would end a block of HTML. */
const withoutBlankLines = (translation?: SegmentTranslation): SegmentTranslation | undefined =>
  translation && {
    ...translation,
    inlines: mapText(translation.inlines, (part) => part.replace(/\n\s*\n/g, '\n')),
  };

function readHtml(text: string, span: Span, extraction: Extraction): (translationOf: TranslationOf) => Edit {
  const html = text.slice(span.start, span.end);
  // The mark overrules whatever encoding the block declares.
  const document = extractHtml(new TextEncoder().encode(`\ufeff${html}`), extraction);
  const lineStarts = [0, ...Array.from(html.matchAll(/\r{0,2}\n|\r/g), (end) => end.index + end[0].length)];
  const segments = document.segments.map((segment) =>
    extraction.add(span.start + lineStarts[segment.line - 1], segment),
  );
  return (translationOf) => {
    const merged = decoderOf('utf-8').decode(
      document.merge(segments.map(translationOf).map(withoutBlankLines)),
    );
    return { ...span, text: merged };
  };
}

function read(text: string, extraction: Extraction): Merge {
  const { end, places, labels } = readFrontMatter(text, extraction);
  const root = parseWithinLimits(
    extraction.name,
    text.slice(0, end).replace(/[^\r\n]/g, ' ') + boxesAsItems(text.slice(end)),
  );
  const htmlBlocks: ReturnType<typeof readHtml>[] = [];

  function visit(node: MarkdownNode, quotes: number): void {
    const context = { text, quotes, add: extraction.add };
    const span = spanOf(node);
    if (node.type === 'listItem') restoreBox(text, node);
    if (TEXT_BLOCKS.has(node.type)) places.push(...readBlock(context, node));
    else if (node.type === 'definition') places.push(...findTitle(context, node));
    else if (node.type !== 'html')
      node.children?.forEach((child) => visit(child, quotes + Number(node.type === 'blockquote')));
    else if (quotes === 0 || !/[\r\n]/.test(text.slice(span.start, span.end)))
      htmlBlocks.push(readHtml(text, span, extraction));
    else extraction.note('several lines of HTML in a block quote are not translated');
  }
  visit(root, 0);

  return (translationOf) => {
    const edits = [
      ...places.map((place) => ({ ...place, text: fillPlace(text, place, translationOf) })),
      ...htmlBlocks.map((edit) => edit(translationOf)),
    ];
    const changes = edits.filter((edit) => edit.text !== text.slice(edit.start, edit.end));
    return changes.length > 0
      ? applyEdits(text, [...labels, ...keepAnchors(text, root, changes, extraction.linked), ...edits])
      : text;
  };
}

export const extract: Format['extract'] = textFormat(read);
