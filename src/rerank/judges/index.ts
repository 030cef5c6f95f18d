import type { CandidateList } from '../candidate-list.ts';
import { BLOCK_RULES, WORD_RULES } from '../order/order-rules.ts';
import { lengthPosterior, ngramFrequency, ngramPosteriors } from './consensus.ts';
import { expected } from './expected.ts';
import type { AnyJudgeType, JudgeType } from './judge.ts';
import { classModels, languageModels, sourceModels } from './language-models.ts';
import { matches } from './matches.ts';
import { neural } from './neural.ts';
import { operationModel } from './operations.ts';
import { orderScore } from './order.ts';
import { questions } from './questions.ts';
import { lexiconScores, linkingScore } from './word-pairs.ts';

function plain(name: string, value: (list: CandidateList, candidate: number) => number): JudgeType {
  return {
    create({ declare }) {
      const index = declare(name);
      return (list, assign) => {
        for (let candidate = 0; candidate < list.size; candidate++)
          assign(candidate, index, value(list, candidate));
      };
    },
  };
}

/** By the names that a recipe's `rerank.features` gives them. */
export const JUDGES = {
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
  'word-order': orderScore('word-order', WORD_RULES),
  'block-order': orderScore('block-order', BLOCK_RULES),
  classes: classModels,
  operations: operationModel('operations'),
  'class-operations': operationModel('class-operations', 50),
  'source-lms': sourceModels,
  expected,
  neural,
  matches,
} satisfies Record<string, AnyJudgeType>;

export type JudgeName = keyof typeof JUDGES;

type JudgeWithPart = Extract<(typeof JUDGES)[JudgeName], { part: string }>;

/** The judges' rows of the table of parts. */
export type JudgePartFields = {
  [Type in JudgeWithPart as Type['part']]: Parameters<Type['create']>[1][number];
};

/** The parts whose judges do not learn them by themselves. */
export type StagedPart = Exclude<JudgeWithPart, { learn: unknown }>['part'];

export const JUDGE_PARTS = Object.values(JUDGES).flatMap((type) => ('part' in type ? type.part : []));
