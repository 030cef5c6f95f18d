import { readFileSync } from 'node:fs';
import { parse as parseIcu } from '@formatjs/icu-messageformat-parser';
import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { fakeTranslator } from '../../../test/support/fake-translator.ts';
import { hasShared, shared } from '../../../test/support/files.ts';
import { tables, WRITERS } from '../../../test/support/resource-files.ts';
import { translateDocument } from '../../batch/translate-document.ts';
import { writeInlines } from '../../text/frame/inline.ts';
import { documentFormatOf, extractDocument } from '../index.ts';
import { pairByKey } from './keys.ts';
import { withIcuCategories } from './plural-categories.ts';

const { raw } = String;
const bytesOf = (text) => new TextEncoder().encode(text);
const textOf = (bytes) => new TextDecoder().decode(bytes);
const extract = (name, text, to = 'de') =>
  extractDocument(bytesOf(text), documentFormatOf(name), { name, from: 'en', to });

/** Into capitals, by default in the same order. */
async function translate(name, text, to = 'de', options = { order: (words) => words }) {
  const format = documentFormatOf(name);
  return textOf(
    await translateDocument(bytesOf(text), format, fakeTranslator(options), { name, from: 'en', to }),
  );
}
const translateJson = async (value, to, name = 'en.json') =>
  JSON.parse(await translate(name, JSON.stringify(value), to));
const android = (body) =>
  `<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">${body}</resources>`;
const qt = (messages, language = 'en') =>
  `<TS version="2.1" language="${language}"><context><name>Main</name>${messages}</context></TS>`;
const unit = (value, state = 'translated') => ({ stringUnit: { state, value } });

describe('JSON', () => {
  test('changes nothing but the text', async () => {
    const file = (a, b) =>
      `{ // note\r\n  "open" : "${a}",\r\n  "n": 1.50, "list": ["${b}", null], "u": "\\/",\r\n}`;
    expect(await translate('en.json', file('Open it', 'Close'))).toBe(file('OPEN IT', 'CLOSE'));
  });

  test.each([
    'https://example.org/a',
    '#ff00aa',
    'darkBlue',
    'menu.open',
    'snake_case',
    'MMM d, yyyy',
    '12px',
    'Ctrl+Shift+s',
    'en-US',
  ])('keeps %s', async (value) =>
    expect(await translateJson({ a: value, b: 'word' })).toEqual({ a: value, b: 'WORD' }),
  );

  test.each([
    [{ align: 'left', type: 'button' }, {}],
    [{ title: 'the door', textAlign: 'center', icon: 'arrow-up' }, { title: 'THE DOOR' }],
    [[{ type: 'submit', label: 'save' }], { 0: { type: 'submit', label: 'SAVE' } }],
    [
      { type: 'Button', align_left: 'left' },
      { type: 'BUTTON', align_left: 'LEFT' },
    ],
    [
      { name: 'nome', type: 'tipo' },
      { name: 'NOME', type: 'TIPO' },
    ],
    [
      { size: 'size', kind: 'sort', help: 'Help' },
      { size: 'SIZE', kind: 'SORT', help: 'HELP' },
    ],
  ])('tells the settings from the labels in %j', async (table, changes) => {
    const { a } = await translateJson({ a: table, b: 'word' });
    expect({ ...a }).toEqual({ ...table, ...changes });
  });

  test.each([
    '{{count}}',
    '$t(album, {"count": 2})',
    '@:menu.open',
    "{'@'}",
    "{'a|b'}",
    ':name',
    '%name%',
    '|',
  ])('keeps the placeholder %s', async (kept) =>
    expect(await translateJson({ a: `add ${kept} here` })).toEqual({ a: `ADD ${kept} HERE` }),
  );

  test("adds i18next's plurals, and not to a key that only looks like one", async () => {
    const source = { file_one: 'one file', file_other: '{{count}} files', gender_other: 'other' };
    const all = '{{count}} FILES';
    expect(await translateJson(source, 'ru')).toEqual({
      file_one: all,
      file_few: all,
      file_many: all,
      file_other: all,
      gender_other: 'OTHER',
    });
    expect(await translateJson(source, 'de')).toEqual({
      file_one: 'ONE FILE',
      file_other: all,
      gender_other: 'OTHER',
    });
    expect(Object.keys(await translateJson(source, 'quc'))).toEqual(Object.keys(source));
  });

  test("translates only an extension's messages", async () => {
    const file = (message) => ({
      a: { message, description: 'A note', placeholders: { user: { content: '$1', example: 'Ann' } } },
    });
    expect(await translateJson(file('hello $user$ see $LINK_START$this$LINK_END$'))).toEqual(
      file('HELLO $user$ SEE $LINK_START$THIS$LINK_END$'),
    );
  });

  test("keeps ARB's metadata, and completes its plurals", async () => {
    const source = {
      '@@locale': 'en',
      n: '{n, plural, =1{a file} other{{n} files}}',
      '@n': { description: 'A note' },
    };
    expect(await translateJson(source, 'ru', 'app.arb')).toEqual({
      ...source,
      '@@locale': 'ru',
      n: '{n, plural, =1{A FILE} one{{n} FILES} few{{n} FILES} many{{n} FILES} other{{n} FILES}}',
    });
    expect((await translateJson(source, 'de', 'app.arb')).n).toBe('{n, plural, =1{A FILE} other{{n} FILES}}');
  });

  test('completes plurals inside other choices', () => {
    const inner = '{m, plural, one {a} other {# b}}';
    const [select] = parseIcu(
      withIcuCategories(`{g, select, other {{n, plural, other {x ${inner}}}}}`, 'ru'),
    );
    const { options } = select.options.other.value[0];
    expect(Object.keys(options)).toEqual(['one', 'few', 'many', 'other']);
    for (const { value } of Object.values(options)) {
      expect(Object.values(value[1].options).map((form) => form.value.length)).toEqual([2, 2, 2, 2]);
    }
  });
});

