import fc from 'fast-check';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { parseInPieces } from './markdown-pieces.ts';

const OPTIONS = {
  extensions: [gfm()],
  mdastExtensions: gfmFromMarkdown().map((one) => ({ ...one, transforms: [] })),
};
const LINES = [
  ...[
    '',
    '',
    '',
    '',
    'Words *and* more',
    '# Title',
    '===',
    '---',
    '    code',
    '  further',
    '```',
    '<!--',
    '-->',
    '<div>',
  ],
  ...['- item', '- [ ] task', '  - inner', '1. first', '7. seventh', '> quote', '> - quoted item', '>'],
  ...['a | b', '- | -', 'See [ß] and [^n]', '[ß]: /url', '"a title', 'ends"', '[^n]: Note'],
];

/** Containers only group the rest, and where they end depends on what follows. */
const outline = (node, depth = 0) => {
  const inner = (node.children ?? []).flatMap((child) => outline(child, depth + 1));
  if (['root', 'list', 'listItem', 'blockquote', 'footnoteDefinition'].includes(node.type)) return inner;
  const { start, end } = node.position;
  return [[node.type, depth, start.line, start.offset, node.type === 'code' || end.offset], ...inner];
};

test('a document in pieces has the blocks and links that it has whole', () => {
  const documents = fc.array(fc.constantFrom(...LINES), { minLength: 8, maxLength: 30 });
  fc.assert(
    fc.property(
      documents,
      fc.constantFrom('\n', '\r\n'),
      fc.integer({ min: 1, max: 30 }),
      (lines, end, length) => {
        const text = lines.join(end);
        expect(outline(parseInPieces(text, OPTIONS, length))).toEqual(
          outline(parseInPieces(text, OPTIONS, Infinity)),
        );
      },
    ),
    { numRuns: 150 },
  );
});
