import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { po, readPairs } from '../../../../test/support/bilingual.ts';

const CATALOGUE = po(
  'Language: it_IT\\nContent-Type: text/plain; charset=ISO-8859-1\\nPlural-Forms: nplurals=2; plural=n != 1;',
  String.raw`msgid "a file"
msgid_plural "files"
msgstr[0] "un file"
msgstr[1] "più file"

msgctxt "menu"
msgid "two\nlines\n"
msgstr "due\nrighe\n"

#, c-format
msgid "%<PRIu64> bytes"
msgstr "%<PRIu64> byte"

#, fuzzy
msgid "dog"
msgstr "gatto"

msgid "hen"
msgstr ""

#~ msgid "old"
#~ msgstr "vecchio"
`,
);
const BYTES = Buffer.from(CATALOGUE, 'latin1');
const PAIRS = [
  ['a file', 'un file'],
  ['files', 'più file'],
  ['two lines', 'due righe'],
  ['%<PRIu64> bytes', '%<PRIu64> byte'],
];
const compile = (order) =>
  spawnSync('msgfmt', [`--endianness=${order}`, '-o-', '-'], { input: BYTES }).stdout;

describe('PO', () => {
  it.each([
    ['ISO8859-1', 'shift_jis'],
    ['CHARSET', 'windows-1252'],
  ])('decodes charset=%s under --encoding %s', async (charset, encoding) => {
    const text = po(`Content-Type: text/plain; charset=${charset}`, 'msgid "is"\nmsgstr "è"');
    const { pairs } = await readPairs({ 'it.po': Buffer.from(text, 'latin1') }, { encoding });
    expect(pairs).toEqual([['is', 'è']]);
  });

  it('reads finished messages, and counts the rest', async () => {
    expect(await readPairs({ 'a.po': BYTES })).toEqual({
      pairs: PAIRS,
      notes: ['a.po: read 4 pairs; left out 1 untranslated unit and 1 fuzzy unit'],
    });
  });

  it.each([
    ['0', 1, ['one 0', 'many 0']],
    ['n==0 ? 0 : n==1 ? 1 : 2', 3, ['many 0', 'one 1', 'many 2']],
    ['n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2', 3, ['one 0', 'many 1', 'many 2']],
  ])('pairs the forms of plural=%s', async (rule, count, expected) => {
    const forms = Array.from({ length: count }, (_, form) => `msgstr[${form}] "${form}"\n`).join('');
    const text = po(
      `Plural-Forms: nplurals=${count}; plural=${rule};`,
      `msgid "one"\nmsgid_plural "many"\n${forms}`,
    );
    expect((await readPairs({ 'it.po': text })).pairs.map((pair) => pair.join(' '))).toEqual(expected);
  });

  it.each([
    ['a.po', 'Language: it', 'it', 'en', ['gatto', 'cat']],
    ['app-it_IT.po', 'Language: ', 'it', 'en', ['gatto', 'cat']],
    ['it/LC_MESSAGES/a.po', '', 'it', 'en', ['gatto', 'cat']],
    ['a.po', '', 'de', 'fr', ['cat', 'gatto']],
    ['a.po', 'Language: en', 'de', 'en', ['cat', 'gatto']],
    ['a.po', 'Language: it\\nX-Source-Language: de', 'de', 'it', ['cat', 'gatto']],
  ])('finds the sides of %s with %j from %s to %s', async (name, header, from, to, pair) => {
    expect((await readPairs({ [name]: po(header) }, { from, to })).pairs).toEqual([pair]);
  });

  it('does not take English originals for another language', async () => {
    await expect(readPairs({ 'a.po': po('Language: it') }, { from: 'de' })).rejects.toThrow(
      /X-Source-Language/,
    );
  });
});

describe.skipIf(spawnSync('msgfmt', ['--version']).error)('MO, as msgfmt compiles it', () => {
  it.each(['little', 'big'])('reads %s-endian files', async (order) => {
    expect((await readPairs({ 'a.mo': compile(order) })).pairs).toEqual(PAIRS);
  });

  it('does not take the extension for Romanian', async () => {
    await expect(readPairs({ 'a.mo': compile('little') }, { to: 'ro' })).rejects.toThrow(
      /holds en and it-IT/,
    );
  });

  it('refuses a file that is cut short anywhere', async () => {
    const whole = compile('little');
    for (let length = 0; length < whole.length; length += 23) {
      await expect(readPairs({ 'a.mo': whole.subarray(0, length) })).rejects.toThrow(/cut short/);
    }
  });
});