describe('YAML', () => {
  test("renames Rails's root, adds plurals, and keeps styles, comments, anchors and settings", async () => {
    const file = (root, words, added) =>
      `# note\n${root}:\n  a: &x ${words} # why\n  b: *x\n  c: '${words}'\n  d: |\n    ${words}\n\n  e: >-\n    ${words}\n  date:\n    order: [year, :day]\n  f:\n${added}    other: "%{count} ${words}"\n`;
    const added = ['one', 'few', 'many'].map((name) => `    ${name}: "%{count} SOME FILES"\n`).join('');
    expect(await translate('en.yml', file('en', 'some files', ''), 'ru')).toBe(
      file('ru', 'SOME FILES', added),
    );
  });

  test('quotes what YAML 1.1 would read as false', async () => {
    expect(await translate('en.yml', 'en:\n  a: nope\n', 'no', { say: () => 'No' })).toBe(
      '"no":\n  a: "No"\n',
    );
  });

  test('takes a short key for no language', async () => {
    expect(await translate('en.yml', 'app:\n  a: word\n')).toBe('app:\n  a: WORD\n');
  });
});

describe('Android', () => {
  test('keeps what is untranslatable, references, markup and quotes', async () => {
    const file = (word) =>
      android(
        `<string name="a" translatable="false">fixed</string><string name="b">@string/a</string><color name="c">red</color>` +
          `<string name="d">"${word} "</string><string name="e"><b>${word}</b> <xliff:g id="n">Name</xliff:g></string>` +
          raw`<string name="f"><![CDATA[<i>${word}</i>\n${word}]]></string><string-array name="g"><item>${word}</item></string-array>`,
      );
    expect(await translate('strings.xml', file('word'))).toBe(file('WORD'));
  });

  test('adds quantities', async () => {
    const plurals = (items) =>
      android(
        `<plurals name="n">${Object.entries(items)
          .map(([name, text]) => `\n <item quantity="${name}">${text}</item>`)
          .join('')}</plurals>`,
      );
    const all = '%d DAYS';
    expect(await translate('strings.xml', plurals({ one: 'a day', other: '%d days' }), 'ru')).toBe(
      plurals({ one: all, few: all, many: all, other: all }),
    );
  });
});

test.each([
  ['a.strings', '/* note */\n"k" = "%@ of %ld";', '/* note */\n"k" = "%2$ld OF %1$@";'],
  ['a.strings', 'k = "%#@files@ left";', 'k = "LEFT %#@files@";'],
  ['a.properties', '# note\nk : %s of \\\n  %d\n', '# note\nk : %2$d OF %1$s\n'],
  [
    'a.resx',
    '<root><data name="k"><value>&amp;Open {0}</value></data></root>',
    '<root><data name="k"><value>{0} &amp;OPEN</value></data></root>',
  ],
])('%s keeps its arguments when their order changes: %s', async (name, source, target) => {
  expect(await translate(name, source, 'de', {})).toBe(target);
});

test('a bundle doubles apostrophes only for MessageFormat, and stays ASCII', async () => {
  const file = await translate('a.properties', 'a=x {0}\nb=x\n', 'fr', {
    say: (word) => word.replace('x', "l'été"),
    order: (words) => words,
  });
  expect(file).toBe(raw`a=l''\u00e9t\u00e9 {0}` + '\n' + raw`b=l'\u00e9t\u00e9` + '\n');
});

