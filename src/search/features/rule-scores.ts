import { RULE_SCORES, type ScoreName } from '../../rules/scoring/scores.ts';
import { OFFER } from '../options.ts';
import { type FeatureFactory, nthName } from './feature.ts';

/** Each table's scores have weights of their own, and are zero for other tables' rules. */
export const ruleScores: FeatureFactory = ({ tables }, declare) =>
  tables.map(({ scoreNames, scores }, table) => {
    const indices = scoreNames.map((name) =>
      declare(nthName(name, table), name in RULE_SCORES ? RULE_SCORES[name as ScoreName].weight : 0),
    );
    const probabilities = indices.filter((_, column) => /^(?:direct|inverse)/.test(scoreNames[column]));
    return {
      scoreOption(options, option, tally) {
        if (table === 0 && options.table.items[option] === OFFER) {
          const { logProbability = 0 } = options.offers[options.rule.items[option]];
          for (const index of probabilities) tally.add(index, logProbability);
        }
        if (options.table.items[option] !== table) return;
        const row = options.rule.items[option] * indices.length;
        for (let column = 0; column < indices.length; column++)
          tally.add(indices[column], scores.at(row + column));
      },
    };
  });
