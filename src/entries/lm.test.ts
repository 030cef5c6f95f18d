import { describe, expect, it } from 'vitest';
import { projectRoot, scratch } from '../../test/support/files.ts';
import { LanguageModel } from './lm.ts';

describe('LanguageModel', () => {
  it('gives the perplexities worked out on paper', async () => {
    // Discounts of 1.5 from each count of three leave half of the mass for a, </s> and the unknown word.
    const model = await LanguageModel.train(['a', ' a\t', 'a'], { order: 1 });
    const [known, unknown] = [1.5 / 6 + 0.5 / 3, 0.5 / 3];
    expect(await model.evaluate(['a <unk>', ''])).toEqual({
      perplexity: expect.closeTo((known ** 3 * unknown) ** -0.25, 5),
      perplexityWithoutUnknown: expect.closeTo(1 / known, 5),
      log10Probability: expect.closeTo(Math.log10(known ** 3 * unknown), 5),
      tokens: 4,
      unknownWords: 1,
    });
  });

  it.each(['x.lm', 'x.arpa', 'x.ARPA.GZ'])('scores the same after saving as %s', async (name) => {
    const model = await LanguageModel.train(['red fox', 'red hen', 'old <s> hen']);
    const path = scratch()(name);
    await model.save(path);
    const loaded = await LanguageModel.load(path);
    expect(loaded.counts).toEqual(model.counts);
    for (const line of ['old <s> hen', 'red owl fox', '']) {
      expect(loaded.score(line).log10Probability).toBeCloseTo(model.score(line).log10Probability, 5);
    }
  });

  it('opens a file in format 1', async () => {
    const lines = ['a b c d', 'a b c e', 'a c', 'a d', 'a e', 'a f b', 'a a'];
    const stored = await LanguageModel.load(`${projectRoot}test/fixtures/format-1.lm`);
    const fresh = await LanguageModel.train(lines, { order: 4 });
    for (const line of [...lines, 'f a z b c']) {
      expect(stored.score(line).log10Probability).toBeCloseTo(fresh.score(line).log10Probability, 5);
    }
  });

  it('refuses one string where lines are due', async () => {
    await expect(LanguageModel.train('red fox')).rejects.toThrow(/not one string/);
  });
});
