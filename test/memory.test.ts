import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { formatTmx } from '../src/formats/corpora/index.ts';
import { CorrectionLog, train, translateDocument, Translator } from '../src/index.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { serveCommand } from './support/server.ts';
import { tinyModel } from './support/tiny-model.ts';

const RULE =
  'nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);';
const field = (name, text) => (text === undefined ? '' : `${name} ${JSON.stringify(text)}\n`);

/** An entry is its ids, its forms and perhaps a context. */
function po(entries) {
  const written = entries.map(([ids, forms, context]) => {
    const [id, plural] = [ids].flat();
    const fields = [forms].flat().map((form, at) => field(plural ? `msgstr[${at}]` : 'msgstr', form));
    return field('msgctxt', context) + field('msgid', id) + field('msgid_plural', plural) + fields.join('');
  });
  const header = `Language: ru\nContent-Type: text/plain; charset=UTF-8\nPlural-Forms: ${RULE}\n`;
  return [field('msgid', '') + field('msgstr', header), ...written].join('\n');
}

const STORED = [
  ['_Print', 'Печать (_P)'],
  ['D_on’t Print', 'Не печатать (_O)'],
  ['Print _Page', 'Печать страницы (_P)'],
  ['page', 'страницы'],
  ['Clear', 'Очистить', 'verb'],
  ['Clear', 'Ясно', 'weather'],
  ['Clear', 'Сбросить'],
  ['%H:%M %p', '%H.%M %p'],
  ['Print this page, or\nclose it?\n', 'Напечатать страницу\nили закрыть?\n'],
  ['Press <b>Print</b> to start', 'Для начала нажмите <b>Печать</b>'],
  [
    ['%d sheet', '%d sheets'],
    ['%d лист', '%d листа', '%d листов'],
  ],
  [
    ['Last week', '%d weeks ago'],
    ['%d неделю назад', '%d недели назад', '%d недель назад'],
  ],
  ['Only', 'Только'],
  ['Quit', 'Квит'],
];

const path = scratch({
  'acme/printer.po': po(STORED),
  'client.tmx': formatTmx([{ source: 'Quit', target: 'Выход' }], { from: 'en', to: 'ru' }),
  'more.tsv': 'Wait 5 minutes\tЖдите 5 минут\n',
});
const trainInto = (name) =>
  train({ corpus: path('acme'), from: 'en', to: 'ru', recipe: 'baseline', out: path(name), threads: 1 });
let translator;

beforeAll(async () => {
  await trainInto('model');
  translator = await Translator.load(path('model'));
});

async function translateFile(text, format, own = translator) {
  const options = { name: 'file', from: 'en', to: 'ru' };
  return Buffer.from(await translateDocument(Buffer.from(text), format, own, options)).toString();
}

/** The translations of a catalogue's entries, in order. */
async function fill(entries, own = translator) {
  const blank = entries.map(([ids, , context]) => [ids, Array.isArray(ids) ? ['', '', ''] : '', context]);
  const fields = (await translateFile(po(blank), 'po', own)).match(/^msgstr\S* ".*"(?:\n".*")*/gm).slice(1);
  return fields.map((one) =>
    one
      .match(/".*"/g)
      .map((line) => JSON.parse(line))
      .join(''),
  );
}

it('gives a catalogue back as it was, with its contexts, plural forms, keys and line breaks', async () => {
  expect(await fill(STORED)).toEqual(STORED.flatMap(([, forms]) => forms));
});

it("marks keys the corpus's way, and leaves no debris of others", async () => {
  const entries = [['Pri_nt'], ['Print page'], ['_Only quit'], ['Only quit']];
  expect((await fill(entries)).map((text) => text.toLowerCase())).toEqual([
    'печать (_n)',
    'печать страницы',
    'только квит (_o)',
    'только квит',
  ]);
  expect(translator.translate('_Only quit')).toMatch(/^Только квит \(_O\)$/i);
});

it('gives each form of a new plural what a number of its kind gets, in any format', async () => {
  const forms = ['лист', 'листа', 'листов'];
  expect(await fill([[['Only %u sheet', 'Only %u sheets']]])).toEqual(
    forms.map((form) => `Только %u ${form}`),
  );
  const icu = '{"a": "{n, plural, one {Only # sheet} other {Only # sheets}}"}';
  expect(await translateFile(icu, 'json')).toContain(
    'one {Только # лист} few {Только # листа} many {Только # листов}',
  );
  const android =
    '<resources><plurals name="a"><item quantity="one">%1$d sheet</item><item quantity="other">%1$d sheets</item></plurals></resources>';
  expect((await translateFile(android, 'android')).match(/лист[а-я]*/g).slice(0, 3)).toEqual(forms);
});

it('recalls a line with other tags', () => {
  expect(translator.translate('Press <i>Print</i> to start')).toBe('Для начала нажмите <i>Печать</i>');
  expect(translator.explain('Press Print to start').phrases[0].origin).toBe('memory');
});

it('recalls a segment that is stored without its tags, and takes it for a person’s work', async () => {
  const flags = [];
  const own = await Translator.load(path('model'), { tm: path('more.tsv') });
  const options = { name: 'file', from: 'en', to: 'ru', onFlags: (found) => flags.push(...found) };
  const page = await translateDocument(Buffer.from('<p>Wait <b>7</b> minutes</p>'), 'html', own, options);
  expect([Buffer.from(page).toString(), flags]).toEqual(['<p>Ждите <b>7</b> минут</p>', []]);
});

