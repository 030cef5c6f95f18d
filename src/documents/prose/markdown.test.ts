import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { extract, mergedWith, translated } from '../../../test/support/documents.ts';

test.each([
  ['# a b #\n\nc d\n===\n', '# B A #\n\nD C\n===\n'],
  ['a **b c** `d e` f', 'F `d e` **C B** A'],
  ['a [b c](x/y.md "d e") ![f g](h.png)', '![G F](h.png) [C B](x/y.md "E D") A'],
  ['a [b c] d\n\n[b c]: /x "e f"\n', 'D [C B][b c] A\n\n[b c]: /x "F E"\n'],
  ['a b[^n] c\n\n[^n]: d e\n', 'C B[^n] A\n\n[^n]: E D\n'],
  ['> - [ ] aa bb\n>   cc dd\n', '> - [ ] DD CC\n>   BB AA\n'],
  ['| a b | `c\\|d` e |\r\n|---|:-:|\r\n', '| B A | E `c\\|d` |\r\n|---|:-:|\r\n'],
  ['a b  \nc d\\\ne f', 'B A  \nD C\\\nF E'],
  ['a <https://x.org/a_b> www.x.org b', 'B www.x.org <https://x.org/a_b> A'],
  ['a <kbd>b c</kbd> <b>d</b>', '<b>D</b> <kbd>b c</kbd> A'],
  ['<p align="x">a b</p>\n\n<!-- a b -->\n', '<p align="x">B A</p>\n\n<!-- a b -->\n'],
  ['```js a b\nc d\n```\n\n    e f\n\n$$\ng h\n$$\n', null],
  ['a {{ b_c | d }} $e_f g$ h', 'H $e_f g$ {{ b_c | d }} A'],
  ['::: tip a b\nc d\n:::\n', '::: tip B A\nD C\n:::\n'],
  ['!!! warning "a b"\n    c d\n', '!!! warning "B A"\n    D C\n'],
  ['??? note\n    c d\n\n=== "e f"\n', '??? note\n    D C\n\n=== "F E"\n'],
  [
    '!!! note\n\n    a b\n\n    c d\n\n        e f\n\ng\n\n    h i\n',
    '!!! note\n\n    B A\n\n    D C\n\n        e f\n\nG\n\n    h i\n',
  ],
  [
    '???+ tip "a b"\r\n\r\n    === "c d"\r\n\r\n        e f\r\n',
    '???+ tip "B A"\r\n\r\n    === "D C"\r\n\r\n        F E\r\n',
  ],
  ['[a](#b-c-1)\n\n# B, `c`\n\nd\n# B c\n', '[A](#b-c-1)\n\n# `c` , B\n\nD\n\n<a id="b-c-1"></a>\n\n# C B\n'],
  ['[a](#b-c)\n\n> - # b c\n', '[A](#b-c)\n\n> - <a id="b-c"></a>\n>   # C B\n'],
  ['é f\n---\n\n[a]: #%C3%A9-f\n', '<a id="é-f"></a>\n\nF É\n---\n\n[a]: #%C3%A9-f\n'],
  ["import Tabs from '@theme/Tabs';\n\nimport a b\n", "import Tabs from '@theme/Tabs';\n\nB A IMPORT\n"],
  ['> [!NOTE]\n> a b\n\n## c d {#e-f}\n', '> [!NOTE]\n> B A\n\n## D C {#e-f}\n'],
  ['---\ntitle: a b # c\nslug: d e\n---\nf g', '---\ntitle: B A # c\nslug: d e\n---\nG F'],
  ['---\nlang: en-GB\n---\na b', '---\nlang: it\n---\nB A'],
  ['a^[b c] [d e][f g] [`h`] i', 'A^[C B] I [`h`] [E D][f g]'],
  ['---\rtitle: a b\r---\rc d\r', '---\rtitle: B A\r---\rD C\r'],
  ['a b^[c d.].', 'B A^[D C.].'],
  ['+++\ntitle = "a b"\nslug = "c d"\n+++\n', '+++\ntitle = "B A"\nslug = "c d"\n+++\n'],
  ['---\na b\n\n---\n', '---\nB A\n\n---\n'],
])('%j', async (source, expected) => expect(await translated('markdown', source)).toBe(expected ?? source));

