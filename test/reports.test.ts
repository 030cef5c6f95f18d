import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { score } from '../src/entries/metrics.ts';
import { analyze, Analyzer, evaluate, evaluateSegments, train, Translator } from '../src/index.ts';
import { describeTraining } from '../src/report/plain-words.ts';
import { keepBack } from '../src/train/data/dev-split.ts';
import { tsuji } from './support/cli.ts';
import { projectRoot, scratch } from './support/files.ts';
import { RECIPES, TINY_PAIRS, tinyModel, tsv } from './support/tiny-model.ts';

// The pairs and jobs here are model-written.

const STORED = [
  'Il treno per Roma parte dal primo binario alle nove',
  'The train to Rome leaves from the first platform at nine',
];
const NEAR = 'Il treno per Roma parte dal primo binario alle dieci';
const folder = await tinyModel(RECIPES.phrase, { pairs: [...TINY_PAIRS, STORED] });
const translator = await Translator.load(folder);
const dev = readFileSync(`${projectRoot}/sample/dev.tsv`, 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));

const analysisOf = (lines, own = translator) =>
  new Analyzer(own)
    .add(
      'job',
      lines.map((line, at) => ({ source: [line], syntax: {}, line: at + 1 })),
    )
    .result();
const wordsByBand = ({ bands }) =>
  Object.fromEntries(bands.flatMap(({ from, words }) => (words ? [[from, words]] : [])));

describe('analyze', () => {
  it('counts each word once: in a band, or as a repetition', () => {
    const job = analysisOf([STORED[0], STORED[0], NEAR, NEAR, 'Zebre ballerine, ovunque!', '12 345', '']);
    expect(wordsByBand(job)).toEqual({ 100: 20, 85: 10, 0: 3 });
    expect(job).toMatchObject({ segments: 5, words: 43, repetitions: { segments: 1, words: 10 } });
  });

  it('matches the sentences of a paragraph', () => {
    expect(wordsByBand(analysisOf(['Salve, amico! Zebre ballerine ovunque.']))).toEqual({ 100: 2, 0: 3 });
  });

  it('lists unknown words and phrases, but not what the glossary or a correction has', async () => {
    const lines = [
      'Vorrei il frullatore turbo.',
      "Dov'è il frullatore turbo?",
      'Ho un frullatore turbo e una zebra.',
    ];
    const job = analysisOf(lines);
    expect(job.unknown).toEqual([
      { text: 'frullatore', count: 3 },
      { text: 'turbo', count: 3 },
      { text: 'zebra', count: 1 },
    ]);
    expect(job.phrases.map(({ text }) => text)).toEqual(['frullatore turbo']);
    const own = await Translator.load(folder, {
      glossary: [{ source: 'frullatore turbo', target: 'blender' }],
    });
    own.learn({ source: 'zebra', target: 'zebra' });
    expect(analysisOf(lines, own)).toMatchObject({ unknown: [], phrases: [] });
  });

  it('puts first one segment of each family, the largest family first', () => {
    const family = (start, ends) => ends.map((end) => `${start} ${end}`);
    const { first } = analysisOf([
      ...family('Non voglio una camera ma un taxi e un', ['caffè', 'tavolo']),
      'Vorrei dormire',
      ...family('Quanto costa il conto se ho una camera e un', ['caffè', 'tavolo', 'taxi', 'biglietto']),
    ]);
    expect(first.slice(0, 2).map(({ source }) => source.split(' ')[0])).toEqual(['Quanto', 'Non']);
    expect(first[0].helps).toBeGreaterThanOrEqual(3);
  });

  it('takes a folder of any formats as one job, and goes on past a broken file', async () => {
    const path = scratch({
      'job/a.html': `<p>Zebre <b>ballerine</b></p><script>no()</script><p>${NEAR}</p>`,
      'job/b.po': `msgid "${NEAR}"\nmsgstr ""\n\nmsgid "Fatto"\nmsgstr "Done"\n`,
      'job/c.json': '{"a": ',
      'job/d.txt': `${STORED[0]}\r\n\r\n`,
      'job/e.png': 'x',
    });
    const job = await analyze(folder, path('job'));
    expect(job.files.map(({ words }) => words)).toEqual([12, 10, 10]);
    expect(job).toMatchObject({
      done: 1,
      repetitions: { words: 10 },
      failures: [{ file: path('job/c.json') }],
    });
    const run = tsuji(['analyze', folder, path('job')]);
    expect(run.status).toBe(1);
    expect(run.stdout).toMatch(/Repetitions +1 +10 /);
  });
});

