/** `best` in small: phrase search and chart search both propose, and one second pass chooses. */
import { beforeAll, expect, test } from 'vitest';
import { train, Translator, tune } from '../dist/index.js';
import { sum } from '../src/base/lists.ts';
import { scratch } from './support/files.ts';
import { asText, sampleSides } from './support/sample.ts';

const [italian, english] = sampleSides('train').map((side) => side.filter((_, line) => line % 3 === 0));
const [unseen, references] = sampleSides('dev').map((side) => side.slice(0, 60));
const path = scratch({
  'all.it': asText(italian),
  'all.en': asText(english),
  'dev.it': asText(unseen),
  'dev.en': asText(references),
});
const recipe = {
  extends: 'best',
  tuning: { rounds: 1 },
  rerank: { size: 4, neural: { size: 16, epochs: 1, copies: 1, beam: 2 } },
};

let manifest, translator;
beforeAll(async () => {
  const corpora = { corpus: path('all'), dev: path('dev'), from: 'it', to: 'en' };
  manifest = await train({ ...corpora, recipe, threads: 1, out: path('model') });
  translator = await Translator.load(path('model'), { memory: false });
});

const stepsIn = (phrases) => phrases.flatMap((phrase) => [phrase, ...stepsIn(phrase.children)]);
const ofRival = (lines) =>
  lines
    .flatMap((line) => translator.alternatives(line, 4))
    .filter(({ features }) => features['rival-offset'] && !features.repaired);

test('each search has weights for its own features, and the second pass for those of both', () => {
  const { weights, rivalWeights, rerankWeights } = manifest;
  expect(['distortion' in weights, 'glue' in weights]).toEqual([true, false]);
  expect(['distortion' in rivalWeights, 'glue' in rivalWeights]).toEqual([false, true]);
  expect(Object.keys(rerankWeights)).toEqual(expect.arrayContaining(['distortion', 'glue', 'rival-offset']));
});

test("the second search's translations compete, and are explained by its own rules", () => {
  const found = ofRival(unseen);
  expect(found.some(({ phrases }) => phrases.some(({ children }) => children.length > 0))).toBe(true);
  const { weights } = translator;
  for (const { phrases, features, score } of found) {
    expect(sum(stepsIn(phrases).map((step) => step.features.direct ?? 0))).toBeCloseTo(features.direct);
    expect(sum(Object.keys(weights).map((name) => weights[name] * features[name]))).toBeCloseTo(score);
  }
});

test('they keep the frame', () => {
  const found = ofRival(unseen.map((line) => line.replace(/\p{P}$/u, ' (4711)$&')));
  expect(found.length).toBeGreaterThan(0);
  for (const { text } of found) expect(text).toMatch(/^[^(]*\(4711\)[^)]*$/);
});

test('they use what is taught after they have first searched', () => {
  for (const [source, target] of [
    ['zanzara', 'mosquito'],
    ['rubinetto', 'tap'],
  ]) {
    translator.learn({ source, target });
    const found = ofRival(unseen.map((line) => line.replace(/\p{P}$/u, ` ${source}$&`)));
    expect(found.filter(({ text }) => text.includes(target)).length).toBeGreaterThan(0.8 * found.length);
  }
});

test('tuning again starts from both sets of weights', async () => {
  const { rivalWeights } = await tune({ model: path('model'), dev: path('dev'), threads: 1 });
  expect(rivalWeights).not.toEqual(manifest.rivalWeights);
  for (const [name, weight] of Object.entries(rivalWeights))
    expect(Math.abs(weight - manifest.rivalWeights[name])).toBeLessThan(0.05);
});
