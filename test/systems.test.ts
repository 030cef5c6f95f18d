/** The bundled recipes, end to end on the sample. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { score } from '../dist/entries/metrics.js';
import { train, Translator, tune } from '../dist/index.js';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { asText, samplePath, sampleSides } from './support/sample.ts';

const [devSource, devTarget] = sampleSides('dev');
const sample = { corpus: samplePath('train'), dev: samplePath('dev'), from: 'it', to: 'en', threads: 1 };
const tuning = { rounds: 1 };
const RECIPES = {
  irst: { extends: 'irst', tuning, rerank: { size: 50, tuning } },
  ntt: { extends: 'ntt', tuning },
  lig: { extends: 'lig', tuning },
  default: { extends: 'default', tuning, rerank: { size: 20, neural: { size: 32, epochs: 2 }, tuning } },
};
const path = scratch();

const arc = (from, label, probability) => ({ from, to: from + 1, label, score: Math.log(probability) });
const chain = (line) => line.split(' ').map((word, at) => arc(at, word, 1));
const plf = (line) =>
  `(${line
    .split(' ')
    .map((word) => `((${JSON.stringify(word)},-0.1,1),('zorblax',-2.3,1),),`)
    .join('')})`;

describe.each(Object.keys(RECIPES))('%s', (name) => {
  let translator;
  beforeAll(async () => {
    await train({ ...sample, recipe: RECIPES[name], out: path(name) });
    translator = await Translator.load(path(name), { memory: false });
  });

  test('writes ordinary sentences, and translates most of the dev set well', async () => {
    expect(translator.translate('Ho bisogno di un taxi.')).toBe('I need a taxi.');
    const [bleu] = await score(
      devSource.map((line) => translator.translate(line)),
      [devTarget],
    );
    expect(bleu.score).toBeGreaterThan(35);
  });

  test('scores a translation as the weighted sum of its features', () => {
    for (const { score, features } of translator.alternatives(devSource[0], 5)) {
      expect(
        Object.entries(features).reduce(
          (total, [name, value]) => total + value * translator.weights[name],
          0,
        ),
      ).toBeCloseTo(score, 4);
    }
  });

  test('translates a one-path lattice as its text, and an empty one as nothing', () => {
    for (const line of devSource.slice(0, 20))
      expect(translator.translate(chain(line))).toBe(translator.translate(line));
    expect([translator.translate([]), translator.translate('')]).toEqual(['', '']);
  });

  test('prefers a path that makes sense to the best one, and says which it took', () => {
    const lattice = [...chain('ho bisogno di un'), arc(4, 'tassi', 0.55), arc(4, 'taxi', 0.45)];
    const { source, text, phrases } = translator.explain(lattice);
    expect([source, text]).toEqual(['ho bisogno di un taxi', expect.stringMatching(/^I need a taxi/)]);
    for (const phrase of phrases) expect(` ${source} `).toContain(` ${phrase.source} `);
  });

  test('translates a 300-word sentence whole', () => {
    expect(translator.translate('il treno per Zorblax e '.repeat(60)).match(/Zorblax/g)).toHaveLength(60);
  });

  test('translates a 5,000-node lattice whole', () => {
    const long = chain('Zorblax treno '.repeat(2500).trim()).flatMap((one) =>
      one.label === 'treno' ? [one, { ...one, label: 'taxi' }] : one,
    );
    expect(translator.translate(long).match(/Zorblax/g)).toHaveLength(2500);
  });
});

test('irst explains what its second pass changed, and can stop after the first', async () => {
  const [both, first] = await Promise.all(
    [true, false].map((rerank) => Translator.load(path('irst'), { rerank, restore: false })),
  );
  const changed = devSource.map((line) => both.explain(line)).filter(({ reranking }) => reranking);
  expect(changed.length).toBeGreaterThan(0);
  for (const { source, reranking } of changed) {
    expect(reranking.instead).toBe(first.translate(source));
    expect(Object.values(reranking.gains).reduce((a, b) => a + b)).toBeGreaterThan(0);
  }
  expect(tsuji(['translate', path('irst'), '--explain'], `${changed[0].source}\n`).stdout).toContain(
    'the second pass gains by',
  );
  expect(
    tsuji(['translate', path('irst'), '--no-rerank', '--no-restore'], 'Ho bisogno di un taxi.\n').stdout,
  ).toBe('i need a taxi\n');
});

test("the source's models score each candidate's own path", async () => {
  const untuned = { rounds: 0 };
  const recipe = {
    extends: 'baseline',
    tuning: untuned,
    rerank: { size: 200, features: ['source-lms'], tuning: untuned },
  };
  await train({ ...sample, recipe, out: path('paths') });
  const translator = await Translator.load(path('paths'), { memory: false });
  const scoresOf = (input, word) => {
    const { features } = translator.alternatives(input, 200).find(({ text }) => text.includes(word));
    return Object.entries(features).filter(([name]) => name.startsWith('source-'));
  };
  const lattice = [...chain('ho bisogno di un'), arc(4, 'zorblax', 0.9), arc(4, 'taxi', 0.1)];
  const [known, unknown] = ['taxi', 'zorblax'].map((word) => {
    expect(scoresOf(lattice, word)).toEqual(scoresOf(`ho bisogno di un ${word}`, word));
    return scoresOf(lattice, word);
  });
  expect(known.map(([, score], at) => score > unknown[at][1])).toEqual([true, true, true]);
});

test('ntt explains with a tree', async () => {
  const translator = await Translator.load(path('ntt'));
  const parents = devSource
    .flatMap((line) => translator.explain(line).phrases)
    .filter(({ children }) => children.length > 0);
  expect(parents.length).toBeGreaterThan(20);
  for (const { source, children } of parents)
    for (const child of children) expect(source).toContain(child.source);
});

test('a faulty lattice costs only its own line', () => {
  const input = asText([plf('grazie'), "((('a',-1,7),),)", '()', "((('a',nan,1),),)", plf('grazie')]);
  const { status, stdout, stderr } = tsuji(['translate', path('lig'), '--input-format', 'plf'], input);
  const [thanks, ...rest] = stdout.split('\n');
  expect([status, thanks, rest]).toEqual([1, expect.stringMatching(/thank/i), ['', '', '', thanks, '']]);
  expect(stderr).toMatch(/lattice 2.*lattice 4/s);
});

test('tune reads lattices, and learns to trust their scores', async () => {
  // Each lattice offers its own sentence and, as less likely, the next. Only the scores tell them apart.
  const rivals = devSource.map((line, at) => {
    const [likely, unlikely] = [line, devSource[(at + 1) % devSource.length]].map((one) =>
      JSON.stringify(one),
    );
    return `(((${likely},-0.3,1),(${unlikely},-1.3,1),),)`;
  });
  const at = scratch({
    'dev.plf': asText(rivals),
    'dev.en.0': asText(devTarget),
    'dev.en.1': asText(devTarget),
    'short.plf': '()\n',
    'short.en': 'a\nb\n',
  });
  cpSync(path('lig'), at('model'), { recursive: true });
  const before = JSON.parse(readFileSync(at('model/manifest.json'), 'utf8'));
  before.weights.input = 0;
  writeFileSync(at('model/manifest.json'), JSON.stringify(before));

  const options = { model: at('model'), inputFormat: 'plf', threads: 1 };
  await expect(tune({ ...options, dev: at('short') })).rejects.toThrow(/1 lattices.*2 lines/);
  const after = await tune({ ...options, dev: at('dev') });
  const { dev, curve } = after.training;
  expect(dev.sentences).toBe(devSource.length);
  expect(after.weights.input).toBeGreaterThan(0);
  expect(curve[1]).toBeGreaterThan(curve[0] + 10);
  expect((await Translator.load(at('model'))).manifest).toEqual({ ...after, files: before.files });
});

describe.each(['lattice', 'confusion-network'])('Arabic segmentations in a %s', (join) => {
  const nouns = { كتاب: 'book', قلم: 'pen', بيت: 'house', هاتف: 'phone', مكتب: 'office', صديق: 'friend' };
  const forms = (noun, word) => [
    `${noun}\ta ${word}`,
    `ال${noun}\tthe ${word}`,
    `${noun}ك\tyour ${word}`,
    `${noun}ها\ther ${word}`,
    `و${noun}ها\tand her ${word}`,
  ];
  const pairs = Object.entries(nouns)
    .flatMap(([noun, word]) => forms(noun, word))
    .filter((pair) => !pair.endsWith('your phone'));

  test('translate an unseen word by its parts, in text and in a simulated confusion network', async () => {
    const at = scratch({ 'c.tsv': asText(pairs) });
    const recipe = { extends: 'lig', segmentation: { join } };
    const { weights } = await train({
      corpus: at('c.tsv'),
      from: 'ar',
      to: 'en',
      recipe,
      threads: 1,
      out: at('model'),
    });
    expect(weights).toHaveProperty('direct-2');
    const translator = await Translator.load(at('model'));
    expect(translator.translate('هاتفك')).toMatch(/^your phone$/i);
    expect(translator.translate([arc(0, 'هاتقك', 0.55), arc(0, 'هاتفك', 0.45)])).toMatch(/^your phone$/i);
  });
});

test('ablate writes a table and a plot, reuses stages, and keeps names as text', () => {
  const untuned = { extends: 'baseline', tuning: { rounds: 0 } };
  const variants = [
    { name: 'whole', recipe: untuned },
    { name: 'no <lm> | x', recipe: { ...untuned, features: ['rules'] } },
  ];
  const at = scratch({
    'v.json': JSON.stringify(variants),
    'bad.json': JSON.stringify([variants[0], { name: 'b', recipe: { ...untuned, lm: 3 } }]),
  });
  const run = (file) =>
    tsuji([
      'ablate',
      sample.corpus,
      '--from',
      'it',
      '--to',
      'en',
      '--dev',
      sample.dev,
      '--test',
      sample.dev,
      '--variants',
      at(file),
      '--out',
      at('out'),
    ]);
  expect(run('bad.json').stderr).toMatch(/^tsuji: recipe "b": lm: /);
  const { stdout, stderr } = run('v.json');
  expect(stdout).toMatch(/\| no \\<lm> \\\| x \| \d+\.\d\d \| 0\.00\d \|/);
  expect(stderr).toMatch(/Variant 2.*Aligning words.*parts reused/s);
  expect(readdirSync(at('out')).sort()).toEqual(['plot.svg', 'table.md', 'variant-1.txt', 'variant-2.txt']);
  expect(readFileSync(at('out/plot.svg'), 'utf8')).toContain('>no &#60;lm&#62; | x</text>');
});
