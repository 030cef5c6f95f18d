import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { BILINGUAL_WRITERS, tables, WRITERS } from '../../../test/support/resource-files.ts';
import { needsTranslation } from '../../documents/document.ts';
import { documentFormatOf, extractDocument, isBilingual } from '../../documents/index.ts';
import { readCorpora, readLargeCorpora } from '../../formats/corpora/index.ts';
import { pairFiles } from '../../formats/corpora/translations/index.ts';
import { mapText, writeInlines } from '../../text/frame/inline.ts';
import { checkFile } from '../check-file.ts';
import { workOn } from './rerun.ts';

const shout = (text) => text.replace(/(?<![%{\w])\p{L}+/gu, (word) => word.toUpperCase());

/** A source and its translation, into capitals. */
function project(name, existing = undefined) {
  const at = scratch(existing === undefined ? {} : { [`out.${name}`]: existing });
  const [source, out, format] = [at(name), at(`out.${name}`), documentFormatOf(name)];
  const notes = [];
  const read = () => readFileSync(out, 'utf8');
  return {
    source,
    out,
    notes,
    read,
    record: at(`.out.${name}.tsuji`),
    setSource: (text) => writeFileSync(source, text),
    edit: (from, to) => writeFileSync(out, read().replace(from, to)),
    async run(text, { say = shout, meanwhile = () => undefined, isFound = false, ...given } = {}) {
      writeFileSync(source, text);
      const options = { name, from: 'en', to: 'de', note: (note) => notes.push(note), ...given };
      const bytes = Buffer.from(text);
      const document = await extractDocument(bytes, format, options);
      const work = await workOn({ source, out, isFound, bytes, format, document }, options);
      if (typeof work === 'string') return read();
      const { segments, merge } = work.document;
      meanwhile();
      await work.save(
        merge(
          segments.map((one) => (needsTranslation(one) ? { inlines: mapText(one.source, say) } : undefined)),
        ),
      );
      return read();
    },
    async table() {
      const languages = isBilingual(format) ? { from: 'en', to: 'de' } : { from: '', to: '' };
      const { segments } = await extractDocument(readFileSync(out), format, { name, ...languages });
      return Object.fromEntries(segments.map((one) => [one.key, writeInlines(one.target ?? one.source)]));
    },
    async check(accept = undefined) {
      const { flags, unreviewed } = await checkFile(source, { translation: out, accept });
      const keys = (list) => list.map(({ key }) => key ?? 'file');
      return { stale: keys(flags.filter(({ kind }) => kind === 'stale')), unreviewed: keys(unreviewed) };
    },
  };
}

const mapValues = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([key, text]) => [key, change(text)]));
const byPerson = (table) => mapValues(table, (text) => `my ${text}`);
const RUNS = { seed: 1, numRuns: 15 };

describe("whatever the source becomes, a person's entries stay and the machine's follow it", () => {
  test.each(Object.keys(WRITERS))(
    '%s',
    async (name) => {
      const writers = fc.constantFrom(...WRITERS[name]);
      await fc.assert(
        fc.asyncProperty(
          tables,
          tables,
          tables,
          writers,
          writers,
          async (first, second, own, write, writeOwn) => {
            const done = byPerson(own);
            const { run, table, read } = project(name, writeOwn(done, 'de'));
            const comments = read().match(/above|beside/g)?.length ?? 0;
            for (const source of [first, { ...own, ...second }]) {
              await run(write(source, 'en'));
              expect(await table()).toEqual({ ...mapValues(source, shout), ...done });
            }
            expect(read().match(/above|beside/g)?.length ?? 0).toBeGreaterThanOrEqual(comments);
          },
        ),
        RUNS,
      );
    },
    60_000,
  );

  test.each(Object.entries(BILINGUAL_WRITERS))(
    '%s',
    async (name, write) => {
      await fc.assert(
        fc.asyncProperty(tables, tables, tables, async (first, second, own) => {
          const { run, table } = project(name, write(own, byPerson(own)));
          await run(write(first, {}));
          await run(write(second, {}));
          // Other languages may need a row that the source has lost.
          const lost = name === 'a.ts' ? {} : first;
          expect(await table()).toEqual({ ...mapValues({ ...lost, ...second }, shout), ...byPerson(own) });
        }),
        RUNS,
      );
    },
    60_000,
  );
});

const android = (body, attributes = '') => `<resources${attributes}>\n${body}</resources>\n`;
const XLIFF = ' xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"';
const PO_HEADER = 'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n';
const qt = (messages) => `<TS language="de"><context><name>A</name>${messages}</context></TS>`;

