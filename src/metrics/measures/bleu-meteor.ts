import { bleu } from './bleu.ts';
import { meteor } from './meteor/meteor.ts';
import type { TextMetric } from '../metric.ts';
import { weightedSum } from '../weighted-sum.ts';

const HALVES = [bleu, meteor].map((definition) => ({ definition, weight: 0.5 }));

/** The measure by which IWSLT 2008 ranked systems. */
export const bleuMeteor: TextMetric = {
  label: '(BLEU+METEOR)/2',
  unit: 'word',
  longest: meteor.longest,
  create: (references, words) => weightedSum(HALVES, references, words),
  settings: (tokenizer, text) =>
    [...new Set(HALVES.flatMap(({ definition }) => definition.settings(tokenizer, text).split('|')))].join(
      '|',
    ),
};