describe('evaluate', () => {
  const pairs = [...dev.slice(0, 40), STORED, [NEAR, STORED[1].replace('nine', 'ten')]];
  const segments = pairs.map(([source, target]) => ({ source, references: [target] }));

  it('gives the scores of `score`, for the model and for the untouched match', async () => {
    const report = await evaluateSegments(translator, [...segments, { source: '', references: ['x'] }]);
    const outputs = {
      model: pairs.map(([source]) => translator.translate(source)),
      match: pairs.map(([source]) => translator.matches(source, { least: 1, limit: 1 }).at(0)?.target ?? ''),
    };
    for (const [system, lines] of Object.entries(outputs)) {
      const scores = await score(lines, [pairs.map((pair) => pair[1])], { metrics: ['bleu', 'chrf', 'ter'] });
      const [bleu, chrf, ter] = scores.map((one) => one.score);
      const unedited = lines.filter((line, at) => line === pairs[at][1]).length;
      expect(report[system]).toEqual({ bleu, chrf, ter, unedited });
    }
    expect(report.bands.reduce((total, band) => total + band.segments, 0)).toBe(pairs.length);
    expect(report.bands[0]).toMatchObject({ from: 100, segments: 1, model: { unedited: 1 } });
    expect(report.examples.filter(({ kind }) => kind === 'typical')).toHaveLength(3);
  });

  it('is the same from a file, and warns of a corpus that the model holds', async () => {
    const path = scratch({
      'test.tsv': tsv(pairs),
      'seen.tsv': tsv(TINY_PAIRS.slice(0, 20)),
      'none.tsv': 'ciao\t\n',
    });
    expect(await evaluate(folder, path('test.tsv'), { threads: 1 })).toEqual(
      await evaluateSegments(translator, segments),
    );
    expect(tsuji(['evaluate', folder, path('seen.tsv'), '--threads', '1']).stdout).toContain(
      "100% are in the model's memory",
    );
    await expect(evaluate(folder, path('none.tsv'), { threads: 1 })).rejects.toThrow(/no pair/);
  });
});

describe('the end of training', () => {
  const sentences = dev.map(([source, target]) => ({ source, references: [target] }));

  it('keeps back no sentence that is also tuned on', () => {
    const { dev: tuning, trial } = keepBack([...sentences, ...sentences.slice(0, 100)], 1);
    expect(trial.length).toBeGreaterThan(12);
    expect(trial.filter(({ source }) => tuning.some((one) => one.source === source))).toEqual([]);
    expect(keepBack(sentences.slice(0, 55), 1).trial).toEqual([]);
  });

  it('reports what `evaluate` finds on the pairs that were kept back, and that the corpus is small', async () => {
    const path = scratch({ 'train.tsv': tsv(TINY_PAIRS), 'dev.tsv': tsv(dev) });
    const recipe = { extends: 'baseline', tuning: { rounds: 1 } };
    const options = { from: 'it', to: 'en', out: path('model'), recipe, threads: 1 };
    const { training } = await train({ ...options, corpus: path('train.tsv'), dev: path('dev.tsv') });
    const { trial } = keepBack(sentences, 1);
    expect(training.dev.sentences).toBe(dev.length - trial.length);
    expect(await evaluateSegments(await Translator.load(path('model')), trial)).toMatchObject(training.trial);
    expect(tsuji(['info', path('model')]).stdout).toMatch(/On 30 segments[^]*too small to be of use/);
    expect(describeTraining({ ...training, pairs: 50_000 }).join()).not.toContain('too small');
  });
});
