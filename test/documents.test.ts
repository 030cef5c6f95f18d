import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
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
const at = scratch({
  'train.tsv': pairs.join('').repeat(3),
  'page.html': page,
  'text.txt': 'the red\nhouse\n',
  'app.pot': '#, c-format\nmsgid "%s: the green door\\n"\nmsgstr ""\n',
  'broken.xlf': '<xliff>\n<file>',
  'old.xlf': 'old',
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
