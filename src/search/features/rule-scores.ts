import { RULE_SCORES, type ScoreName } from '../../rules/scoring/scores.ts';
import { type FeatureFactory, nthName } from './feature.ts';

/** Each table's scores have weights of their own, and are zero for other tables' rules. */
export const ruleScores: FeatureFactory = ({ tables }, declare) =>
  tables.map(({ fields: { scoreNames, scores } }, table) => {
    const indices = scoreNames.map((name) =>
      declare(nthName(name, table), name in RULE_SCORES ? RULE_SCORES[name as ScoreName].weight : 0),
    );
    return {
      scoreOption(options, option, tally) {
        if (options.table.items[option] !== table) return;
        const row = options.rule.items[option] * indices.length;
        for (let column = 0; column < indices.length; column++)
          tally.add(indices[column], scores[row + column]);
      },
    };
  });
