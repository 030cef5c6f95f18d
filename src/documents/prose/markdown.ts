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
import { BOX, findTitle, readBlock } from './markdown-inlines.ts';
import { parseWithinLimits } from './markdown-limits.ts';
import { type MarkdownNode, spanOf, TEXT_BLOCKS } from './markdown-tree.ts';
import { fillPlace } from './places.ts';

const STARTS_BOX = new RegExp(`^${BOX}`, 'm');

/** After a blank line, Markdown's parser takes the text of one of MkDocs's boxes for code. */
function hasBoxedText(text: string, { children = [] }: MarkdownNode): boolean {
  const raw = (node: MarkdownNode): string => text.slice(spanOf(node).start, spanOf(node).end);
  return children.some(
    (node, at) =>
      at > 0 &&
      node.type === 'code' &&
      /^\s/.test(raw(node)) &&
      children[at - 1].type === 'paragraph' &&
      STARTS_BOX.test(raw(children[at - 1])),
  );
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
    text.slice(0, end).replace(/[^\r\n]/g, ' ') + text.slice(end),
  );
  const htmlBlocks: ReturnType<typeof readHtml>[] = [];

  function visit(node: MarkdownNode, quotes: number): void {
    const context = { text, quotes, add: extraction.add };
    const span = spanOf(node);
    if (TEXT_BLOCKS.has(node.type)) places.push(...readBlock(context, node));
    else if (node.type === 'definition') places.push(...findTitle(context, node));
    else if (node.type !== 'html')
      node.children?.forEach((child) => visit(child, quotes + Number(node.type === 'blockquote')));
    else if (quotes === 0 || !/[\r\n]/.test(text.slice(span.start, span.end)))
      htmlBlocks.push(readHtml(text, span, extraction));
    else extraction.note('several lines of HTML in a block quote are not translated');
  }
  visit(root, 0);
  if (hasBoxedText(text, root))
    extraction.note(
      'in a box such as `!!! note`, text after a blank line is taken for code, and is not translated',
    );

  return (translationOf) => {
    const edits = [
      ...places.map((place) => ({ ...place, text: fillPlace(text, place, translationOf) })),
      ...htmlBlocks.map((edit) => edit(translationOf)),
    ];
    const isChanged = edits.some((edit) => edit.text !== text.slice(edit.start, edit.end));
    return isChanged ? applyEdits(text, [...labels, ...edits]) : text;
  };
}

export const extract: Format['extract'] = textFormat(read);
