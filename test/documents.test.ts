import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { translateDocument, Translator } from '../dist/index.js';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';

const nouns = { house: 'casa', door: 'porta', car: 'macchina', chair: 'sedia' };
const adjectives = { red: 'rossa', green: 'verde', new: 'nuova', old: 'vecchia' };
const pairs = Object.entries(nouns).flatMap(([noun, nome]) => [
  `${noun}\t${nome}\n`,
  ...Object.entries(adjectives).map(
    ([adjective, aggettivo]) => `the ${adjective} ${noun}\tla ${nome} ${aggettivo}\n`,
  ),
]);
const page = '<!doctype html>\r\n<p>the <b>red</b> <a href="a?b&amp;c">house</a></p>\r\n';
const longPage = Array.from({ length: 400 }, (_, n) => {
  const [noun, adjective] = [Object.keys(nouns)[n % 4], Object.keys(adjectives)[n % 3]];
  return `<p title="${noun}">the <b>${adjective}</b> ${noun} ${n % 350}</p>\n`;
}).join('');
const at = scratch({
  'long.html': longPage,
  'train.tsv': pairs.join('').repeat(3),
  'page.html': page,
  'text.txt': 'the red\nhouse\n',
  'app.pot': '#, c-format\nmsgid "%s: the green door\\n"\nmsgstr ""\n',
  'broken.xlf': '<xliff>\n<file>',
  'old.xlf': 'old',
  'en.yml': 'en:\n  door: the green door # note\n  house: "%{name}: the red house"\n  colour: "#ff0000"\n',
  'lacking.yml': 'it:\n  house: la casa rossa\n',
});
const translate = (args, input) => tsuji(['translate', at('model'), ...args], input);

beforeAll(() => {
  const options = ['--from', 'en', '--to', 'it', '--recipe', 'baseline', '--threads', '1'];
  expect(tsuji(['train', at('train.tsv'), '--out', at('model'), ...options])).toMatchObject({ status: 0 });
}, 120_000);

test('a document is known by its extension, and its tags follow their words', () => {
  expect(translate([at('page.html'), '--out', at('page.it.html')])).toMatchObject({ status: 0, stdout: '' });
  expect(readFileSync(at('page.it.html'), 'utf8')).toBe(
    '<!doctype html>\r\n<p>la <a href="a?b&amp;c">casa</a> <b>rossa</b></p>\r\n',
  );
});

test('a resource file keeps its keys, and is checked by them', () => {
  expect(translate([at('en.yml'), '--out', at('it.yml')])).toMatchObject({ status: 0 });
  expect(readFileSync(at('it.yml'), 'utf8')).toBe(
    'it:\n  door: la porta verde # note\n  house: "%{name}: la casa rossa"\n  colour: "#ff0000"\n',
  );
  expect(tsuji(['check', at('en.yml'), at('it.yml')])).toMatchObject({ status: 0 });
  const { status, stdout } = tsuji(['check', at('en.yml'), at('lacking.yml')]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/placeholder.*%\{name\}/);
  expect(stdout).toContain('lacking.yml:door: There is no translation');
});

test('a document of many batches comes out the same on any number of threads, with progress', async () => {
  const options = { name: 'long.html', from: 'en', to: 'it' };
  const bytes = await translateDocument(
    Buffer.from(longPage),
    'html',
    await Translator.load(at('model')),
    options,
  );
  const stdout = Buffer.from(bytes).toString();
  expect(stdout).toContain('<p title="sedia">la sedia <b>rossa</b> 49</p>');
  for (const threads of ['1', '3']) {
    expect(translate([at('long.html'), '--threads', threads])).toMatchObject({
      status: 0,
      stdout,
      stderr: expect.stringMatching(/^Translating: /),
    });
  }
}, 60_000);

test('a template becomes a catalogue to review', () => {
  const { stdout } = translate([at('app.pot')]);
  expect(stdout).toContain('"Language: it\\n"');
  expect(stdout).toMatch(/#, fuzzy, c-format\nmsgid .*\nmsgstr "%s ?: la porta verde\\n"\n$/);
});

test('lines are joined only when paragraphs are asked for', () => {
  expect(translate([at('text.txt'), '--threads', '1']).stdout).toMatch(/\ncasa\n$/);
  expect(translate(['--input-format', 'paragraphs'], 'the red\nhouse\n').stdout).toBe('la casa\nrossa\n');
});

test.each([
  [[at('page.html'), '--out', at('page.html')], /would replace the input/],
  [[at('page.html'), '--json'], /--json is for lines of text/],
  [[at('broken.xlf'), '--out', at('old.xlf')], /broken\.xlf, line 2, column/],
])('a mistake is refused, and no file changes: %#', (args, message) => {
  expect(translate(args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(['page.html', 'old.xlf'].map((name) => readFileSync(at(name), 'utf8'))).toEqual([page, 'old']);
});

test("lines replace the machine's own output, and never a person's", () => {
  const file = scratch({ 'a.txt': 'house\n', mine: 'dimora\n', longer: 'casa\ne più\n', same: 'casa\n' });
  const into = (out, input) =>
    translate([input ? '-' : file('a.txt'), '--out', file(out), '--threads', '1'], input);
  const read = (name) => readFileSync(file(name), 'utf8');
  for (const out of ['mine', 'longer']) expect(into(out).stderr).toContain('no record of writing it');
  expect([read('mine'), read('longer')]).toEqual(['dimora\n', 'casa\ne più\n']);
  expect([into('same').status, into('same', 'door\n').status, read('same')]).toEqual([0, 0, 'porta\n']);
  chmodSync(file('a.txt'), 0o600);
  into('new');
  expect(statSync(file('new')).mode & 0o077).toBe(0);
  writeFileSync(file('new'), 'dimora\n');
  expect([into('new').stderr, read('new')]).toEqual([expect.stringContaining('has been edited'), 'dimora\n']);
}, 30_000);

test('an unknown structured file is refused, and plain text can be insisted on', () => {
  const file = scratch({ 'app.toml': 'house\n', 'dev.ts': 'house\n', out: 'old' });
  expect(translate([file('app.toml'), '--out', file('out')])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/app\.toml is a file of keys.*--input-format text\n$/),
  });
  expect(readFileSync(file('out'), 'utf8')).toBe('old');
  expect(translate([], '%PDF-1.7\n')).toMatchObject({ status: 1, stdout: '' });
  expect(translate([file('app.toml'), '--input-format', 'text']).stdout).toBe('casa\n');
  expect(translate([file('dev.ts')]).stdout).toBe('casa\n');
}, 30_000);