test('resx keeps typed and locked values', async () => {
  const file = (word) =>
    `<root><resheader name="r"><value>text</value></resheader><data name="a" type="System.Drawing.Color"><value>Blue</value></data><data name="&gt;&gt;b.Name"><value>button</value></data><data name="c"><value>Name</value><comment>{Locked}</comment></data><data name="d"><value>${word}</value></data></root>`;
  expect(await translate('a.resx', file('word'))).toBe(file('WORD'));
});

test.each([
  ['ru', 3],
  ['fr', 2],
  ['tr', 1],
])('Qt gets %s with %i forms, and keeps what is done or obsolete', async (to, count) => {
  const file = (forms) =>
    qt(
      `<message numerus="yes"><source>%n files</source><translation type="unfinished">${forms}</translation></message>` +
        '<message><source>a</source><translation>done</translation></message><message><source>old</source><translation type="vanished"/></message>',
      to,
    );
  expect(await translate('a.ts', file('<numerusform/>'), to)).toBe(
    file('<numerusform>%n FILES</numerusform>'.repeat(count)),
  );
});

test('a string catalogue gets the language where it lacks it', async () => {
  const plural = (forms) => ({ variations: { plural: forms } });
  const en = plural({ one: unit('a day'), other: unit('%lld days') });
  const strings = {
    Open: {},
    Name: { shouldTranslate: false },
    done: { localizations: { ru: unit('да') } },
    days: { localizations: { en } },
  };
  const days = unit('%lld DAYS', 'needs_review');
  expect((await translateJson({ sourceLanguage: 'en', strings }, 'ru', 'a.xcstrings')).strings).toEqual({
    ...strings,
    Open: { localizations: { ru: unit('OPEN', 'needs_review') } },
    days: { localizations: { en, ru: plural({ one: days, few: days, many: days, other: days }) } },
  });
});

describe('CSV', () => {
  test('gets a column', async () => {
    expect(
      await translate(
        'a.csv',
        'Title\r\nid;English (en);en_notes\r\na;"a word";why\r\n\r\nb;#fff\r\nc;=A1;\r\n',
      ),
    ).toBe(
      'Title\r\nid;English (en);en_notes;de\r\na;"a word";why;"A WORD"\r\n\r\nb;#fff;;#fff\r\nc;=A1;;\r\n',
    );
  });

  test('has the empty cells of its column filled', async () => {
    expect(await translate('a.csv', 'de-DE,en\nda,here\n,word\n')).toBe('de-DE,en\nda,here\nWORD,word\n');
  });

  test.each(['=cmd', '+x', '-x', '@x'])('gets no formula from %s', async (word) => {
    expect(await translate('a.csv', 'en\nword\n', 'de', { say: () => word })).toBe(`en,de\nword,'${word}\n`);
  });

  test('copies a value without words as it is', async () => {
    expect(await translate('a.csv', 'en\nword\n-5%\n+1 555 0100\n', 'de')).toBe(
      'en,de\nword,WORD\n-5%,-5%\n+1 555 0100,+1 555 0100\n',
    );
  });
});

test.each([
  ['a.json', '{\n"a": "b"\n"c": 1}', /line 3: broken JSON: comma expected/],
  ['a.json', '['.repeat(100_000), /nested more than 256/],
  ['a.yml', 'a: b\n c: "d\n', /line \d: broken YAML/],
  ['a.yml', `a: ${'['.repeat(300)}${']'.repeat(300)}`, /nested more than 256/],
  ['a.yml', '- '.repeat(100_000), /nested more than 256/],
  ['a.xml', `<resources>${'<b>'.repeat(300)}`, /nested more than 256/],
  ['a.yml', 'fr:\n  a: b\n', /the root key "fr"/],
  ['a.yml', 'en:\n  a: b\nde:\n  a: b\n', /several languages/],
  ['a.strings', '"a" = "b";\n"c" = "d"\n"e" = "f";', /line 2: .*expected ";"/],
  ['pom.xml', '<project/>', /its root is <project>/],
  ['main.ts', 'export {};', /not a Qt translation file/],
  ['a.ts', qt('', 'fr'), /language "fr"/],
  ['a.csv', 'key,text\na,b\n', /no column headed "en"/],
  ['a.csv', 'key,en\na,b,c\n', /line 2: this row has more cells/],
  ['a.csv', 'key,en\na,"b\n', /line 2: broken CSV/],
])('refuses %s, case %#', async (name, text, message) => {
  await expect(extract(name, text)).rejects.toThrow(message);
});

test.each([
  ['a.properties', 'k=one \\\r  two\rl=three'],
  ['a.yml', 'k: one\r  two\rl: three'],
  ['a.csv', 'notes,en,Key\rx,one two,k\rx,three,l'],
])('%s is read with CR alone for a line end', async (name, text) => {
  const { segments } = await extract(name, text);
  expect(segments.map(({ key, source }) => [key, ...source])).toEqual([
    ['k', 'one two'],
    ['l', 'three'],
  ]);
});

