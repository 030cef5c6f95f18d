import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { checkFile, translateFiles } from '../dist/index.js';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { tinyModel } from './support/tiny-model.ts';

const words = { house: 'casa', door: 'porta', car: 'macchina', chair: 'sedia' };
let model;
beforeAll(async () => {
  const pairs = Object.entries(words).flatMap(([en, it]) => [
    [en, it],
    [`the ${en}`, `la ${it}`],
  ]);
  model = await tinyModel({ extends: 'baseline' }, { pairs: [...pairs, ...pairs], from: 'en', to: 'it' });
}, 120_000);

test('a folder keeps its tree, is checked, and is brought up to date', () => {
  const at = scratch({
    'en/app.json': '{"a": "the house", "b": "the door"}',
    'en/bad.json': '{"a": ',
    'en/colors.xml': '<resources><color name="a">#fff</color></resources>',
    'en/help/page.html': '<p>the car</p>',
    'en/help/notes.txt': '  the chair\r\n\r\nthe car',
    'en/help/scan.pdf': '%PDF-1.7',
    'en/po/app.pot': 'msgid "the door"\nmsgstr ""\n',
    'it/app.json': '{"a": "la villa"}',
  });
  const read = (name) => readFileSync(at(`it/${name}`), 'utf8');
  const translate = () => tsuji(['translate', model, at('en'), '--out', at('it'), '--threads', '1']);

  const first = translate();
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(
    /tsuji: .*bad\.json, line 1: broken JSON[^]*Left out 2 files.*scan\.pdf\nFiles: 4 written, 1 failed/,
  );
  expect(first.stderr.match(/^Translating: [\d.]+ s$/gm)).toHaveLength(1);
  expect(['app.json', 'help/page.html', 'help/notes.txt'].map(read)).toEqual([
    '{"a": "la villa", "b": "la porta"}',
    '<p>la macchina</p>',
    '  la sedia\r\n\r\nla macchina',
  ]);
  expect(read('po/app.po')).toContain('msgstr "la porta"');
  expect(readdirSync(at('it')).sort()).toEqual(['.app.json.tsuji', 'app.json', 'help', 'po']);

  writeFileSync(at('en/app.json'), '{"a": "the car", "b": "the chair"}');
  expect(translate().stderr).toMatch(
    /app\.json: 1 renewed, 1 kept\. The source of 1 translation[^]*1 written, 3 up to date/,
  );
  expect(read('app.json')).toBe('{"a": "la villa", "b": "la sedia"}');

  const { status, stdout, stderr } = tsuji(['check', at('en'), at('it')]);
  expect(status).toBe(2);
  expect(stdout).toMatch(
    /app\.json:1: "b" is the machine's \[unreviewed\][^]*since "a" was translated.*\[stale\]/,
  );
  expect(stderr).toMatch(/bad\.json[^]*1 flag \(stale 1\); 4 unreviewed; 1 file not read/);
  expect(tsuji(['check', at('en/app.json'), at('it'), '--accept'])).toMatchObject({ status: 0, stdout: '' });
}, 60_000);

test('several inputs keep their names, and the output may lie in a source folder', async () => {
  const at = scratch({ 'docs/a.txt': 'door', 'docs/it/old.txt': 'porta', 'b.json': '["car"]' });
  const results = await translateFiles(model, [at('docs'), at('*.json')], { out: at('docs/it'), threads: 1 });
  expect(results.map(({ out, outcome }) => [out, outcome, readFileSync(out, 'utf8')])).toEqual([
    [at('docs/it/docs/a.txt'), 'written', 'porta'],
    [at('docs/it/b.json'), 'written', '["macchina"]'],
  ]);
}, 60_000);

test('a document is checked against a translation that has lost a paragraph', async () => {
  const page = (lines) => lines.map((line) => `<p>${line}</p>\n`).join('');
  const at = scratch({
    'en.html': page([
      'Chapter 1',
      'Anna paid 250 euros for the red bicycle in 1998.',
      'Did Marco ever visit Oslo, Lima and Quito with all of his 17 cousins, as he had promised?',
      'Room 42 is on floor 7.',
      'The end',
    ]),
    'it.html': page([
      'Capitolo 1',
      'Anna ha pagato 250 euro per la bicicletta rossa nel 1998.',
      'La stanza 42 è al piano 9.',
      'Fine',
    ]),
  });
  const { flags } = await checkFile(at('en.html'), { translation: at('it.html') });
  expect(flags.map(({ kind, place, line }) => [kind, place ?? line])).toEqual([
    ['value', 3],
    ['untranslated', "the source's line 3"],
  ]);
});

test.each([
  [['en'], 'en', /the folder of the sources/],
  [['en'], 'en/a.json', /is a file/],
  [['en/a.json', 'other/a.json'], 'it', /would both be written/],
  [['en/a.json', 'other/b.json'], 'other', /would replace an input/],
  [['pictures'], 'it', /nothing that can be translated/],
])('%j into %s is refused', async (inputs, out, message) => {
  const at = scratch({
    'en/a.json': '["a"]',
    'other/a.json': '["a"]',
    'other/b.json': '["b"]',
    'pictures/a.png': '',
  });
  await expect(translateFiles(model, inputs.map(at), { out: at(out) })).rejects.toThrow(message);
  expect(existsSync(at('it'))).toBe(false);
});

test('a heading keeps the anchor that another file links to, even one that comes to later', async () => {
  const at = scratch({
    'en/a.md':
      '[house](help/b%20c.md#the-door) [car](./help/#the-car) [chair](https://example.org/b%20c.md#the-chair)\n',
    'en/help/b c.md': '# the door\n\n## the chair\n\n## the car\n',
    'en/help/README.md': '# the car\n',
  });
  const translate = () => translateFiles(model, at('en'), { out: at('it'), threads: 1 });
  const read = (name) => readFileSync(at(`it/help/${name}`), 'utf8');
  await translate();
  expect(read('b c.md')).toBe('<a id="the-door"></a>\n\n# la porta\n\n## la sedia\n\n## la macchina\n');
  expect(read('README.md')).toBe('<a id="the-car"></a>\n\n# la macchina\n');
  writeFileSync(at('en/d.html'), '<a href="help/b%20c.html#the-chair">house</a>');
  expect((await translate()).map(({ outcome }) => outcome)).toEqual([
    'unchanged',
    'written',
    'unchanged',
    'written',
  ]);
  expect(read('b c.md')).toContain('<a id="the-chair"></a>\n\n## la sedia');
});