test.each([
  [
    'in place, with its comment',
    'a.yml',
    'en:\n  a: one\n  # why\n  b:\n    c: two\n  d: three\n',
    'de-AT:\n    a: eins # gut\n    d: drei\n',
    'de-AT:\n    a: eins # gut\n    # why\n    b:\n      c: TWO\n    d: drei\n',
  ],
  [
    'for an empty value',
    'a.json',
    '{"a": "one", "b": "two", "c": "#fff"}',
    '{"a": "", "b": null}',
    '{"a": "ONE", "b": "TWO", "c": "#fff"}',
  ],
  ['to an empty table', 'a.yml', 'en:\n  a: one\n', 'de:\n', 'de:\n  a: ONE\n'],
  [
    'at the end of a list',
    'a.yml',
    'a:\n- one\n- 2\n- b: three\n',
    'a:\n  - eins\n',
    'a:\n  - eins\n  - 2\n  - b: THREE\n',
  ],
  [
    'with its namespace, unless it is untranslatable',
    'a.xml',
    android(
      '  <string name="a">one</string>\n  <string name="b">two <xliff:g>%s</xliff:g></string>\n  <string name="c" translatable="false">x</string>\n',
      XLIFF,
    ),
    android('  <string name="a">eins</string>\n'),
    android(
      '  <string name="a">eins</string>\n  <string name="b">TWO <xliff:g>%s</xliff:g></string>\n',
      XLIFF,
    ),
  ],
  [
    'to a catalogue, whose obsolete entries come back',
    'a.po',
    'msgid "one"\nmsgstr ""\n\nmsgid "two"\nmsgstr ""\n\n#: a.c:1\nmsgid "three"\nmsgstr ""\n',
    `${PO_HEADER}\n# mine\nmsgid "one"\nmsgstr ""\n\n#~ msgid "two"\n#~ msgstr "zwei"\n`,
    `${PO_HEADER}\n# mine\n#, fuzzy\nmsgid "one"\nmsgstr "ONE"\n\nmsgid "two"\nmsgstr "zwei"\n\n#: a.c:1\n#, fuzzy\nmsgid "three"\nmsgstr "THREE"\n`,
  ],
  [
    "to Qt's, likewise",
    'a.ts',
    qt('<message><source>one</source></message>'),
    qt('<message><source>one</source><translation type="vanished">eins</translation></message>'),
    qt('<message><source>one</source><translation type="unfinished">eins</translation></message>'),
  ],
  [
    'to a table without keys',
    'a.csv',
    'en\nnew\none\n',
    'de;en;notes\neins;one;mine\n',
    'de;en;notes\nNEW;new;\neins;one;mine\n',
  ],
])('an entry is added %s', async (_, name, source, existing, expected) => {
  const { run } = project(name, existing);
  expect(await run(source)).toBe(expected);
  expect(await run(source)).toBe(expected);
});

test.each([
  ['ru', { n_one: 'x', n_other: 'y' }, { n_few: '{{count}} DAYS', n_many: '{{count}} DAYS' }],
  ['ru', { n_one: 'x', n_few: 'y', n_many: 'z' }, { n_other: '{{count}} DAYS' }],
  ['ja', { n_other: '{{count}} x' }, {}],
  ['ja', { n: '{{count}} x' }, {}],
  ['fr', { n_one: 'x', n_other: 'y' }, {}],
])("a person's plural in %s gets the forms that it needs: %j", async (to, own, added) => {
  const { run } = project('a.json', JSON.stringify(own));
  const source = JSON.stringify({ n_one: '{{count}} day', n_other: '{{count}} days' });
  expect(JSON.parse(await run(source, { to }))).toEqual({ ...own, ...added });
});

test('an entry is stale until a person revises or accepts it', async () => {
  const { run, edit, check, setSource } = project('a.properties');
  await run('a=one\nb=two\nc=three\nd=four\n');
  edit('ONE', 'eins');
  edit('TWO', 'zwei');
  expect(await check()).toEqual({ stale: [], unreviewed: ['c', 'd'] });
  const changed = 'a=one more\nb=two more\nc=three more\nd=four\n';
  setSource(changed);
  expect((await check()).stale).toEqual(['a', 'b', 'c']);
  expect(await run(changed, { say: () => 'new' })).toBe('a=eins\nb=zwei\nc=new\nd=FOUR\n');
  expect(await check()).toEqual({ stale: ['a', 'b'], unreviewed: ['c', 'd'] });
  edit('eins', 'eins mehr');
  await check(['b', 'c']);
  expect(await check()).toEqual({ stale: [], unreviewed: ['d'] });
  expect(await run(changed, { say: () => 'newer', renew: true })).toBe(
    'a=eins mehr\nb=zwei\nc=new\nd=newer\n',
  );
  await expect(check(['e'])).rejects.toThrow('no recorded entry has the key e');
});

