import { Lstm } from '../../neural/lstm.ts';
import type { NetworkFields } from '../../neural/lstm-weights.ts';
import type { RerankFeatureType } from './feature.ts';

/** Scores are comparable only for one source, so of a lattice's paths all get the first pass's choice. */
export const neural: RerankFeatureType = {
  part: 'network',
  create({ parts, declare }) {
    const scorers = parts<NetworkFields>().map((fields) => {
      const network = new Lstm(fields);
      const index = declare(fields.rightToLeft ? 'neural-right-to-left' : 'neural-left-to-right', 0);
      return { network, index };
    });
    return (list, assign) => {
      const source = list.sources.sequences.at(0);
      for (const { network, index } of scorers)
        network.score(source, list.words.view()).forEach((score, at) => assign(at, index, score));
    };
  },
};
