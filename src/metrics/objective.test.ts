import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Vocabulary } from '../text/vocabulary.ts';
import { Bleu } from './measures/bleu.ts';
import { createObjective, objectiveSchema } from './objective.ts';
import { score } from './score.ts';

const vocabulary = new Vocabulary();
const encode = (line) => Int32Array.from(line.split(' '), (word) => vocabulary.add(word));
const words = { language: 'en', spell: (id) => (id < vocabulary.size ? vocabulary.word(id) : '') };
const WEIGHTS = { bleu: 0.5, nist: 4, meteor: 2, ter: 0.25 };

function scoreOne(metric, hypothesis) {
  const out = new Float64Array(3 + metric.size);
  metric.statistics(0, hypothesis, out, 3);
  return metric.score(out.subarray(3));
}

describe('the objective of tuning', () => {
  it('is the weighted sum of the printed scores', async () => {
    const [hypothesis, reference] = ['today The cat sat on mats', 'the cat sat on the mat today'];
    const scores = await score([hypothesis], [[reference]], { metrics: Object.keys(WEIGHTS) });
    const [bleu, nist, meteor, ter] = scores.map((own) => own.score);
    const objective = await createObjective(WEIGHTS, [[encode(reference)]], words);
    const expected = 0.5 * bleu + 4 * nist + 2 * meteor + 0.25 * (100 - ter);
    expect(scoreOne(objective, encode(hypothesis))).toBeCloseTo(expected, 9);
  });

  it('is plain BLEU by default', async () => {
    expect(await createObjective(objectiveSchema.parse(undefined), [], words)).toBeInstanceOf(Bleu);
  });

  it.each([
    ['meteor', 72],
    ['ter', 100],
  ])('lets a word without spelling match only itself in %s', async (name, matched) => {
    const objective = await createObjective({ [name]: 1 }, [[Int32Array.of(2 ** 29)]], words);
    expect(scoreOne(objective, Int32Array.of(2 ** 29))).toBeCloseTo(matched, 9);
    expect(scoreOne(objective, Int32Array.of(2 ** 29 + 1))).toBe(0);
  });

  it('is finite for fractional sums', async () => {
    const objective = await createObjective(WEIGHTS, [], words);
    const sums = fc.array(fc.nat(5), { minLength: objective.size, maxLength: objective.size });
    fc.assert(
      fc.property(sums, (sum) => Number.isFinite(objective.score(Float64Array.from(sum, (n) => n / 100)))),
    );
  });

  it.each([{}, { bleu: 0 }, { bleu: 1, ter: -1 }, { bleu: 1, blue: 1 }])('refuses %j', (weights) => {
    expect(objectiveSchema.safeParse(weights).success).toBe(false);
  });
});