test('a file that no one has touched follows its source in all but the translations', async () => {
  const { run } = project('a.yml');
  await run('a: one\nb: two\nc: three\n');
  expect(await run('# new\nb: two\na: first\nn: 1\n', { say: () => 'new' })).toBe(
    '# new\nb: TWO\na: new\nn: 1\n',
  );
});

test.each([
  [
    'a.xml',
    (api, more) => android(`<string name="api" translatable="false">${api}</string>${more}`),
    '<string name="a">one</string>',
  ],
  [
    'a.resx',
    (api, more) =>
      `<root><data name="api"><value>${api}</value><comment>{Locked}</comment></data>${more}</root>`,
    '<data name="a"><value>one</value></data>',
  ],
])("the machine's copy of a locked entry follows its source in a person's %s", async (name, write, more) => {
  const { run, edit, check } = project(name);
  await run(write('old', more));
  edit('ONE', 'eins');
  expect(await run(write('new', more))).toBe(write('new', more.replace('one', 'eins')));
  expect((await check()).stale).toEqual([]);
  edit('new', 'mine');
  expect(await run(write('newer', more))).toContain('>mine<');
});

test("a message that is no longer fuzzy is a person's", async () => {
  const { run, edit, check } = project('a.po');
  const source = 'msgid "one"\nmsgstr ""\n\nmsgid "two"\nmsgstr ""\n';
  await run(source);
  edit('#, fuzzy\n', '');
  expect((await check()).unreviewed).toEqual(['two']);
  expect(await run(source, { say: () => 'new', renew: true })).toMatch(/"ONE"[^]*"new"/);
});

test('a table takes a second language, and a file of one language does not', async () => {
  const table = project('a.csv');
  await table.run('key,en\na,one\n');
  expect(await table.run('key,en\na,one\n', { to: 'fr', say: () => 'un' })).toBe(
    'key,en,de,fr\na,one,ONE,un\n',
  );
  expect(await table.run('key,en\na,two\n')).toBe('key,en,de,fr\na,two,TWO,un\n');
  const { run, edit } = project('a.json');
  await run('{"a": "one"}');
  edit('ONE', 'eins');
  await expect(run('{"a": "one"}', { to: 'fr' })).rejects.toThrow('a translation into de, not fr');
});

test("a document without keys is renewed until it is a person's", async () => {
  const { run, edit, check } = project('a.html');
  await run('<p>one</p>');
  expect(await run('<p>one</p>', { isFound: true, say: () => 'new' })).toBe('<p>ONE</p>');
  expect(await run('<p>two</p>')).toBe('<p>TWO</p>');
  expect(await check()).toEqual({ stale: [], unreviewed: ['file'] });
  edit('TWO', 'zwei');
  await expect(run('<p>three</p>')).rejects.toThrow("is a person's work");
  expect(await run('<p>three</p>', { isFound: true })).toBe('<p>zwei</p>');
  expect(await check()).toEqual({ stale: ['file'], unreviewed: [] });
  expect(await check(true)).toEqual({ stale: [], unreviewed: [] });
});

test.each([false, true])(
  'a translation that outgrew the encoding of its source is read again: %s',
  async (isEdited) => {
    const { run, edit } = project('a.strings');
    const options = { to: 'ru', encoding: 'windows-1252', say: () => 'да' };
    await run('a = one;\n', options);
    if (isEdited) edit(/$/, '\n');
    expect((await run('a = one;\nb = two;\n', options)).trim()).toBe('a = "да";\nb = "да";');
  },
);

test('an entry of another shape is reported, and stays', async () => {
  const { run, notes } = project('a.json', '{"a": "eins"}');
  expect(await run('{"a": {"b": "one"}}')).toBe('{"a": "eins"}');
  expect(notes[0]).toContain('could not add a.b');
});