test('emphasis that would not be read as such is written as HTML', async () => {
  const fake = { say: (word) => ({ a: '語', b: '「語」' })[word] ?? word, space: '' };
  expect(await translated('markdown', 'a **b** a', { fake })).toBe('語<strong>「語」</strong>語');
});

test('a bare address takes in no word, and signs make no formula', async () => {
  const document = await extract('markdown', 'a https://x.org/a b');
  const merged = document.merge([{ inlines: ['語', document.segments[0].source[1], '語 $a$'] }]);
  expect(Buffer.from(merged).toString()).toBe('語 https://x.org/a 語 \\$a\\$');
});

test.each(['yes', 'a: b', '#a', '12', '"a', '[a]'])('%s stays a string in the front matter', async (text) => {
  const written = mergedWith(await extract('markdown', '---\ntitle: word\n---\n'), () => text);
  expect(parse(written.split('---')[1], { version: '1.1' })).toEqual({ title: text });
});

const span = fc.constantFrom(
  'word',
  'two words',
  '*em*',
  '__strong__',
  '~~old~~',
  '`a * b`',
  '[link](u "title")',
  '![alt](p.png)',
  '[ref]',
  'x[^n]',
  '<b>tag</b>',
  '\\*',
  '&amp;',
  'end.',
);
const line = fc.array(span, { minLength: 1, maxLength: 4 }).map((spans) => `Start ${spans.join(' ')}`);
const block = fc
  .tuple(
    fc.constantFrom(
      '@',
      '@\n@',
      '# @',
      '@\n---',
      '> @\n> @',
      '- @\n  @\n- @',
      '1. > @',
      '@  \n@',
      '| @ | @ |\n|-|-|',
      '```\n@\n```',
    ),
    line,
    line,
  )
  .map(([shape, first, other]) => shape.replace('@', first).replaceAll('@', other));
const page = fc
  .tuple(fc.array(block, { minLength: 1, maxLength: 3 }), fc.constantFrom('\n', '\r\n'))
  .map(([blocks, end]) => [...blocks, '[ref]: /r', '[^n]: Note\n'].join('\n\n').replaceAll('\n', end));

/** All that is no text. */
function structureOf(text) {
  const describe = ({ type, url, value, depth, identifier, children = [] }) =>
    type === 'text' ? [] : [[type, url, depth, identifier, value], ...children.flatMap(describe)];
  const all = describe(fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
  // Emphasis may fall back on HTML.
  const tags = { '<em>': 'emphasis', '<strong>': 'strong', '<del>': 'delete' };
  return all
    .filter((node) => !/^<\/(?:em|strong|del)>$/.test(node[4]))
    .map((node) => tags[node[4]] ?? node.join(' ').trim());
}

test('untouched segments give the same bytes, and no translation changes the structure', async () => {
  const sign = fc.constantFrom(
    ...'*_`[]()<>#|\\~!&-+=:"$^ é\n',
    '1.',
    '---',
    '```',
    '<i>',
    '&lt;',
    '    ',
    '\n\n',
    '[ref]',
    '[^n]',
  );
  const said = fc
    .array(sign, { maxLength: 4 })
    .chain((signs) => fc.nat(signs.length).map((at) => signs.toSpliced(at, 0, 'z').join('').trim()));
  await fc.assert(
    fc.asyncProperty(page, fc.infiniteStream(said), async (text, words) => {
      const document = await extract('markdown', text);
      const copies = document.segments.map(({ source }) => ({ inlines: source, copied: true }));
      expect(Buffer.from(document.merge(copies)).toString()).toBe(text);
      const written = mergedWith(document, () => words.next().value);
      expect(structureOf(written), written).toEqual(structureOf(text));
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['a\n\n' + '- '.repeat(50000) + 'a', 'f, line 3: quotes, lists and emphasis are nested'],
  ['*a '.repeat(300) + 'b* '.repeat(300), 'nested more than 256 deep'],
  ['a\n\n' + '*a '.repeat(5000), 'f, line 3: this paragraph has over 4,000 signs'],
  ['a\nb\n\n' + 'a `b` c\n'.repeat(13_000), 'f, line 4: this paragraph has over 100,000 characters'],
])('limit %#', (text, message) => expect(extract('markdown', text)).rejects.toThrow(message));

test('code is under no limit on signs', async () => {
  expect((await extract('markdown', `a\n\n~~~\n${'a[i] *= 2;\n'.repeat(2000)}~~~`)).segments).toHaveLength(1);
});