test.each(Object.entries(WRITERS))(
  'a generated %s gives its messages, and takes them back unchanged',
  async (name, writers) => {
    await fc.assert(
      fc.asyncProperty(tables, fc.constantFrom(...writers), async (table, write) => {
        const { segments, merge } = await extract(name, write(table, 'en'), 'en');
        expect(Object.fromEntries(segments.map(({ key, source }) => [key, writeInlines(source)]))).toEqual(
          table,
        );
        expect(textOf(merge(segments.map(({ source }) => ({ inlines: source }))))).toBe(write(table, 'en'));
      }),
      { seed: 1, numRuns: 50 },
    );
  },
);

test('a translation is paired with its source by key', async () => {
  const read = async (value) => (await extract('a.json', JSON.stringify(value), '')).segments;
  const sources = await read({ a: 'A', lost: 'B', n_one: 'C', n_other: 'D', colour: '#fff' });
  const targets = await read({ n_one: 'c', n_few: 'few', n_other: 'd', a: 'a', extra: 'e' });
  const pairs = pairByKey(sources, targets).map(
    ({ source, target }) => `${writeInlines(source)}=${writeInlines(target)}`,
  );
  expect(pairs).toEqual(['C=c', 'D=few', 'D=d', 'A=a', 'B=']);
});

describe('any text comes back from a file as it was put in', () => {
  const sign = fc.constantFrom(...'ab é\n\t\\\'"<>&#:=-@?,;[]{}|!*\u00a0😀', 'no', ']]>', ': ', '  ');
  const texts = fc.array(sign, { minLength: 1, maxLength: 8 }).map((signs) => signs.join(''));
  const yaml = (file) => parseYaml(file, { version: '1.1' }).k;
  // Without a parser of the format's own, ours reads it back.
  test.each([
    ['a.json', '{"k": "word"}', (file) => JSON.parse(file).k],
    ['a.yml', 'k: word\n', yaml],
    ['a.yml', '{k: word, l: 1}', yaml],
    ['a.yml', "k: 'word'\n", yaml],
    ['a.yml', 'k: |- # note\n  word\nl: 1\n', yaml, (text) => text.trimEnd() === text],
    ['a.yml', 'k: >-\n  word\nl: 1\n', yaml, (text) => text.trimEnd() === text],
    ['a.csv', 'en\nword\n', (file) => parseCsv(file)[1][1], (text) => !/^\s*[=@\t-]/.test(text)],
    ['a.xml', android('<string name="k">word</string>')],
    ['a.xml', android('<string name="k">"word"</string>')],
    ['a.xml', android('<string name="k"><![CDATA[word]]></string>')],
    ['a.properties', 'k word\nl=1'],
    ['a.strings', 'k = word;'],
    ['a.resx', '<root><data name="k"><value>word</value></data></root>'],
  ])('%s: %s', async (name, file, parse, applies = () => true) => {
    const document = await extract(name, file);
    await fc.assert(
      fc.asyncProperty(texts.filter(applies), async (text) => {
        const merged = textOf(document.merge([{ inlines: [text] }]));
        const again = await extract(name, merged);
        expect(parse ? parse(merged) : writeInlines(again.segments[0].source)).toBe(text);
        if (name !== 'a.csv')
          expect(
            textOf(again.merge(again.segments.map(({ source }) => ({ inlines: source, copied: true })))),
          ).toBe(merged);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test
  .skipIf(!hasShared)
  .each([
    'feishin/en.json',
    'privacybadger/en_US/messages.json',
    'flutter-gallery/intl_en.arb',
    'rails-i18n/en.yml',
    'devise-i18n/en.yml',
    'etar/values/strings.xml',
    'cryptomator/strings.properties',
    'sparkle/Base.lproj/Sparkle.strings',
    'loop/Localizable.xcstrings',
    'bcuninstaller/Localisable.resx',
    'flameshot/Internationalization_en.ts',
    'keepassxc/keepassxc_de.ts',
  ])('%s stays the same when its segments do (needs ../shared)', async (name) => {
  const bytes = readFileSync(shared(`data/formats/${name}`));
  // Without a target, a file in one language gets no new label or plural.
  const to = /\.(?:ts|xcstrings)$/.test(name) ? 'de' : '';
  const { segments, merge } = await extractDocument(bytes, documentFormatOf(name), { name, from: 'en', to });
  expect(segments.length).toBeGreaterThan(40);
  const untouched = segments.map(({ source, target }) =>
    target ? undefined : { inlines: source, copied: true },
  );
  expect(Buffer.compare(merge(untouched), bytes)).toBe(0);
});
