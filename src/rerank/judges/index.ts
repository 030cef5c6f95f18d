import type { HypothesisList } from '../candidate-list.ts';
import { lengthPosterior, ngramFrequency, ngramPosteriors } from './consensus.ts';
import type { RerankFeatureType } from './feature.ts';
import { languageModels } from './language-models.ts';
import { neural } from './neural.ts';
import { orderScore } from './order.ts';
import { questions } from './questions.ts';
import { lexiconScores, linkingScore } from './word-pairs.ts';

function plain(name: string, value: (list: HypothesisList, hypothesis: number) => number): RerankFeatureType {
  return {
    create({ declare }) {
      const index = declare(name, 0);
      return (list, assign) => {
        for (let hypothesis = 0; hypothesis < list.size; hypothesis++)
          assign(hypothesis, index, value(list, hypothesis));
      };
    },
  };
}

export const RERANK_FEATURES = {
  ibm1: lexiconScores('ibm1'),
  ibm3: lexiconScores('ibm3'),
  cla: linkingScore,
  question: questions,
  'ngram-frequency': ngramFrequency,
  'length-ratio': plain('length-ratio', (list, at) => list.length(at) / Math.max(1, list.sourceLength(at))),
  lms: languageModels,
  'ngram-posteriors': ngramPosteriors,
  'length-posterior': lengthPosterior,
  'phrase-penalty': plain('phrase-penalty', (list, at) => list.ruleCount.items[at]),
  'word-order': orderScore('word-order'),
  'block-order': orderScore('block-order'),
  neural,
} satisfies Record<string, RerankFeatureType>;

export type RerankFeatureName = keyof typeof RERANK_FEATURES;
