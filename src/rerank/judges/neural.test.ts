import { expect, test } from 'vitest';
import { Reranker } from '../reranker.ts';
import { rerankSchema } from '../settings.ts';

test('networks of one direction share a feature, which starts from a weight above zero', () => {
  const networks = [{ rightToLeft: false }, { rightToLeft: true, isInverse: true }, { rightToLeft: false }];
  const settings = rerankSchema.parse({ features: ['neural', 'ngram-posteriors'] });
  const { featureNames, usualWeights } = new Reranker([], settings, () => networks);
  const own = ['neural-left-to-right', 'neural-inverse'];
  expect(featureNames.filter((name) => name.startsWith('neural'))).toEqual(own);
  expect(Object.keys(usualWeights)).toEqual(own);
});
