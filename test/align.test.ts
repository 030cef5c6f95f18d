import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { tsuji } from './support/cli.ts';
import { hasShared, scratch, shared } from './support/files.ts';

const languages = ['--from', 'it', '--to', 'en'];
const files = {
  'train.it': 'Casa rossa\nCasa verde\n\nPorta rossa\nPorta verde\nCasa\nPorta\n'.repeat(3),
  'train.en': 'Red house\nGreen house\nAlone\nRed door\nGreen door\nHouse\nDoor\n'.repeat(3),
  'new.it': `porta verde\n${'casa '.repeat(1001)}\n`,
  'new.en': 'green door\nhouse\n',
  gold: '0-1 1?0\n0-0 1-0\n',
  stray: '0-1\n0-2\n',
};
const at = scratch(files);
const align = (corpus, ...flags) => tsuji(['align', at(corpus), '--threads', '1', ...flags]);

test('there is one line for each pair, and AER goes to standard error', () => {
  const { stdout, stderr } = align('train', ...languages, '--gold', at('gold'));
  expect(stdout).toBe('0-1 1-0\n0-1 1-0\n\n0-1 1-0\n0-1 1-0\n0-0\n0-0\n'.repeat(3));
  expect(stderr).toContain('AER 28.57, precision 75.00, recall 66.67 on 2 pairs');
});

test('a saved aligner applies to new pairs in its own languages', () => {
  const model = ['--model', at('saved')];
  const trained = align('train', ...languages, '--save', at('saved'), '--tokens');
  expect(trained.stdout.split('\n', 3)).toEqual([
    'casa rossa\tred house\t0-1 1-0',
    'casa verde\tgreen house\t0-1 1-0',
    '\talone\t',
  ]);
  expect(align('new', ...model)).toMatchObject({
    stdout: '0-1 1-0\n\n',
    stderr: expect.stringContaining('No links for 1 pair'),
  });
  const [first] = align('new', ...model, '--json').stdout.split('\n');
  expect(JSON.parse(first)).toMatchObject({
    target: [{ text: 'green' }, { start: 6 }],
    links: [
      [0, 1],
      [1, 0],
    ],
  });
  expect(align('new', ...model, '--from', 'en', '--to', 'it').stderr).toContain('aligns it with en');
  expect(align('new', ...model, '--pretokenized').stderr).toContain('trained on raw text');
});

test.each([
  [[], /--from and --to/],
  [[...languages, '--gold', at('stray')], /stray, line 2: 0-2 lies outside/],
  [[...languages, '--save', at('train.en')], /would replace the input/],
  [[...languages, '--save', '-'], /standard output carries the links/],
  [['--model', at('gold')], /is not a tsuji word aligner/],
])('a mistake is refused with no output: %#', (flags, message) => {
  expect(align('train', ...flags)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(at('train.en'), 'utf8')).toBe(files['train.en']);
});

describe.skipIf(!hasShared)('on 5,000 pairs of the Hansards', () => {
  test('links are good, and one thread and two give the same bytes', () => {
    const data = (name) => shared(`data/hansards-fr-en/${name}`);
    const head = (name) =>
      gunzipSync(readFileSync(data(name)))
        .toString()
        .split('\n', 5000)
        .join('\n');
    const path = scratch({ 'part.fr': head('train.fr.gz'), 'part.en': head('train.en.gz') });
    const flags = ['--from', 'fr', '--to', 'en', '--pretokenized', '--gold', data('gold.links')];
    const [one, two] = ['1', '2'].map((threads) =>
      tsuji(['align', path('part'), ...flags, '--threads', threads, '--save', path(threads)]),
    );
    expect(Number(/AER ([\d.]+)/.exec(one.stderr)[1])).toBeLessThan(14);
    expect(two.stdout).toBe(one.stdout);
    expect(readFileSync(path('2')).equals(readFileSync(path('1')))).toBe(true);
  });
});
