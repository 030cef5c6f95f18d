import { cpSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { checkFile, translateDocument, Translator } from '../src/index.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { form, serveCommand } from './support/server.ts';
import { RECIPES, tinyModel, tsv } from './support/tiny-model.ts';

const RUSSIAN = String.raw`msgid ""
msgstr "Language: ru\nContent-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

#, c-format
msgid "One file"
msgid_plural "%d files"
msgstr[0] "Один файл"
msgstr[1] "%d файла"
msgstr[2] "%s файлов"

msgid "Wait 5 minutes"
msgstr "Подождите 6 минут"

msgctxt "verb"
msgid "Open"
msgstr "Открыть"

msgctxt "state"
msgid "Open"
msgstr "Открыто"

msgid "Close"
msgstr ""

msgid "translator-credits"
msgstr "Переводчик, 2020"
`;

const xliff1 = (units) =>
  `<xliff version="1.2"><file source-language="it" target-language="en"><body>\n${units}\n</body></file></xliff>`;
const xliff2 = (units) =>
  `<xliff version="2.0" srcLang="it" trgLang="en"><file id="f">\n${units}\n</file></xliff>`;

describe('tsuji check', () => {
  it('names the file, the line and the fault in every plural form, and exits with 1', () => {
    const path = scratch({ 'ru.po': RUSSIAN })('ru.po');
    expect(tsuji(['check', path])).toEqual({
      status: 1,
      stdout: [
        '6: The placeholder %d is missing [placeholder]',
        '6: The placeholder %d has become %s [placeholder]',
        '12: The number 5 has become 6 [value]',
        '23: There is no translation [untranslated]',
      ]
        .map((line) => `${path}:${line}\n`)
        .join(''),
      stderr: 'Checked 7 segments: 4 flags (placeholder 2, value 1, untranslated 1)\n',
    });
  });

  it('compares a text with its translation, with a glossary, and writes JSON', () => {
    const path = scratch({
      'a.en': 'Open the folder.\n\nIt has 1,500 files.\n',
      'a.de': 'Öffne das Verzeichnis.\n\nEs hat 1.500 Dateien.\n',
      'terms.csv': 'en,de\nfolder,Ordner\n',
    });
    const files = ['check', path('a.en'), path('a.de')];
    expect(tsuji(files)).toMatchObject({ status: 0, stdout: '' });
    const { status, stdout } = tsuji([...files, '--glossary', path('terms.csv'), '--json']);
    expect([status, JSON.parse(stdout).flags]).toMatchObject([
      1,
      [{ file: path('a.de'), line: 1, kind: 'term', sourceRange: [9, 15] }],
    ]);
  });

  it('reads XLIFF, TMX, tables, folders and pairs of documents', async () => {
    const unit = (id, target) =>
      `<trans-unit id="${id}"><source>Apri <g id="1">questo</g><x id="2"/></source><target>${target}</target></trans-unit>`;
    const tuv = (language, text) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
    const path = scratch({
      'all/a.xlf': xliff1(
        `${unit(1, 'Open <g id="1">this</g><x id="2"/>')}\n${unit(2, 'Open <g id="1">this</g>')}`,
      ),
      'all/b.tmx': `<tmx><header srclang="it"/><body>\n<tu>${tuv('it', 'Ho 30 anni')}${tuv('en', 'I am 31')}</tu>\n<tu>${tuv('it', 'Ciao')}</tu></body></tmx>`,
      'all/c.csv': 'it,en\n"Una\nriga",A line\nIl libro (rosso),The book (red\n',
      'it.html': '<h1>Ciao</h1><p>Un <b>libro</b></p>',
      'en.html': '<h1>Hello</h1>\n<p>A book</p>',
    });
    const found = async (...args) =>
      (await checkFile(...args)).flags.map(
        ({ file, line, kind }) => `${file.slice(path().length + 1)} ${line} ${kind}`,
      );
    expect(await found(path('all'))).toEqual([
      'all/a.xlf 3 tag',
      'all/a.xlf 3 inconsistent',
      'all/b.tmx 2 value',
      'all/b.tmx 3 untranslated',
      'all/c.csv 4 mark',
    ]);
    expect(await found(path('it.html'), { translation: path('en.html') })).toEqual([
      'en.html 2 tag',
      'en.html 2 tag',
    ]);
  });

  it('exits with 2 when it cannot check', () => {
    const path = scratch({ 'a.html': '<p>Uno</p><p>Due</p>', 'c.txt': 'One\n' });
    for (const [args, message] of [
      [[path('a.html'), path('c.txt')], /Give two files of one format/],
      [[path('a.html')], /Give its translation too/],
      [[path('none.po')], /none.po/],
      [['--wrong'], /unknown option/],
    ])
      expect(tsuji(['check', ...args])).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(message),
      });
  });
});

