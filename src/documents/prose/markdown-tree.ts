/** Markdown as GitHub reads it, and the syntax that generators of sites add to it. */
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Span } from '../text-format.ts';
import { type MarkdownNode, parseInPieces } from './markdown-pieces.ts';

export type { MarkdownNode };

const OPTIONS = {
  extensions: [gfm()],
  // The transforms find further addresses in text, and lose its offsets.
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

/** Templates and formulas. What is inside them is not Markdown. */
export const FOREIGN = new RegExp(
  [
    String.raw`\{\{[^{}\x60\r\n]{0,500}\}\}|\{%[^{}\x60\r\n]{0,500}%\}`,
    String.raw`\$\$(?:(?!~~~|\n\s*\n)[^$\x60]){1,5000}\$\$`,
    String.raw`(?<![\\\w$])\$(?![\s\d])[^$\x60|\r\n]{1,500}(?<![\s\\])\$(?![\w$])`,
  ].join('|'),
  'g',
);

/** `without` names constructs of the parser, which are then read as text. */
export function parseMarkdown(text: string, without: string[] = []): MarkdownNode {
  const hidden = text.replace(FOREIGN, (part) => part.replace(/(?<!^)[^\r\n](?!$)/g, 'x'));
  return parseInPieces(hidden, {
    ...OPTIONS,
    extensions: [...OPTIONS.extensions, { disable: { null: without } }],
  });
}

export const spanOf = ({ position }: MarkdownNode): Span => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
});

/** What lies between a node's delimiters. */
export function contentOf({ children = [] }: MarkdownNode): Span | undefined {
  const last = children.at(-1);
  return last && { start: spanOf(children[0]).start, end: spanOf(last).end };
}

/** The tags that do in HTML what the delimiters of each kind of emphasis do. */
export const EMPHASIS_TAGS: Partial<Record<string, string>> = {
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
};

/** The blocks that hold words. */
export const TEXT_BLOCKS: Set<string> = new Set(['paragraph', 'heading', 'tableCell']);
