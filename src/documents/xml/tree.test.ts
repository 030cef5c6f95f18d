import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { escapeXml, inherited, parseXml, streamXml, textOf } from './tree.ts';

async function read(bytes, encoding?) {
  const path = scratch({ 'a.xml': bytes })('a.xml');
  let text = '';
  for await (const roots of streamXml(path, () => true, { encoding })) text += roots.map(textOf).join('');
  return text;
}
const declared = (name) => `<?xml version="1.0" encoding="${name}"?><a>café</a>`;

describe('parsing XML', () => {
  it.each(['', '\ufeff', '\n ', '<?xml version="1.0"?>', '<!DOCTYPE a SYSTEM "a.dtd">\r\n'])(
    'gives offsets into the text after %j',
    (prolog) => {
      const pieces = ['x\r\n&amp;😀', '<m:b\r\nc="1">y</m:b >', '<![CDATA[a & <b>]]>', '<e/>', 'z'];
      const content = pieces.join('<!-- & --><?p q?>');
      const text = `${prolog}<a>${content}</a>\n`;
      const root = parseXml('a.xml', text);
      expect(root.children.map(({ start, end }) => text.slice(start, end))).toEqual(pieces);
      expect(text.slice(root.start, root.end)).toBe(`<a>${content}</a>`);
      expect(text.slice(root.contentStart, root.contentEnd)).toBe(content);
      expect(root.children[1]).toMatchObject({ name: 'b', tag: 'm:b', attributes: { c: '1' } });
      expect(textOf(root)).toBe('x\n&😀ya & <b>z');
    },
  );

  it.each([
    ['<a>\n<b></c></a>', /a\.xml, line 2, column 7: broken XML: unexpected close tag/],
    ['<a>\n<b>', /line 2, column 3: broken XML: unclosed tag: b/],
    ['<a>\nR & D\n\n</a>', /line 2, column 3: .*&amp;/],
    ['<a>\n<b c="R&D"/>\n&lt;</a>', /line 2, column 8: .*&amp;/],
    ['<a><![CDATA[ & ]]>\x01</a>', /column 19: .*control character/],
    ['<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>', /column 39: .*not expanded/],
    ['<!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]><a>&e;</a>', /not expanded/],
    ['<a>'.repeat(300), /nested more than 256 deep/],
    ['', /line 1, column 1: .*root element/],
  ])('reports %j', (text, message) => expect(() => parseXml('a.xml', text)).toThrow(message));

  it('reads back what it escapes', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'a<>&"]\r\n😀') }), (text) => {
        expect(textOf(parseXml('a.xml', `<a>${escapeXml(text)}</a>`))).toBe(text);
      }),
    );
    expect(escapeXml('a\0b\ud800c')).toBe('a b c');
  });

  it('streams elements across pieces of the file, with their ancestors', async () => {
    const path = scratch({ a: `<a l="x">${'<b>é&amp;<c>😀</c></b>'.repeat(9000)}</a>` })('a');
    const found = [];
    for await (const batch of streamXml(path, ({ name }) => name === 'b', {})) found.push(...batch);
    expect(found.map((element) => textOf(element) + inherited(element, 'l'))).toEqual(
      Array(9000).fill('é&😀x'),
    );
    expect(found[0].parent.children).toEqual([]);
  });
});

describe('decoding XML', () => {
  it.each([
    ['UTF-16LE', Buffer.from(`\ufeff${declared('utf-8')}`, 'utf16le'), 'shift_jis'],
    ['UTF-16BE', Buffer.from(`\ufeff${declared('utf-16')}`, 'utf16le').swap16(), undefined],
    ['unmarked UTF-16', Buffer.from(declared('utf-16'), 'utf16le'), 'utf-16le'],
    ['a declared encoding', Buffer.from(declared('ISO-8859-1'), 'latin1'), 'shift_jis'],
    ['declared UTF-8', gzipSync(declared('UTF-8')), 'windows-1252'],
    ['an undeclared encoding', Buffer.from('<a>café</a>', 'latin1'), 'windows-1252'],
    ['a false claim of UTF-8', Buffer.from(declared('utf-8'), 'latin1'), 'windows-1252'],
    ['UTF-8 that claims UTF-16', declared('utf-16'), undefined],
    ['UTF-8 that claims a legacy encoding', declared('windows-1251'), undefined],
  ])('reads %s', async (_, bytes, encoding) => expect(await read(bytes, encoding)).toBe('café'));

  it.each([
    [Buffer.from(`<a>${'x\n'.repeat(50000)}café</a>`, 'latin1'), /line 50001, column 4: .*UTF-8.*--encoding/],
    [Buffer.from('<a/>', 'utf16le'), /--encoding utf-16le/],
    ['<?xml version="1.0" encoding="x"?><a/>', /unknown encoding "x"/],
  ])('names the cause of bad text %#', (bytes, message) => expect(read(bytes)).rejects.toThrow(message));
});
