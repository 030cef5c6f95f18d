import { sum } from '../../base/lists.ts';
import type { NetworkFields } from '../../neural/lstm-weights.ts';
import { Lstm } from '../../neural/lstm.ts';
import type { StagedJudgeType } from './judge.ts';

/** Scores are comparable only for one source, so of a lattice's paths all get the first pass's choice. */
export const neural: StagedJudgeType<'network', NetworkFields> = {
  part: 'network',
  create({ declare }, parts) {
    const scorers = parts.map((fields) => {
      const network = new Lstm(fields);
      const index = declare(fields.rightToLeft ? 'neural-right-to-left' : 'neural-left-to-right');
      return { network, index };
    });
    return (list, assign) => {
      const source = list.sources.sequences.at(0);
      for (const { network, index } of scorers)
        network
          .scoreWords(source, list.words.view())
          .forEach((scores, at) => assign(at, index, sum(scores), scores));
    };
  },
};