it("recalls corrections by context and form, and with ICU's apostrophes", async () => {
  await trainInto('taught');
  const taught = [
    ['Clear', 'Безоблачно', 'weather'],
    [
      ['%d sheet', '%d sheets'],
      ['%d бланк', '%d бланка', '%d бланков'],
    ],
    ["Don''t print {0}", "Не печатать ''{0}''"],
  ];
  writeFileSync(path('taught.po'), po(taught));
  expect(tsuji(['learn', path('taught'), path('taught.po')]).stderr).toContain('Learnt 5 corrections');
  const own = await Translator.load(path('taught'));
  expect(await fill([...taught, ['Clear', '', 'verb']], own)).toEqual([
    ...taught.flatMap(([, forms]) => forms),
    'Очистить',
  ]);
  expect(own.translate("Don''t print {0}")).toBe("Не печатать ''{0}''");
  expect(own.matches('Clear')[0]).toMatchObject({ origin: 'correction', file: 'taught.po' });
});

it('passes over a stored pair that breaks a placeholder, and flags one with another fault', async () => {
  writeFileSync(path('faulty.tsv'), 'Print %s\tПечать %d\nPrint 5 pages\tПечать 6 страниц\n');
  const own = await Translator.load(path('model'), { tm: path('faulty.tsv') });
  expect(await fill([['Print %s']], own)).toEqual([expect.stringMatching(/^\S+ %s$/)]);
  expect(own.explain('Print 5 pages')).toMatchObject({
    text: 'Печать 6 страниц',
    flags: [{ kind: 'value' }],
  });
});

it("names each match's file, and stores no folder", () => {
  expect(translator.explain('Print this page').matches[0]).toMatchObject({
    similarity: 66,
    file: 'printer.po',
  });
  for (const name of readdirSync(path('model')))
    expect(readFileSync(join(path('model'), name)).includes('acme'), name).toBe(false);
});

it('attaches memories for one job, on every thread', () => {
  const args = [
    'translate',
    path('model'),
    '--tm',
    path('client.tmx'),
    '--tm',
    path('more.tsv'),
    '--threads',
    '2',
  ];
  const lines = tsuji([...args, '--json'], 'Quit\nWait 12 minutes\n'.repeat(60))
    .stdout.trimEnd()
    .split('\n')
    .map(JSON.parse);
  expect(new Set(lines.map(({ text }) => text))).toEqual(new Set(['Выход', 'Ждите 12 минут']));
  expect(lines[118].matches.map(({ origin, file }) => `${origin} ${file}`)).toEqual([
    'attached client.tmx',
    'memory printer.po',
  ]);
  expect(tsuji([...args, '--out', path('client.tmx')], 'Quit\n').status).toBe(1);
  expect(translator.translate('Quit')).toBe('Квит');
});

it('uses no pair with the same source without the memory, but still shows near ones', async () => {
  const own = await Translator.load(path('model'), { memory: false, tm: path('client.tmx') });
  expect(own.explain('Quit')).toMatchObject({ phrases: [{ origin: 'rule' }], matches: [] });
  expect(
    own
      .matches('Print Page')
      .map(({ source }) => source)
      .sort(),
  ).toEqual(['_Print', 'page']);
});

it('strikes a pair out, brings it back, and keeps it out of a new training', async () => {
  await trainInto('struck');
  const memory = (...args) => tsuji(['memory', path('struck'), ...args]);
  const seen = async (text) => {
    const own = await Translator.load(path('struck'));
    return [own.explain(text).phrases[0].origin, own.matches(text).length, own.examples(text).length];
  };
  expect(memory('Clear', '--strike')).toMatchObject({ status: 1, stderr: expect.stringContaining('Ясно') });
  expect(memory('Quit', '--strike').stderr).toContain('--restore 1');
  expect(await seen('Quit')).toEqual(['rule', 0, 0]);
  expect(memory('--restore', '1').status).toBe(0);
  expect(await seen('Quit')).toEqual(['memory', 1, 1]);

  const log = new CorrectionLog(path('struck'), { from: 'en', to: 'ru' });
  const pair = { source: 'Quit', target: 'Квит' };
  log.add([pair]);
  log.strike([pair]);
  expect(log.list()).toEqual([]);
  await trainInto('struck');
  expect(await seen('Quit')).toEqual(['unknown', 0, 0]);
  log.add([pair]);
  expect(await seen('Quit')).toEqual(['correction', 1, 0]);
});

it('matches and strikes out through the server', async () => {
  await trainInto('served');
  const { post, get } = await serveCommand([path('served')]);
  const targets = async () =>
    (await post('/api/models/served/matches', { text: 'Clear' })).body.matches.map(({ target }) => target);
  expect(await targets()).toEqual(['Сбросить', 'Ясно', 'Очистить']);
  await post('/api/models/served/struck', { pairs: [{ source: 'Clear', target: 'Сбросить' }] });
  expect((await get('/api/models/served/struck')).body.struck).toMatchObject([{ number: 1 }]);
  expect(await targets()).toEqual(['Ясно', 'Очистить']);
  const { body } = await post('/api/models/served/examples', { source: 'clear', count: 1 });
  expect(body).toMatchObject({ total: 2, examples: [{ target: 'Очистить' }] });
  await post('/api/models/served/struck/undo', {});
  expect((await post('/api/models/served/explain', { text: 'Clear' })).body.lines[0][0].text).toBe(
    'Сбросить',
  );
});

it('lists the pairs behind a phrase however they spell its alefs and vowels', async () => {
  const pairs = [
    ['أَنَا هُنا', 'I am here'],
    ['إنه هناك', 'he is there'],
  ];
  const own = await Translator.load(await tinyModel({ extends: 'baseline' }, { pairs, from: 'ar' }));
  expect(own.countExamples({ source: 'انا', target: 'i' })).toMatchObject({
    total: 1,
    examples: [{ source: pairs[0][0] }],
  });
});
