import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { fakeTranslator } from '../../test/support/fake-translator.ts';
import { translateDocument } from '../batch/translate-document.ts';
import { documentFormatOf } from './index.ts';
import { parsePluralForms, pluralFormsOf } from './keyed/plural-forms.ts';

const bytesOf = async (format, input, { fake, ...options } = {}) =>
  Buffer.from(
    await translateDocument(Buffer.from(input), format, fakeTranslator(fake), {
      name: 'f',
      from: 'en',
      to: 'it',
      ...options,
    }),
  );
const run = async (...args) => (await bytesOf(...args)).toString();
const saying = (text) => ({ fake: { say: (word) => (word.trim() ? text : word) } });

test('formats go by extension, and .txt is no document', () => {
  expect(['a.HTM', 'a.docx.sdlxliff', 'a.pot', 'a.txt', 'po'].map(documentFormatOf)).toEqual([
    'html',
    'xliff',
    'po',
    undefined,
    undefined,
  ]);
});

test('paragraphs', async () => {
  expect(await run('paragraphs', 'A title\n=======\n\n  aa bb\n  cc dd.\n \n1. ee ff\n')).toBe(
    'TITLE A\n=======\n\n  DD CC\n  BB AA.\n \n1. FF EE\n',
  );
});

test('a paragraph has a limit', () =>
  expect(run('paragraphs', 'a b\n'.repeat(1.3e6))).rejects.toThrow('5 million'));

test('equal segments are translated once, even with tags', async () => {
  const translator = fakeTranslator();
  const page = (text) => `<p>${text}</p>`.repeat(3);
  const options = { name: 'f', from: 'en', to: 'it' };
  const written = await translateDocument(Buffer.from(page('a <b>c</b>')), 'html', translator, options);
  expect(Buffer.from(written).toString()).toBe(page('<b>C</b> A'));
  expect(translator.lines).toEqual(['a c']);
});

describe('HTML', () => {
  test.each([
    [
      '<P class=x>\n a <b >red</b >\n car &amp; <code>x y</code>.\n</P>',
      '<P class=x>\n <code>x y</code> &amp; CAR <b >RED</b > A.\n</P>',
    ],
    ['<select><option>a b</select>', '<select><option value="a b">B A</select>'],
    ['<ul><li>a b<li>c d</ul>', '<ul><li>B A<li>D C</ul>'],
    ['<script>a < b</script><pre>a b</pre><p translate=no title=a>a b</p><!-- a b -->', null],
    ['<p>a <i lang=fr>la vie</i> b<!--c--></p>', '<p>B <i lang=fr>la vie</i> A<!--c--></p>'],
    ['<a href=1>a b</a> | <a href=2>c d</a>', '<a href=1>B A</a> | <a href=2>D C</a>'],
    ['<a href=1><div>a b</div></a>c d', '<a href=1><div>B A</div></a>D C'],
    [`a <img src='x' alt='b "c'> d`, `D <img src='x' alt="C &quot; B"> A`],
    ['<p>a b</i > c d</p></p>e f', '<p>D C B</i > A</p></p>F E'],
    ['<p>a b</br>c d <b>e f', '<p>B A</br>F <b>E D C'],
    [
      '<title>a &lt; b</title><input type=submit name=go value=go>',
      '<title>B &lt; A</title><input type=submit name=go value=go>',
    ],
    ['a <label>b</label> <button>c d</button> e', 'E <button>D C</button> <label>B</label> A'],
    ['<label>a b</label> <input> <button>c d</button>', '<label>B A</label> <input> <button>D C</button>'],
    ['a <x-link>b</x-link> <x-name></x-name> c', 'C <x-name></x-name> <x-link>B</x-link> A'],
    ['a <x-card><p>b c</p></x-card> d', 'A <x-card><p>C B</p></x-card> D'],
    ['a <picture><source><img></picture> b', 'B <picture><source><img></picture> A'],
    ['a <video>b c</video> d', 'A <video>C B</video> D'],
    [
      '<div translate=no>a b<p title="a b">a b <i translate=yes title="a b">c d</i></div>',
      '<div translate=no>a b<p title="a b">a b <i translate=yes title="B A">D C</i></div>',
    ],
    ['a <code translate="">b c</code>', '<code translate="">C B</code> A'],
    ['<p>a <%= f("<b>") %> b<%# c d %></p>', '<p>B <%= f("<b>") %> A<%# c d %></p>'],
    ['a b <% if (c <d) { %>e f<% } %>', 'B A <% if (c <d) { %>F E<% } %>'],
    [
      '<p <%= x %> title="a <%= b %>">a <?php echo $b->c ?> d',
      '<p <%= x %> title="a <%= b %>">D <?php echo $b->c ?> A',
    ],
    ['<p>&eacute;a b&#33;</p><b', '<p>B ÉA!</p><b'],
  ])('%s', async (source, expected) => expect(await run('html', source)).toBe(expected ?? source));

  test('the page gets its language, direction and charset', async () => {
    expect(await run('html', '<html lang="en"><head></head>a</html>', { to: 'ar', ...saying('ب') })).toBe(
      '<html lang="ar" dir="rtl"><head><meta charset="utf-8"/></head>ب</html>',
    );
  });

  test('nesting has a limit', () =>
    expect(run('html', '<div>'.repeat(2000))).rejects.toThrow('f, line 1: elements are nested'));
});

