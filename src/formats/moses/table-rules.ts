import { type RuleTableFields, RuleTable, TRIE_ROOT } from '../../rules/rule-table.ts';

export interface StoredRule {
  index: number;
  source: number[];
  target: Int32Array;
  links: Int32Array;
}

/** Every rule of a packed table. Those of one source side keep their order, which breaks ties. */
export function* rulesOf(fields: RuleTableFields): Generator<StoredRule> {
  const { firsts: parents, seconds: symbols, ruleStarts, ruleEnds, targetStarts, targetSymbols } = fields;
  const table = new RuleTable(fields);
  for (let node = 0; node < parents.length; node++) {
    const source: number[] = [];
    for (let at = node; at !== TRIE_ROOT; at = parents[at]) source.unshift(symbols[at]);
    for (let index = ruleStarts[node]; index < ruleEnds[node]; index++) {
      const target = targetSymbols.subarray(targetStarts[index], targetStarts[index + 1]);
      yield { index, source, target, links: table.linksOf(index) };
    }
  }
}
