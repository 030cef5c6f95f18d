import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readCorpora } from '../src/formats/corpora/index.ts';
import { Translator } from '../src/index.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { TINY_PAIRS } from './support/tiny-model.ts';

const PAIRS = [...new Map(TINY_PAIRS.slice(0, 120))];
const prose = (side) => PAIRS.map((pair, at) => pair[side] + (at % 4 === 3 ? '\n\n' : ' ')).join('');
const path = scratch({
  'it/frasi.md': prose(0),
  'en/frasi.html': prose(1)
    .split('\n\n')
    .map((text) => `<p>${text}</p>`)
    .join(''),
  'it/app.json': '{"a": "Salva tutto", "b": "Apri la porta\\nverde"}',
  'en/app.json': '{"b": "Open the\\ngreen door", "a": "Save all"}',
  'it.usfm': '\\id MRK\n\\c 1\n\\p\n\\v 1 Il primo verso.\n\\v 2 Il secondo verso.\n',
  'en.usfm': '\\id MRK\n\\c 1\n\\p \\v 1 The first verse. \\v 2 The second verse.\n',
  'mine.json': '{"a": "Save all"}',
  'quick.json': '{"extends": "baseline", "tuning": {"rounds": 1}}',
  'draft.po': '#, fuzzy\nmsgid "Uno"\nmsgstr "One of them is here"\n\nmsgid "Due"\nmsgstr "Two"\n',
  'final.po': 'msgid "Tre"\nmsgstr ""\n\nmsgid "Uno"\nmsgstr "One of them is here"\n',
  'empty.md': '',
  'one.ini': 'a=Uno\nb=Due\n',
  'other.ini': 'b=Two\na=One\n',
});

describe('tsuji pair', () => {
  it('writes TSV, with the languages that the names show', () => {
    const { stdout, stderr } = tsuji(['pair', path('it/app.json'), path('en/app.json')]);
    expect(stdout).toBe('Apri la porta verde\tOpen the green door\nSalva tutto\tSave all\n');
    expect(stderr).toContain('2 pairs by key');
  });

  it('writes a file in which a spreadsheet computes nothing, and reads it back unchanged', async () => {
    const sides = [
      ['=SOMMA(A1) uno', '- Ciao, amici', '"=2+2 due"', "'-x tre", "'@' manca"],
      ['=SUM(A1) one', "- The boys' toys", '"=2+2" two', '@three', "'@' is missing"],
    ];
    const at = scratch({
      'it.json': JSON.stringify({ ...sides[0] }),
      'en.json': JSON.stringify({ ...sides[1] }),
    });
    const pair = (...args) => tsuji(['pair', at('it.json'), at('en.json'), ...args]).stdout;
    pair('--out', at('out.tsv'));
    expect(readFileSync(at('out.tsv'), 'utf8')).not.toMatch(/(?:^|\t)"?[=+\-@]/m);
    const [{ source, targets }] = await readCorpora([at('out.tsv')], { from: 'it', to: 'en' });
    expect([source, targets[0]]).toEqual(sides);
    expect(pair()).toContain("\n- Ciao, amici\t- The boys' toys\n");
  });

  it('writes a TMX that is as private as its sources', async () => {
    chmodSync(path('it.usfm'), 0o600);
    tsuji(['pair', path('it.usfm'), path('en.usfm'), '--out', path('out.tmx')]);
    const [{ targets }] = await readCorpora([path('out.tmx')], { from: 'it', to: 'en' });
    expect(targets).toEqual([['The first verse.', 'The second verse.']]);
    expect(statSync(path('out.tmx')).mode & 0o077).toBe(0);
  });

  it('writes nothing where there is no pair', () => {
    const { status, stderr } = tsuji([
      'pair',
      path('it/frasi.md'),
      path('empty.md'),
      '--to',
      'en',
      '--out',
      path('none.tsv'),
    ]);
    expect([status, existsSync(path('none.tsv'))]).toEqual([1, false]);
    expect(stderr).toContain('Check that one is a translation of the other');
  });
});

describe('documents as a corpus', () => {
  const read = (names) => readCorpora(names.map(path), { from: 'it', to: 'en' });

  it('pair by their structure and not by line, whichever comes first', async () => {
    const [{ source, targets }] = await read(['en.usfm', 'it.usfm']);
    expect([source[1], targets[0][1]]).toEqual(['Il secondo verso.', 'The second verse.']);
  });

  it('are matched by name where the shell has expanded two patterns', async () => {
    const [{ source, targets }] = await read(['it/app.json', 'it/frasi.md', 'en/app.json', 'en/frasi.html']);
    const gold = new Map(PAIRS);
    expect(source.filter((text, at) => gold.get(text) === targets[0][at]).length).toBeGreaterThan(
      0.9 * PAIRS.length,
    );
    await expect(read(['it/app.json', 'it/frasi.md'])).rejects.toThrow('both in it');
    await expect(read(['it.usfm'])).rejects.toThrow('holds one language');
  });

  it('are refused where their structure is not known', async () => {
    await expect(read(['one.ini', 'other.ini'])).rejects.toThrow('a file of keys and values');
  });

  it('train a model and teach it', async () => {
    const model = path('model');
    const trained = tsuji([
      'train',
      '--original',
      path('it'),
      '--translation',
      path('en'),
      '--out',
      model,
      '--recipe',
      path('quick.json'),
      '--threads',
      '1',
    ]);
    expect(trained.status, trained.stderr).toBe(0);
    const learnt = tsuji(['learn', model, '--original', path('it.usfm'), '--translation', path('en.usfm')]);
    expect(learnt.stderr).toContain('Learnt 2 corrections');
    const translator = await Translator.load(model);
    expect([PAIRS[5][0], 'Il secondo verso.'].map((line) => translator.translate(line))).toEqual([
      PAIRS[5][1],
      'The second verse.',
    ]);
    tsuji(['translate', model, path('it/app.json'), '--out', path('again.json'), '--threads', '1']);
    expect(JSON.parse(readFileSync(path('again.json'), 'utf8'))).toEqual({
      a: 'Save all',
      b: 'Open the\ngreen door',
    });
  }, 120_000);
});

describe('scoring documents', () => {
  const chrf = (...paths) =>
    JSON.parse(tsuji(['score', ...paths.map(path), '--metrics', 'chrf', '--json']).stdout)[0].score;

  it('counts a missing entry as empty, and reads words alone', () => {
    const lines = scratch({ mine: '\nSave all\n', theirs: 'Open the green door\nSave all\n' });
    const plain = JSON.parse(
      tsuji(['score', lines('mine'), lines('theirs'), '--metrics', 'chrf', '--json']).stdout,
    )[0].score;
    expect(chrf('mine.json', 'en/app.json')).toBe(plain);
  });

  it('scores drafts, wherever the reference has a translation', () => {
    expect(chrf('draft.po', 'final.po')).toBe(100);
  });
});
