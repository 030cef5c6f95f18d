import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { train, Translator } from '../dist/index.js';
import { bin, tsuji } from './support/cli.ts';
import { projectRoot, scratch } from './support/files.ts';
import { asText, samplePath, sampleSides } from './support/sample.ts';

const languages = ['--from', 'it', '--to', 'en'];
const quick = { extends: 'baseline', tuning: { rounds: 1 } };
const [italian, english] = sampleSides('train');
const path = scratch({ 'quick.json': JSON.stringify(quick), 'dev.it': asText(sampleSides('dev')[0]) });
const options = {
  corpus: samplePath('train'),
  dev: samplePath('dev'),
  from: 'it',
  to: 'en',
  recipe: quick,
  threads: 1,
};
const trainFiles = (files, ...flags) => {
  const at = scratch(files);
  return {
    at,
    ...tsuji([
      'train',
      at('c'),
      ...languages,
      '--out',
      at('model'),
      '--recipe',
      path('quick.json'),
      '--threads',
      '1',
      ...flags,
    ]),
  };
};

let manifest;
beforeAll(async () => {
  manifest = await train({ ...options, out: path('model') });
});

test('the demo translates sentences that it has not seen', () => {
  const { status, stdout } = tsuji(['demo']);
  expect(status).toBe(0);
  expect(stdout).toContain('Ho bisogno di un taxi.\n  → I need a taxi.');
  expect(sampleSides('test')[0].filter((line) => italian.includes(line))).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  'the command runs in 16 GB of addresses, with its own exit status',
  () => {
    const limited = (...args) =>
      spawnSync('sh', ['-c', 'ulimit -v 16000000 && exec "$@"', 'sh', process.execPath, bin, ...args], {
        encoding: 'utf8',
      });
    const demo = limited('demo', '--threads', '2');
    expect([demo.status, demo.stdout]).toEqual([0, expect.stringContaining('→ I need a taxi.')]);
    const mistake = limited('info', path('nowhere'));
    expect([mistake.status, mistake.stderr]).toEqual([1, expect.stringContaining('there is no model')]);
  },
);

describe('a small dev set', () => {
  const few = scratch(
    Object.fromEntries(
      ['it', 'en'].map((code, side) => [`dev.${code}`, asText(sampleSides('dev')[side].slice(0, 9))]),
    ),
  );
  /** How far a model's weights are from another's, as a share of their size. */
  const distance = (weights, others) => {
    const differences = Object.keys(others).map((name) => weights[name] - others[name]);
    return Math.hypot(...differences) / Math.hypot(...Object.values(others));
  };

  test('leaves both passes near their tuned weights, and says so', async () => {
    const rerank = { size: 10, features: ['ibm1'], tuning: { method: 'minimum-risk', runs: 1, rounds: 1 } };
    const before = await train({ ...options, recipe: { ...quick, rerank }, out: few('tuned') });
    const { stderr } = tsuji(['tune', few('tuned'), '--dev', few('dev'), '--threads', '1']);
    const after = JSON.parse(readFileSync(few('tuned/manifest.json'), 'utf8'));
    expect(stderr).toContain('held near the old ones');
    expect(distance(after.weights, before.weights)).toBeLessThan(0.05);
    expect(distance(after.rerankWeights, before.rerankWeights)).toBeLessThan(0.05);
  });

  test('leaves a new model near the standard weights', async () => {
    const untuned = { ...quick, tuning: { rounds: 0 } };
    const standard = await train({ ...options, recipe: untuned, out: few('standard') });
    const held = await train({ ...options, dev: few('dev'), out: few('held') });
    expect(distance(held.weights, standard.weights)).toBeLessThan(0.2);
  });
});

describe('the same model', () => {
  test('comes from one thread and two, and so do the same translations', async () => {
    expect(await train({ ...options, threads: 2, out: path('two') })).toEqual(manifest);
    const [one, two] = ['1', '2'].map(
      (threads) => tsuji(['translate', path('model'), path('dev.it'), '--threads', threads]).stdout,
    );
    expect(one.split('\n')).toHaveLength(151);
    expect(two).toBe(one);
  });

  test('comes from a run that is interrupted and resumed', async () => {
    const out = path('resumed');
    const interrupt = ({ stage }) => {
      if (stage === 'Tuning') throw new Error('interrupted');
    };
    await expect(train({ ...options, out, onProgress: interrupt })).rejects.toThrow('interrupted');
    expect(existsSync(out)).toBe(false);
    const finished = [];
    expect(
      await train({ ...options, out, onProgress: (event) => event.finished && finished.push(event) }),
    ).toEqual(manifest);
    expect(finished.filter(({ done, reused }) => reused < done).map(({ stage }) => stage)).toEqual([
      'Tuning',
      'Fitting confidence',
      'Measuring',
    ]);
    expect(existsSync(`${out}.training`)).toBe(false);
  });
});

describe('training', () => {
  test('holds out a dev set if none is given, and then trains on all', async () => {
    const { training } = await train({ ...options, dev: undefined, out: path('held') });
    expect(training.dev.heldOut).toBe(true);
    expect(training.dev.sentences).toBeGreaterThan(150);
    expect(training.pairs).toBe(italian.length);
  });

  test('refuses sides of unequal length with both counts', () => {
    const { status, stderr } = trainFiles({ 'c.it': 'a\nb\nc\n', 'c.en': 'a\nb\n' });
    expect(status).toBe(1);
    expect(stderr).toMatch(/3.*2/s);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test('refuses invalid UTF-8 with its line, and reads it with --encoding', () => {
    const files = { 'c.it': Buffer.from('ciao\ncaffè\n', 'latin1'), 'c.en': 'hello\ncoffee\n' };
    expect(trainFiles(files).stderr).toMatch(/c\.it, line 2.*--encoding/);
    const { at } = trainFiles(files, '--encoding', 'windows-1252');
    expect(tsuji(['translate', at('model'), '--no-memory'], 'caffè\n').stdout).toBe('coffee\n');
  });

  test('skips and counts empty, overlong and badly matched pairs', () => {
    const long = 'parola '.repeat(101);
    const { stderr } = trainFiles({
      'c.it': asText(['ciao', '', long, 'sì']),
      'c.en': asText(['hello', 'x', long, 'a '.repeat(10)]),
    });
    expect(stderr).toContain('skipped 1 with an empty side, 1 over 100 words, 1 with one side over 9 times');
  });

  test.each(['baseline', 'default', 'irst', 'ntt'])(
    '%s trains on three pairs, and on duplicates',
    async (recipe) => {
      for (const copies of [1, 300]) {
        const at = scratch({
          'c.tsv': 'Il gatto.\tThe cat.\nIl cane.\tThe dog.\nUn gatto.\tA cat.\n'.repeat(copies),
        });
        await train({ ...options, corpus: at('c.tsv'), dev: undefined, recipe, out: at('model') });
        expect((await Translator.load(at('model'))).translate('Un cane.')).toBe('A dog.');
      }
    },
  );

  test('learns words from a dictionary, and weighs a second language model', async () => {
    const at = scratch({
      'words.tsv': 'tricheco\tWalrus\nlontra\tOtter\n',
      'more.en': asText(english.slice(0, 200)),
    });
    const { weights } = await train({
      ...options,
      dictionary: [at('words.tsv')],
      mono: [at('more.en')],
      out: at('model'),
    });
    expect(weights).toHaveProperty('lm-2');
    expect((await Translator.load(at('model'))).translate('Vorrei un tricheco.')).toMatch(/like a walrus\.$/);
  });

  test('capitalises sentences even if a dictionary far outnumbers them', async () => {
    const at = scratch({
      'c.tsv': 'Il gatto.\tThe cat.\nIl cane.\tThe dog.\n',
      'words.tsv': 'gatto\tcat\n'.repeat(50),
    });
    await train({
      ...options,
      corpus: at('c.tsv'),
      dev: undefined,
      dictionary: [at('words.tsv')],
      out: at('model'),
    });
    expect((await Translator.load(at('model'))).translate('Gatto.')).toBe('Cat.');
  });

  test('leaves alone a folder that is not a model', () => {
    const { status, stderr, at } = trainFiles({
      'c.it': 'a\n',
      'c.en': 'b\n',
      'model/thesis.txt': 'years of work',
    });
    expect([status, readdirSync(at('model'))]).toEqual([1, ['thesis.txt']]);
    expect(stderr).toContain('is not a model');
  });

  test('that fails leaves the old model whole', async () => {
    const at = scratch({ 'c.tsv': `${'a '.repeat(200)}\tb\n` });
    cpSync(path('model'), at('model'), { recursive: true });
    await expect(train({ ...options, corpus: at('c.tsv'), out: at('model') })).rejects.toThrow(
      'no pair to train on',
    );
    expect((await Translator.load(at('model'))).manifest).toEqual(manifest);
  });
});

describe('a model folder', () => {
  test.each([
    ['a newer format', (text) => text.replace(/"format": \d+/, '"format": 99'), /model format 99.*Upgrade/],
    [
      'a repeated weight',
      (text) => text.replace('"weights": {', '"weights": { "lm": 0,'),
      /"lm" is given twice/,
    ],
    [
      'a weight that is no number',
      (text) => text.replace(/"words": [^,]*/, '"words": "NaN"'),
      /weights\.words/,
    ],
    ['a stray weight', (text) => text.replace('"weights": {', '"weights": { "magic": 1,'), /"magic"/],
    ['a wrong checksum', (text) => text.replace('"sha256": "', '"sha256": "0'), /damaged: .*\.bin/],
    ['a file outside it', (text) => text.replace('"name": "', '"name": "../'), /files\..*name/],
  ])('with %s is refused by name', async (_, edit, message) => {
    const at = scratch();
    cpSync(path('model'), at(), { recursive: true });
    writeFileSync(at('manifest.json'), edit(readFileSync(at('manifest.json'), 'utf8')));
    await expect(Translator.load(at())).rejects.toThrow(message);
  });

  test('stored in format 1 opens whole, and scores as it did', async () => {
    const translator = await Translator.load(join(projectRoot, 'test/fixtures/format-1-model'));
    const { text, score, features } = translator.explain('Un cane dorme.');
    expect([text, translator.translate('Il cane mangia?')]).toEqual(['A dog sleeps.', 'Does the dog eat?']);
    expect(score).toBeCloseTo(-0.71546, 4);
    const stored = {
      'ibm1-direct': -6.1495,
      'ibm3-inverse': -5.39518,
      cla: 2.92309,
      'neural-left-to-right': -7.12962,
    };
    for (const [name, value] of Object.entries(stored)) expect(features[name]).toBeCloseTo(value, 3);
  });

  test('stored in format 2 opens whole, and scores as it did', async () => {
    const translator = await Translator.load(join(projectRoot, 'test/fixtures/format-2-model'));
    const { text, score, features, phrases } = translator.explain('Un cane mangia.');
    expect([text, phrases[0].origin]).toEqual(['A the dog eat?', 'rule']);
    expect(score).toBeCloseTo(-0.41902, 4);
    const stored = { lm: -7.58053, 'ibm1-direct': -11.61919, 'neural-right-to-left': -11.60618 };
    for (const [name, value] of Object.entries(stored)) expect(features[name]).toBeCloseTo(value, 3);
  });

  test('stored in format 2 transliterates as it did', async () => {
    const translator = await Translator.load(join(projectRoot, 'test/fixtures/format-2-transliterating'));
    const { text, score } = translator.explain('Это Севако.');
    expect([text, score.toFixed(4)]).toEqual(['This is Sevako.', '-0.1523']);
  });

  test('is described by info', () => {
    expect(tsuji(['info', path('model')]).stdout).toMatch(
      new RegExp(`it to en.*Training pairs +${italian.length}\n`, 's'),
    );
  });
});

describe('translate', () => {
  test('gives a line for each line, and treats no mark as special', () => {
    const { stdout } = tsuji(
      ['translate', path('model')],
      'Grazie.\r\n\n[] ((( ||| Zorblax\n   \na\rb\u2028c',
    );
    const lines = stdout.split('\n');
    expect(lines).toHaveLength(6);
    expect([lines[1], lines[3]]).toEqual(['', '   ']);
    expect([...lines[2].replaceAll(' ', '')].sort()).toEqual([...'[](((|||Zorblax'].sort());
  });

  test('nests the tags of a line', async () => {
    const translator = await Translator.load(path('model'));
    expect(translator.translate('Vorrei una <b><i>camera</i></b> <u>doppia</u>.')).toMatch(
      /<u>double<\/u> <b><i>room<\/i><\/b>/,
    );
  });

  test('loses no word of a very long line', async () => {
    const translator = await Translator.load(path('model'));
    expect(translator.translate('il treno e Zorblax '.repeat(1500)).match(/Zorblax/g)).toHaveLength(1500);
  });

  test('explains phrases, scores and unknown words', () => {
    const line = 'Vorrei un zorblax, per favore.\n';
    expect(tsuji(['translate', path('model'), '--explain'], line).stdout).toMatch(
      /Vorrei.* → I.*unknown words: zorblax/s,
    );
    const { score, features, alternatives } = JSON.parse(
      tsuji(['translate', path('model'), '--json', '--nbest', '5'], line).stdout,
    );
    const weights = { ...manifest.weights, faults: -0.3 };
    expect(
      Object.entries(features).reduce((total, [name, value]) => total + value * weights[name], 0),
    ).toBeCloseTo(score, 4);
    expect(new Set(alternatives.map(({ text }) => text)).size).toBe(5);
  });
});