test.each([
  ['a.json', '{"a": "one"}', '{"a": ', /out\.a\.json, line 1: broken JSON/],
  ['a.yml', 'en:\n  a: one\n', 'fr:\n  a: un\n', /root key "fr", where "de" was expected/],
  ['a.yml', 'a: &x one\nb:\n  c: two\n  d: *x\n', 'a: eins\n', /would be broken.*\*x has no anchor/],
])('%s is left as it was if it cannot be added to: %#', async (name, source, existing, message) => {
  const { run, read } = project(name, existing);
  await expect(run(source)).rejects.toThrow(message);
  expect(read()).toBe(existing);
});

test('a file that is saved meanwhile, or whose record cannot be read, is left alone', async () => {
  const { run, edit, read, record } = project('a.properties');
  await run('a=one');
  await expect(run('a=two', { meanwhile: () => edit('ONE', 'eins') })).rejects.toThrow('changed meanwhile');
  for (const [text, message] of [
    ['<<<<<<< HEAD', 'is damaged'],
    ['{"format":2}', 'newer tsuji'],
  ]) {
    writeFileSync(record, text);
    await expect(run('a=two')).rejects.toThrow(message);
  }
  expect(read()).toBe('a=eins');
});

test('a translation and its record are as private as the source', async () => {
  const { run, setSource, out, record } = project('a.properties');
  setSource('');
  chmodSync(out.replace('out.', ''), 0o600);
  await run('a=one');
  expect([out, record].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('a document that has no record is replaced only if it is the source, or comes out the same', async () => {
  const { run, read } = project('a.html', '<p>eins</p>');
  await expect(run('<p>one</p>')).rejects.toThrow('no record of writing it');
  expect(read()).toBe('<p>eins</p>');
  for (const existing of ['<p>one</p>', '<p>ONE</p>', '\n']) {
    const spare = project('a.html', existing);
    expect([await spare.run('<p>one</p>'), await spare.run('<p>two</p>')]).toEqual([
      '<p>ONE</p>',
      '<p>TWO</p>',
    ]);
  }
});

test('an entry that changed along with its source is kept, stale and not learnt, until it is revised again', async () => {
  const { run, edit, check, source, out } = project('a.properties', 'a=eins\nb=zwei\n');
  const learnt = async () =>
    (await pairFiles(source, out, { from: 'en', to: 'de' }))[0].pairs.map(({ target }) => target);
  await run('a=one\nb=two\n');
  edit('eins', 'Eins');
  expect(await run('a=three\nb=two\n')).toBe('a=Eins\nb=zwei\n');
  expect([(await check()).stale, await learnt()]).toEqual([['a'], ['zwei']]);
  edit('Eins', 'drei');
  expect([(await check()).stale, await learnt()]).toEqual([[], ['drei', 'zwei']]);
  await run('a=four\nb=two\n');
  expect((await check()).stale).toEqual(['a']);
});

describe("the machine's work is no corpus until a person has reviewed it", () => {
  async function corpusOf({ source, out }) {
    const counts = {};
    const options = { from: 'en', to: 'de', onLeftOut: (more) => Object.assign(counts, more) };
    const corpora = await readLargeCorpora([], options, { original: source, translation: out });
    return { targets: corpora.flatMap(({ targets }) => [...targets[0]]), unreviewed: counts.unreviewed };
  }

  test.each([
    ['a.json', '{"a": "one", "b": "two", "c": "three {n}"}'],
    ['a.yml', 'en:\n  a: one\n  b: two\n  c: three %{n}\n'],
    [
      'a.xml',
      '<resources><string name="a">one</string><string name="b">two</string><string name="c">it\\\'s <xliff:g id="n">%s</xliff:g></string></resources>',
    ],
    ['a.csv', 'key,en\na,one\nb,two\nc,"three\nlines"\n'],
  ])('%s', async (name, text) => {
    const files = project(name);
    await files.run(text);
    files.edit('ONE', 'eins');
    await files.check(['b']);
    expect(await corpusOf(files)).toEqual({ targets: ['eins', 'TWO'], unreviewed: 1 });
    if (name === 'a.csv')
      expect((await readCorpora([files.out], { from: 'en', to: 'de' }))[0].targets).toEqual([
        ['eins', 'TWO'],
      ]);
  });

  test('a document', async () => {
    const files = project('a.html');
    await files.run('<p>The door is open.</p>');
    expect(await corpusOf(files)).toEqual({ targets: [], unreviewed: 1 });
    await expect(pairFiles(files.source, files.out, { from: 'en', to: 'de' })).rejects.toThrow(
      'has reviewed',
    );
    await files.check(true);
    expect((await corpusOf(files)).targets).toEqual(['THE DOOR IS OPEN.']);
  });
});