describe('PO', () => {
  const header = (...fields) => `msgid ""\nmsgstr ""\n${fields.map((field) => `"${field}\\n"\n`).join('')}\n`;
  const italian = header('Language: it', 'Content-Type: text/plain; charset=UTF-8');

  test('fills what is empty and marks it fuzzy', async () => {
    const kept = '#, fuzzy\nmsgid "a b"\nmsgstr   "x"\n\n#~ msgid "old"\n#~ msgstr ""\n\n';
    const source = `#: a.c:1\n#, c-format\nmsgid "\\n%s has \\" %d\\n"\nmsgstr ""\n\n# c\n#| msgid "x"\nmsgctxt "a b"\nmsgid "Save _As"\nmsgstr ""\n`;
    const expected = `#: a.c:1\n#, fuzzy, c-format\nmsgid "\\n%s has \\" %d\\n"\nmsgstr ""\n"\\n"\n"%2$d \\" HAS %1$s\\n"\n\n# c\n#, fuzzy\n#| msgid "x"\nmsgctxt "a b"\nmsgid "Save _As"\nmsgstr "_AS SAVE"\n`;
    const crlf = (text) => (italian + kept + text).replaceAll('\n', '\r\n');
    expect(await run('po', crlf(source))).toBe(crlf(expected));
  });

  const plural = (singular) =>
    `${header('Language: ', 'Content-Type: text/plain; charset=CHARSET', 'Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;')}#, c-format\nmsgid "${singular}"\nmsgid_plural "%d cats"\nmsgstr[0] ""\nmsgstr[1] ""\n`;
  const PLURALS = [
    ['it', 'a cat', ['CAT A', 'CATS %d']],
    ['fr', 'a cat', ['CAT A', 'CATS %d']],
    ['ja', '%d cat', ['CATS %d']],
    ['ru', '%d cat', ['CAT %d', 'CATS %d', 'CATS %d']],
    ['ru', 'a cat', ['CATS %d', 'CATS %d', 'CATS %d']],
    ['ar', 'a cat', ['CATS %d', 'CAT A', 'CATS %d', 'CATS %d', 'CATS %d', 'CATS %d']],
  ];
  test.each(PLURALS)('plurals in %s of "%s"', async (to, singular, forms) => {
    const written = await run('po', plural(singular), { to });
    expect(written).toContain(
      header(
        `Language: ${to}`,
        'Content-Type: text/plain; charset=UTF-8',
        `Plural-Forms: ${pluralFormsOf(to)}`,
      ),
    );
    expect(written.match(/(?<=^msgstr\[\d\] ").*(?=")/gm)).toEqual(forms);
  });

  test.skipIf(spawnSync('msgfmt', ['--version']).error).each(PLURALS)(
    'msgfmt accepts %s of "%s"',
    async (to, singular) => {
      const input = await run('po', plural(singular), { to });
      expect(spawnSync('msgfmt', ['-c', '--use-fuzzy', '-o', '/dev/null', '-'], { input }).status).toBe(0);
    },
  );

  test.skipIf(spawnSync('msginit', ['--version']).error).each(['sl', 'ga', 'tr', 'lv', 'ro', 'pt_BR'])(
    'the plural rule of %s is that of msginit',
    (language) => {
      const options = ['--no-translator', '--no-wrap', '-l', language, '-i', '-', '-o', '-'];
      const { stdout } = spawnSync('msginit', options, { input: plural('a cat'), encoding: 'utf8' });
      const formsOf = (rule) => Array.from({ length: 300 }, (_, n) => parsePluralForms(rule).formOf(n));
      expect(formsOf(pluralFormsOf(language))).toEqual(formsOf(stdout));
    },
  );

  test.each(['ru', 'pl', 'cs', 'ar'])('the plural rule of %s groups numbers as Intl does', (language) => {
    const { formOf, count } = parsePluralForms(pluralFormsOf(language));
    const rules = new Intl.PluralRules(language);
    expect(new Set(Array.from({ length: 300 }, (_, n) => `${formOf(n)} ${rules.select(n)}`)).size).toBe(
      count,
    );
  });

  test("Java's apostrophes are doubled", async () => {
    expect(await run('po', `${italian}#, java-format\nmsgid "a {0}"\nmsgstr ""`, saying("l'a"))).toContain(
      `msgstr "{0} l''a"`,
    );
  });

  test('a catalogue for another language is refused, and so are unknown plurals', async () => {
    await expect(run('po', `${italian}msgid "a"\nmsgstr ""`, { to: 'ja' })).rejects.toThrow(
      'has Language "it"',
    );
    await expect(run('po', plural('a cat'), { to: 'xx' })).rejects.toThrow('Plural-Forms');
  });
});

