import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { escapeXml, parseXml, textOf } from './tree.ts';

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
});
