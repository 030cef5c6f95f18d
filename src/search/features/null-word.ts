import { UserError } from '../../base/errors.ts';

import { DROP } from '../options.ts';
import type { FeatureFactory } from './feature.ts';

/**
 * Lets source words go untranslated, as IBM Model 4 does. With n of J words dropped, their fertility is
 * C(J - n, n) p^n (1 - p)^(J - 2n) and their permutation 1 / n!. Each drop adds the change in these.
 */
export const nullWord: FeatureFactory = ({ nullWord: model }, declare) => {
  if (!model) throw new UserError('the model has no null-word file');
  const { probability, scores } = model;
  // Sharing the phrases' weight would leave tuning no way to put a price on a drop.
  const lexicon = declare('null-lexicon', 0.25);
  const fertility = declare('null-fertility', 0.04);
  const permutation = declare('null-permutation', 0.02);
  const odds = Math.log(probability / (1 - probability) ** 2);
  return {
    mayDrop: (word) => scores[word] > -Infinity,
    scoreOption(options, option, tally) {
      if (options.table.items[option] !== DROP) return;
      tally.add(lexicon, scores[options.rule.items[option]]);
      tally.add(fertility, odds);
    },
    phrase: {
      slots: 0,
      start: () => undefined,
      apply({ options, option, dropped, length }, _, tally) {
        if (options.table.items[option] !== DROP) return;
        const free = length - 2 * dropped;
        tally.add(fertility, Math.log((free * (free - 1)) / ((length - dropped) * (dropped + 1))));
        tally.add(permutation, -Math.log(dropped + 1));
      },
      finish: ({ length }, _, tally) => tally.add(fertility, length * Math.log(1 - probability)),
    },
  };
};
