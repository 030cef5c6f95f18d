/** Judges that score a candidate's words, or their classes, by n-gram models. */
import type { Sequences } from '../../base/sequences.ts';
import { estimateKneserNey } from '../../lm/kneser-ney.ts';
import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import { scoreSequences } from '../sequences/prefix-scores.ts';
import { classOf, findClasses, toClasses } from '../sequences/word-classes.ts';
import type { StagedJudgeType } from './judge.ts';

export const languageModels: StagedJudgeType<'rerank-lm', NgramModelFields> = {
  part: 'rerank-lm',
  create({ declare }, parts) {
    const models = parts.map((fields) => new NgramModel(fields));
    const indices = models.map(({ order }) => declare(`lm-${order}gram`));
    return (list, assign) =>
      models.forEach((model, nth) =>
        scoreSequences(model, list).forEach((score, at) => assign(at, indices[nth], score)),
      );
  },
};

export interface ClassModelFields extends NgramModelFields {
  classCount: number;
  /** By word. */
  classes: Uint8Array;
}

const CLASS_ORDER = 6;
/** N-grams that are seen once would make the model up to four times as large. */
const LEAST_OCCURRENCES = 2;

export function learnClassModel(text: Sequences, classCount: number): ClassModelFields {
  const classes = findClasses(text, classCount);
  const { model } = estimateKneserNey(toClasses(text, classes), CLASS_ORDER, LEAST_OCCURRENCES);
  return { ...model, classCount, classes };
}

/** Classes recur where words do not, so these see the grammar of a longer stretch than a model of words does. */
export const classModels: StagedJudgeType<'class-lm', ClassModelFields> = {
  part: 'class-lm',
  create({ declare }, parts) {
    const scorers = parts.map((fields) => ({
      model: new NgramModel(fields),
      symbolOf: (word: number) => classOf(fields.classes, word),
      index: declare(`classes-${fields.classCount}`),
    }));
    return (list, assign) => {
      for (const { model, symbolOf, index } of scorers)
        scoreSequences(model, list, symbolOf).forEach((score, at) => assign(at, index, score));
    };
  },
};
