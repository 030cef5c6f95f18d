import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadModel } from '../src/store/model-folder.ts';
import { importMoses, Translator } from '../src/index.ts';
import { scratch, shared } from './support/files.ts';

const file = (name) => shared(`baselines/moses-model/${name}`);
const lines = (name) => readFileSync(file(name), 'utf8').trimEnd().split('\n');
const WIDE = {
  phrase: { beam: 1000, pops: 50_000, threshold: 3 },
  hiero: { beam: 1000, pops: 5000, threshold: 20 },
};

/** `Name= 1 2 Other= 3` as an object. */
const parseValues = (text) =>
  Object.fromEntries(
    Array.from(text.matchAll(/(\w+0|\w+1)=((?: \S*\d(?![\w=]))+)/g), ([, name, values]) => [
      name,
      values.trim().split(' ').map(Number),
    ]),
  );

const RULE_SCORES = ['inverse', 'inverse-lexical', 'direct', 'direct-lexical'];

/** What tells two derivations of one text apart. The other features are checked through the total. */
const isSameDerivation = ({ features }, values) =>
  RULE_SCORES.every((name, at) => Math.abs(features[name] - values.TranslationModel0[at]) < 1e-3) &&
  (values.Distortion0
    ? features.distortion === values.Distortion0[0]
    : features.glue === Math.round(values.TranslationModel1[0]));

describe.skipIf(!existsSync(file('phrase.ini'))).each(['phrase', 'hiero'])(
  "against Moses's own output (needs baselines/moses-model): %s",
  (system) => {
    let ours, theirs;
    beforeAll(async () => {
      const out = scratch()('model');
      await importMoses({ ini: file(`${system}.ini`), from: 'en', to: 'ja', out });
      const model = await loadModel(out);
      Object.assign(model.manifest.recipe.search, WIDE[system]);
      const translator = await Translator.fromModel(model);
      ours = lines('input.en').map((line) => translator.alternatives(line, 20));

      // In chart search Moses also counts <s> and </s>, each as a word and as a rule.
      const weights = parseValues(lines(`${system}.ini`).join(' '));
      const constant = system === 'hiero' ? 2 * (weights.PhrasePenalty0[0] - weights.WordPenalty0[0]) : 0;
      theirs = lines(`${system}.nbest`).map((line) => {
        const [id, text, values, total] = line.split('|||').map((field) => field.trim());
        const own = ours[Number(id)].find((one) => one.text === text);
        return { line, own, values: parseValues(values), score: Number(total) - constant };
      });
    }, 600_000);

    test('each shared derivation has the same score', () => {
      const common = theirs.filter(({ own, values }) => own && isSameDerivation(own, values));
      expect(common.length).toBeGreaterThan(0.9 * theirs.length);
      // Moses prints six digits.
      for (const { own, score, line } of common) expect(Math.abs(own.score - score), line).toBeLessThan(1e-3);
    });

    test('99% of best translations are the same', () => {
      const best = lines(`${system}.out`).map((line) => line.trim());
      const same = best.filter((text, at) => text === ours[at][0].text);
      expect(same.length / best.length).toBeGreaterThanOrEqual(0.99);
    });
  },
);
