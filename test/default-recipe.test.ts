/** The README's main path: `default` with no dev set, so that pairs are held out and then trained on. */
import { existsSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { train, Translator } from '../dist/index.js';
import { PackedLines } from '../src/base/lines.ts';
import { holdOut, keepBack } from '../src/train/data/dev-split.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { asText, sampleSides } from './support/sample.ts';

const [italian, english] = sampleSides('train').map((side) => side.filter((_, line) => line % 3 === 0));
const unseen = sampleSides('dev')[0].slice(0, 60);
const path = scratch({ 'all.it': asText(italian), 'all.en': asText(english), 'unseen.it': asText(unseen) });
const tuning = { rounds: 1 };
const options = {
  corpus: path('all'),
  from: 'it',
  to: 'en',
  recipe: { extends: 'default', tuning, rerank: { size: 20, neural: { size: 16, epochs: 2 }, tuning } },
  seed: 1,
  threads: 1,
};

let manifest;
beforeAll(async () => {
  manifest = await train({ ...options, out: path('model') });
});

describe('after tuning on held-out pairs', () => {
  const split = holdOut({ source: new PackedLines(italian), target: new PackedLines(english) }, options.seed);
  /** The model that was tuned, made by giving the held-out pairs as a dev set. */
  let tuned;
  beforeAll(async () => {
    const at = scratch({
      'rest.it': asText([...split.train.source]),
      'rest.en': asText([...split.train.target]),
      'held.it': asText(split.dev.map(({ source }) => source)),
      'held.en': asText(split.dev.map(({ references }) => references[0])),
    });
    tuned = await train({ ...options, corpus: at('rest'), dev: at('held'), out: path('tuned') });
  });

  test('the model learns from every pair, and keeps the tuned weights', () => {
    expect(manifest.training).toMatchObject({
      pairs: italian.length,
      dev: { heldOut: true, sentences: keepBack(split.dev, options.seed).dev.length },
    });
    expect(tuned.training.pairs).toBeLessThan(italian.length);
    expect([manifest.weights, manifest.rerankWeights]).toEqual([tuned.weights, tuned.rerankWeights]);
  });

  test('its networks score as they did, though the words have other ids', async () => {
    const [before, after] = await Promise.all(
      ['tuned', 'model'].map((name) => Translator.load(path(name), { memory: false })),
    );
    let compared = 0;
    for (const line of unseen) {
      const [was, is] = [before.explain(line), after.explain(line)];
      if (was.text !== is.text || was.unknown.length > 0) continue;
      compared++;
      for (const name of ['neural-left-to-right', 'neural-right-to-left'])
        expect(is.features[name], line).toBeCloseTo(was.features[name], 3);
    }
    expect(compared).toBeGreaterThan(unseen.length / 3);
  });
});

describe('the same model', () => {
  test('comes from one thread and two, and so do the same translations', async () => {
    expect(await train({ ...options, threads: 2, out: path('two') })).toEqual(manifest);
    const [one, two] = ['1', '2'].map(
      (threads) => tsuji(['translate', path('model'), path('unseen.it'), '--threads', threads]).stdout,
    );
    expect(one.trimEnd().split('\n')).toHaveLength(unseen.length);
    expect(two).toBe(one);
  });

  test('comes from a run that is interrupted while its networks train, and resumed', async () => {
    const out = path('resumed');
    const isNeural = ({ stage = '' }) => stage.includes('neural');
    const interrupt = (event) => {
      if (isNeural(event) && event.done >= event.total / 2) throw new Error('interrupted');
    };
    await expect(train({ ...options, out, onProgress: interrupt })).rejects.toThrow('interrupted');
    expect(existsSync(out)).toBe(false);

    const events = [];
    expect(await train({ ...options, out, onProgress: (event) => events.push(event) })).toEqual(manifest);
    const { reused, total } = events.findLast(isNeural);
    expect(reused).toBeGreaterThanOrEqual(total / 2);
    expect(reused).toBeLessThan(total);
  });
});
