import { describe, expect, it } from 'vitest';
import { headerField, parsePo } from './po-syntax.ts';

const CATALOGUE = String.raw`msgid ""
msgstr "Language: it\n"

#, fuzzy
#~ msgid "old"
#~ msgstr "vecchio"

#, c-format
msgctxt "menu"
msgid "a \"b\"\t"
  "caf\303\251\x21\a\\"
msgstr ""
#, fuzzy, c-format
msgid "1"
msgid_plural "2"
msgstr[0] "uno"
msgstr[1] "d"
"ue"`;

describe('parsing PO', () => {
  it.each([CATALOGUE, `\ufeff${CATALOGUE.replaceAll('\n', '\r\n')}\r\n`])(
    'reads entries in order %#',
    (text) => {
      const { header, entries } = parsePo('a.po', text);
      expect(headerField(header.msgstr[0].text, 'language')).toBe('it');
      expect(entries).toMatchObject([
        { line: 9, flags: ['c-format'], msgctxt: { text: 'menu' }, msgid: { text: 'a "b"\tcafé!\x07\\' } },
        {
          flags: ['fuzzy', 'c-format'],
          msgidPlural: { text: '2' },
          msgstr: [{ text: 'uno' }, { text: 'due' }],
        },
      ]);
      const { start, end } = entries[1].msgstr[1];
      expect(text.slice(start, end)).toMatch(/^msgstr\[1\] "d"\s+"ue"$/);
    },
  );

  it.each([
    ['msgid "a"\nmsgstr "b\n"', /a\.po, line 2: the string has no closing/],
    ['msgid "a"\nmsgstr "a "b" c"', /line 2: expected msgid or msgctxt, but found b" c"/],
    ['msgid "a"\n\nmsgid "b"', /line 3: expected msgstr/],
    ['msgid "a"\nmsgid_plural "b"\nmsgstr[1] "c"', /line 3: expected msgstr\[0\]/],
    ['msgid\nmsgstr "b"', /line 1: a string .* must follow/],
    ['msgid "C:\\dir"', /line 1: unknown escape \\d/],
    ['\nmsgid "a"', /line 2: the file ends/],
    ['"a"', /line 1: expected msgid/],
  ])('reports %j', (text, message) => expect(() => parsePo('a.po', text)).toThrow(message));
});
