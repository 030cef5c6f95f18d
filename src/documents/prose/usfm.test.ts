import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extract, mergedWith, translated } from '../../../test/support/documents.ts';

const HEAD = '\\id MRK a remark\n\\c 1\n\\p\n';

test.each([
  ['\\v 1 a \\add b c\\add* d \\v 2 e f\n', '\\v 1 D \\add C B\\add* A \\v 2 F E\n'],
  ['\\v 1 a b\\f + \\fr 1:1 \\fq c d \\ft e f\\f* g', '\\v 1 G B\\f + \\fr 1:1 \\fq D C \\ft F E\\f* A'],
  ['\\v 1 a b\\x - \\xo 1:1 \\xt Gen 1:2\\x*', '\\v 1 B A\\x - \\xo 1:1 \\xt Gen 1:2\\x*'],
  ['\\v 1 a b\r\n\\q2 c d\r\n\\q1\r\n\\v 2 e', '\\v 1 B A\r\n\\q2 D C\r\n\\q1\r\n\\v 2 E'],
  ['\\v 1 a \\w b|lemma="c d"\\w*', '\\v 1 \\w B|lemma="c d"\\w* A'],
  ['\\s1 a b\n\\rem c d\n', '\\s1 B A\n\\rem c d\n'],
  ['\\fig a b|src="c d.png"\\fig*', '\\fig B A|src="c d.png"\\fig*'],
  ['\\fig c|d.png|col|||a b|1:1\\fig*', '\\fig c|d.png|col|||B A|1:1\\fig*'],
])('%j', async (source, expected) => expect(await translated('usfm', HEAD + source)).toBe(HEAD + expected));

test('a segment is known by its verse', async () => {
  const text =
    '\\id mrk\n\\mt1 T\n\\c 2\n\\s1 H\n\\p\n\\v 1 a\\f + \\ft n\\f*\n\\q1 b\n\\s H\n\\p c\n\\v 2-3 d\n\\esb\n\\p s\n\\esbe\n';
  expect((await extract('usfm', text)).segments.map(({ key }) => key)).toEqual(
    ['1:0/mt', '2:0/s', '2:1', '2:1/f', '2:1/s', '2:1#2', '2:2-3', '2:2-3/p'].map((key) => `MRK ${key}`),
  );
});

test('untouched segments give the same bytes, and no translation changes a marker', async () => {
  const part = fc.constantFrom(
    'word ',
    'two words. ',
    '\\nd name\\nd* ',
    '\\wj said \\+add it\\+add*\\wj*',
    '\\f + \\fr 1:1 \\ft note\\f*',
    '\n\\q1 ',
    '\n\\b\n\\p ',
    '\n\\v 4 ',
    '\n\\s title\n\\p ',
    '\\w a|b\\w* ',
    '// ',
    'a~b ',
  );
  const said = fc
    .array(fc.constantFrom('\\', '\\v 9 ', '|', '~', '/', '*', 'z', '\n', ' '), { maxLength: 4 })
    .map((signs) => signs.join(''));
  const markersOf = (text) => text.match(/\\\+?\w+\*?(?: \d)?|\|.?|\/\//g);
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 12 }), said, async (parts, signs) => {
      const text = `${HEAD}\\v 1 ${parts.join('')}`;
      const document = await extract('usfm', text);
      const copies = document.segments.map(({ source }) => ({ inlines: source, copied: true }));
      expect(Buffer.from(document.merge(copies)).toString()).toBe(text);
      expect(markersOf(mergedWith(document, () => `z${signs}z`))).toEqual(markersOf(text));
    }),
  );
});

test('a note that is never ended, and other text, are refused', async () => {
  await expect(extract('usfm', `${HEAD}\\v 1 a\\f + b\n\\v 2 c\\f*`)).rejects.toThrow(
    'f, line 4: \\f is never ended',
  );
  await expect(extract('usfm', 'words')).rejects.toThrow('starts with a marker');
});