describe("a model's flags", () => {
  const [SOURCE, TARGET, MESSAGE] = ['binario 7', 'platform 9', 'The number 7 has become 9'];
  const FLAG = { kind: 'value', message: MESSAGE, sourceRange: [8, 9], targetRange: [9, 10] };
  let [model, translator] = [];
  beforeAll(async () => {
    model = await tinyModel(RECIPES.phrase);
    translator = await Translator.load(model);
    translator.learn({ source: SOURCE, target: TARGET });
  });
  const taughtCopy = () => {
    const path = scratch({
      'taught.tsv': tsv([
        ['it', 'en'],
        ['Buona sera', 'Good evening'],
        [SOURCE, TARGET],
        ['apri %s', 'open it'],
      ]),
    });
    cpSync(model, path('model'), { recursive: true });
    return {
      folder: path('model'),
      file: path('taught.tsv'),
      learning: tsuji(['learn', path('model'), path('taught.tsv')]),
    };
  };
  const translated = async (text, format) =>
    Buffer.from(
      await translateDocument(Buffer.from(text), format, translator, { name: 'job', from: 'it', to: 'en' }),
    ).toString();

  it('reach the library, and tell of a term that changed after a sentence was taught', async () => {
    expect(translator.explain(SOURCE)).toMatchObject({ text: TARGET, flags: [FLAG] });
    const other = await Translator.load(model);
    other.learn({ source: 'Avete una camera?', target: 'Do you have a room?' });
    other.setGlossary([{ source: 'camera', target: 'chamber' }]);
    expect(other.explain('Avete una camera?')).toMatchObject({
      text: 'Do you have a room?',
      flags: [{ kind: 'term' }],
    });
  });

  it('are told by learn and by translate, which change nothing for them', () => {
    const { folder, file, learning } = taughtCopy();
    expect(learning.status).toBe(0);
    expect(learning.stderr).toContain(
      `${file}, line 3: ${MESSAGE} [value]\n${file}, line 4: The placeholder %s is missing [placeholder]\n`,
    );
    const translate = (...options) =>
      tsuji(['translate', folder, '--threads', '1', ...options], `Buona sera\n${SOURCE}\n`);
    expect(translate()).toEqual({
      status: 0,
      stdout: `Good evening\n${TARGET}\n`,
      stderr: `standard input: 1 flag (value 1) to review\nstandard input, line 2: ${MESSAGE} [value]\n`,
    });
    expect(JSON.parse(translate('--json').stdout.split('\n')[1]).flags).toEqual([FLAG]);
    expect(translate('--explain').stdout).toContain(`flag: ${MESSAGE} [value]`);
    const page = tsuji(
      ['translate', folder, '--input-format', 'html', '--threads', '1'],
      `\n<p>${SOURCE}</p>`,
    );
    expect(page.stderr).toContain(`line 2: ${MESSAGE}`);
  });

  it('are comments in PO, in place of those of an earlier run', async () => {
    const po = await translated(`# tsuji: old\n# Mine\n#: a.c:1\nmsgid "${SOURCE}"\nmsgstr ""\n`, 'po');
    expect(po).toContain(`\n\n# tsuji: ${MESSAGE} [value]\n# Mine\n#: a.c:1\n#, fuzzy\nmsgid "${SOURCE}"`);
    expect(await translated(po.replace(TARGET, ''), 'po')).toBe(po);
  });

  it('are notes in XLIFF 1.2 and 2, likewise', async () => {
    const note = (attribute, text = `${MESSAGE} [value]`) => `<note ${attribute}="tsuji">${text}</note>`;
    const [source, mine] = [`<source>${SOURCE}</source>`, '<note>Mine</note>'];
    const first = await translated(
      xliff1(`<trans-unit id="1">${source}${note('from', 'old')}${mine}</trans-unit>`),
      'xliff',
    );
    expect(first).toContain(`${TARGET}</target>${note('from')}<alt-trans`);
    expect(first).toContain(`</alt-trans>${mine}</trans-unit>`);
    for (const [before, after] of [
      ['', note('category')],
      [`<notes>${note('category', 'old')}</notes>`, note('category')],
      [`<notes>${mine}${note('category')}</notes>`, mine + note('category')],
    ]) {
      const second = await translated(
        xliff2(`<unit id="1">${before}<segment>${source}</segment></unit>`),
        'xliff',
      );
      expect(second).toContain(`</mtc:matches><notes>${after}</notes><segment`);
    }
  });

  it("reach the server's clients", async () => {
    const server = await serveCommand([taughtCopy().folder]);
    const post = async (route, body) => (await server.post(`/api/models/model/${route}`, body)).body;
    const pairs = [{ source: 'binario 5', target: 'platform 6' }];
    expect((await post('explain', { text: SOURCE })).lines[0][0].flags).toEqual([FLAG]);
    expect((await post('check', { pairs })).flags).toMatchObject([[{ kind: 'value' }]]);
    expect(await post('corrections', { pairs })).toMatchObject({
      corrections: pairs,
      flags: [[{ kind: 'value' }]],
    });
    for (const name of ['a.txt', 'a.html'])
      expect((await post('document', form({ file: new File([`\n${SOURCE}`], name) }))).flags).toMatchObject([
        { message: MESSAGE, line: 2 },
      ]);
    expect((await server.get('/openapi.json')).body.components.schemas.Flag.required).toEqual([
      'kind',
      'message',
    ]);
  });
});