describe('XLIFF', () => {
  const REVIEW = 'state="needs-review-translation" state-qualifier="mt-suggestion"';
  const one = (units, to = ' target-language="it-IT"', spaces = '') =>
    `<xliff version="1.2"${spaces}><file source-language="EN-us"${to}><body>${units}</body></file></xliff>`;
  const two = (units, to = ' trgLang="it"') =>
    `<xliff version="2.0" srcLang="en"${to}><file>${units}</file></xliff>`;
  const mark = (mid, text) => `<mrk mtype="seg" mid="${mid}">${text}</mrk>`;

  test('1.2 gets a target, a state and a confidence', async () => {
    const source =
      '\n <source>a <bpt id="1">&lt;b></bpt>b<ept id="1">&lt;/b></ept> <![CDATA[&]]> <x id="2"/></source>';
    const target = '<x id="2"/> &amp; <bpt id="1">&lt;b></bpt>B<ept id="1">&lt;/b></ept> A';
    const added = `\n <target ${REVIEW}>${target}</target>\n <alt-trans match-quality="75" origin="tsuji"><target>${target}</target></alt-trans>`;
    expect(await run('xliff', one(`<trans-unit id='1'>${source}\n</trans-unit>`, ''))).toBe(
      one(`<trans-unit id='1'>${source}${added}\n</trans-unit>`, ' target-language="it"'),
    );
  });

  test.each([
    '<trans-unit><source>a b</source><target state="new">c</target></trans-unit>',
    '<trans-unit><source>a b</source><target>a b</target></trans-unit>',
    '<group translate="no"><trans-unit><source>a b</source></trans-unit></group>',
    '<trans-unit mq:locked="locked"><source>a b</source><target/></trans-unit>',
  ])('keeps %s', async (unit) => expect(await run('xliff', one(unit))).toBe(one(unit)));

  test.each(['<target/>', '<target state="new">a b</target>'])('fills %s', async (target) => {
    const written = await run(
      'xliff',
      one(`<trans-unit approved="yes"><source>a b</source>${target}</trans-unit>`),
    );
    expect(written).toContain(`<trans-unit approved="no"><source>a b</source><target ${REVIEW}>B A</target>`);
  });

  test("Trados's segments", async () => {
    const unit = (target, second) =>
      one(
        `<trans-unit><source>x</source><seg-source><g id="1">${mark(1, 'a b')} ${mark(2, 'c d')}</g>${mark(3, 'e f')}</seg-source>${target}` +
          `<sdl:seg-defs><sdl:seg id="1" locked="true"/><sdl:seg id="2"${second} /><sdl:seg id="3" locked="true"/></sdl:seg-defs></trans-unit>`,
      );
    const draft = ' conf="Draft" origin="mt" origin-system="tsuji" percent="75"';
    const target = (state, first, second) =>
      `<target${state}><g id="1">${mark(1, first)} ${second}</g>${mark(3, 'e f')}</target>`;
    expect(await run('xliff', unit('', ''))).toBe(unit(target(` ${REVIEW}`, 'a b', mark(2, 'D C')), draft));
    expect(await run('xliff', unit(target('', 'kept', '<mrk mtype="seg" mid="2" />'), ''))).toBe(
      unit(target(` ${REVIEW}`, 'kept', mark(2, 'D C')), draft),
    );
  });

  test("memoQ's status", async () => {
    const unit = (status, target) =>
      one(
        `<trans-unit mq:status=${status}><source>a b</source>${target}</trans-unit>`,
        undefined,
        ' xmlns:mq="MQXliff"',
      );
    expect(await run('xliff', unit('"NotStarted"', '<target></target>'))).toBe(
      unit('"MachineTranslated" mq:percent="75"', `<target ${REVIEW}>B A</target>`),
    );
  });

  test('2.0 gets a target, a state and a match', async () => {
    const source = '<source>a <pc id="s1">b</pc></source>';
    const match =
      '<mtc:match ref="#s2" type="mt" origin="tsuji" matchQuality="75"><source>a b</source><target>B A</target></mtc:match>';
    expect(await run('xliff', two(`<unit><segment>${source}</segment></unit>`, ''))).toBe(
      two(
        `<unit><mtc:matches xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0">${match}</mtc:matches>` +
          `<segment state="translated" subState="tsuji:needs-review" id="s2">${source}<target><pc id="s1">B</pc> A</target></segment></unit>`,
      ),
    );
  });

  test.each([
    [
      'a <ph id="1" canReorder="firstNo"/> b c <ph id="2" canReorder="no"/>',
      'A <ph id="1" canReorder="firstNo"/> C B <ph id="2" canReorder="no"/>',
    ],
    [
      'a <sm id="1" translate="no"/>b c<em startRef="1"/>',
      '<sm id="1" translate="no"/>b c<em startRef="1"/> A',
    ],
    ['a <sc id="1"/>b<ec startRef="1"/>\n   c', 'C <sc id="1"/>B<ec startRef="1"/> A'],
  ])('2.0 codes in %s', async (source, target) => {
    expect(await run('xliff', two(`<unit><segment><source>${source}</source></segment></unit>`))).toContain(
      `<target>${target}</target></segment>`,
    );
  });

  test('refusals', async () => {
    await expect(run('xliff', two(''), { to: 'ja' })).rejects.toThrow('has trgLang "it"');
    await expect(run('xliff', '<tmx/>')).rejects.toThrow('not XLIFF');
    await expect(run('xliff', '<xliff>\n<a></b>')).rejects.toThrow('f, line 2, column');
  });
});

describe('encodings', () => {
  const page = (charset, word) => `<meta charset="${charset}"><!--é--><p>${word}`;
  const latin1 = Buffer.from(page('ISO-8859-1', 'é'), 'latin1');

  test('one that holds the translation stays', async () => {
    expect(await bytesOf('html', latin1)).toEqual(Buffer.from(page('ISO-8859-1', 'É'), 'latin1'));
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16();
    expect(await bytesOf('paragraphs', utf16('a b'))).toEqual(utf16('B A'));
  });

  test.each(['猫', '€'])('one that cannot hold %s gives way to UTF-8', async (word) => {
    const notes = [];
    expect(await run('html', latin1, { ...saying(word), note: (note) => notes.push(note) })).toBe(
      page('UTF-8', word),
    );
    expect(notes).toEqual(['f: ISO-8859-1 cannot hold the translation, so it is written as UTF-8']);
  });

  test('an undeclared one must be named', async () => {
    const input = Buffer.from('a\n\né', 'latin1');
    await expect(run('paragraphs', input)).rejects.toThrow(/line 3.*--encoding/);
    expect(await bytesOf('paragraphs', input, { encoding: 'windows-1252' })).toEqual(
      Buffer.from('A\n\nÉ', 'latin1'),
    );
  });
});
