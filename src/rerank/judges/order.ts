import { sequenceAt } from '../../base/sequences.ts';
import { Destinations } from '../order/destinations.ts';
import { learnOrderRules, type OrderRuleFields, OrderRules } from '../order/order-rules.ts';
import type { RuleShape } from '../order/pattern-walker.ts';
import type { LearningJudgeType } from './judge.ts';

/** Patterns are found once for each source; a candidate only has its orders read off. */
export function orderScore<Name extends string>(
  part: Name,
  shape: RuleShape,
): LearningJudgeType<Name, OrderRuleFields> {
  return {
    part,
    learn: ({ source, links }) => learnOrderRules(source, links, shape),
    create({ declare }, [fields]) {
      const rules = new OrderRules(fields);
      const index = declare(part);
      const destinations = new Destinations(fields.units);
      return (list, assign) => {
        const sources = list.sources.sequences.view();
        const patterns = Array.from({ length: list.sources.size }, (_, source) =>
          rules.match(sequenceAt(sources, source)),
        );
        const { items, starts } = list.links.view();
        for (let at = 0; at < list.size; at++) {
          destinations.load(list.sourceLength(at), items, starts[at], starts[at + 1]);
          assign(at, index, rules.score(patterns[list.source.items[at]], destinations));
        }
      };
    },
  };
}
