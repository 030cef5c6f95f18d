import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import type { StagedJudgeType } from './judge.ts';

/** Each prefix is scored once, however many candidates begin with it. */
export const languageModels: StagedJudgeType<'rerank-lm', NgramModelFields> = {
  part: 'rerank-lm',
  create({ declare }, parts) {
    const models = parts.map((fields) => new NgramModel(fields));
    const indices = models.map(({ order }) => declare(`lm-${order}gram`));
    return ({ prefixes, leaf, size }, assign) => {
      // Both are indexed by prefix plus one, so that the empty prefix comes first.
      const states = new Int32Array(prefixes.size + 1);
      const scores = new Float64Array(prefixes.size + 1);
      models.forEach((model, nth) => {
        states[0] = model.startState;
        for (let node = 0; node < prefixes.size; node++) {
          const parent = prefixes.firsts[node] + 1;
          scores[node + 1] = scores[parent] + model.score(states[parent], prefixes.seconds[node]);
          states[node + 1] = model.state;
        }
        for (let candidate = 0; candidate < size; candidate++)
          assign(candidate, indices[nth], scores[leaf.items[candidate] + 1]);
      });
    };
  },
};
