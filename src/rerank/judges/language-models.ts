import { NgramModel, type NgramModelFields } from '../../lm/ngram-model.ts';
import type { RerankFeatureType } from './feature.ts';

/** Each prefix is scored once, however many hypotheses begin with it. */
export const languageModels: RerankFeatureType = {
  part: 'rerank-lm',
  create({ parts, declare }) {
    const models = parts<NgramModelFields>().map((fields) => new NgramModel(fields));
    const indices = models.map(({ order }) => declare(`lm-${order}gram`, 0));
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
        for (let hypothesis = 0; hypothesis < size; hypothesis++)
          assign(hypothesis, indices[nth], scores[leaf.items[hypothesis] + 1]);
      });
    };
  },
};
