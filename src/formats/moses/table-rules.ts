import { type RuleTableFields, RuleTable, TRIE_ROOT } from '../../rules/rule-table.ts';

export interface StoredRule {
  index: number;
  source: number[];
  target: Int32Array;
  links: Int32Array;
}

/** Every rule of a packed table. Those of one source side keep their order, which breaks ties. */
export function* rulesOf(fields: RuleTableFields): Generator<StoredRule> {
  const table = new RuleTable(fields);
  const { trie } = table;
  const { parents, symbols } = trie.edges();
  for (let node = 0; node < parents.length; node++) {
    const source: number[] = [];
    for (let at = node; at !== TRIE_ROOT; at = parents[at]) source.unshift(symbols[at]);
    for (let index = trie.firstRule(node); index < trie.endRule(node); index++)
      yield { index, source, target: table.targetOf(index), links: table.linksOf(index) };
  }
}
