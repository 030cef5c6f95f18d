import { describe, expect, it } from 'vitest';
import { score } from '../../score.ts';

const run = async (hypotheses, references, options?) =>
  (await score(hypotheses, references, { metrics: ['meteor'], ...options }))[0];

function formula(matches, chunks, hypothesisLength, referenceLength) {
  const [precision, recall] = [matches / hypothesisLength, matches / referenceLength];
  const mean = (precision * recall) / (0.81 * precision + 0.19 * recall);
  return expect.closeTo(100 * (1 - 0.28 * (chunks / matches) ** 0.83) * mean, 9);
}

const thesaurus = { name: 'tiny', language: 'en', senses: (word) => (/^(big|large)$/.test(word) ? [1] : []) };

describe('METEOR', () => {
  it.each([
    ['equal lines in any case', 'The cat sat', 'the CAT sat', {}, formula(3, 1, 3, 3)],
    ['a repeated word', 'the mat', 'the cat on the mat', {}, formula(2, 1, 2, 5)],
    ['stems', 'he walked home', 'home he walks now', {}, formula(3, 2, 3, 4)],
    ['exact words before stems', 'he walks', 'he walked and walks', {}, formula(2, 2, 2, 4)],
    ['words too short to stem', 'is', 'I', {}, 0],
    ['Italian stems', 'parlando', 'parlare', { language: 'it-CH' }, formula(1, 1, 1, 1)],
    ['no stemmer', 'he walked', 'he walks', { language: 'sw' }, formula(1, 1, 2, 2)],
    ['synonyms', 'a big dog', 'a Large dog', { thesaurus }, formula(3, 1, 3, 3)],
    ['no thesaurus', 'a big dog', 'a large dog', {}, formula(2, 2, 3, 3)],
    ['an empty hypothesis', '', 'a', {}, 0],
    ['an empty reference', 'a', '', {}, 0],
  ])('scores %s', async (_, hypothesis, reference, options, expected) => {
    expect((await run([hypothesis], [[reference]], options)).score).toEqual(expected);
  });

  it("pools the counts of each segment's best reference", async () => {
    const references = [
      ['a b c', 'x'],
      ['z a', 'e d f'],
    ];
    expect((await run(['a b', 'd e'], references)).score).toEqual(formula(4, 3, 4, 6));
  });

  it.each([
    [{}, 'case:lc|tok:13a|lang:en|match:exact+stem|'],
    [{ language: 'jpn' }, 'lang:ja|match:exact|'],
    [{ thesaurus }, 'match:exact+stem+tiny|'],
  ])('signs the stages that run with %j', async (options, fields) => {
    expect((await run(['a'], [['a']], options)).signature).toContain(fields);
  });

  it('refuses a bad language, synonyms of another, and an overlong line', async () => {
    await expect(run(['a'], [['a']], { language: 'Germna' })).rejects.toThrow(/not a language code/);
    await expect(run(['a'], [['a']], { language: 'de', thesaurus })).rejects.toThrow(/only for en/);
    await expect(run(['a', 'a'], [['a', 'a '.repeat(2001)]])).rejects.toThrow(
      /line 2 of reference 1 has 2001/,
    );
  });

  it('is averaged with cased BLEU', async () => {
    const metrics = ['bleu', 'meteor', 'bleu-meteor'];
    const [bleu, meteor, mean] = await score(['The cat sat on mats'], [['the cat sat on the mat']], {
      metrics,
    });
    expect(mean.score).toBeCloseTo((bleu.score + meteor.score) / 2, 9);
  });
});
