import { selectSequences } from '../../base/sequences.ts';
import { Network, type NetworkFields } from '../../neural/network.ts';
import { Tape } from '../../neural/tape.ts';
import type { RerankFeatureType } from './feature.ts';

/** Scores are comparable only for one source, so of a lattice's paths all get the first pass's choice. */
export const neural: RerankFeatureType = {
  part: 'network',
  create({ parts, declare }) {
    const scorers = parts<NetworkFields>().map((fields) => {
      const network = new Network(fields);
      const index = declare(fields.rightToLeft ? 'neural-right-to-left' : 'neural-left-to-right', 0);
      return { network, index, tape: new Tape(network.arena) };
    });
    return (list, assign) => {
      const source = selectSequences(list.sources.sequences.view(), [0]);
      for (const { network, index, tape } of scorers) {
        tape.clear();
        network
          .score(tape, source, list.words.view(), () => 0)
          .forEach((score, at) => assign(at, index, score));
      }
    };
  },
};
