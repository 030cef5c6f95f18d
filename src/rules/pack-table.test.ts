import { expect, it } from 'vitest';
import { forRandom, pick, plainTableOf, randomRule, WORDS } from '../../test/support/random-models.ts';
import { link } from '../align/links.ts';
import { range } from '../base/lists.ts';
import { rulesOf } from '../formats/moses/table-rules.ts';
import { packRuleTable } from './pack-table.ts';
import { GAP, RuleTable, TRIE_ROOT } from './rule-table.ts';
import { worthyRules } from './scoring/worth.ts';

function listed(fields, isKept = () => true) {
  const table = new RuleTable(fields);
  return [...rulesOf(fields)]
    .filter(({ index }) => isKept(index))
    .map(({ index, source, target, links }) => {
      const row = 6 * table.orientationRowOf(index);
      return `${source}|${target}|${links}|${table.scoresOf(index)}|${table.orientations.slice(row, row + 6)}`;
    })
    .sort();
}

it('stores the rules that are kept, and no path that leads to none', () => {
  forRandom(100, (random) => {
    const rules = range(random.below(90)).map(() =>
      randomRule(random, pick(random, ['w', 'ww', 'Xww', 'wXw'])),
    );
    const plain = plainTableOf(rules);
    const kept = Uint8Array.from(rules, () => random.below(2));
    const packed = packRuleTable({ ...plain }, kept);
    expect(listed(packed)).toEqual(listed(plain, (index) => kept[index]));
    const sources = [...rulesOf(packed)].map(({ source }) => `${source},`);
    const table = new RuleTable(packed);
    for (const length of [1, 2, 3]) {
      const symbols = range(length).map(() => pick(random, [GAP, 0, ...WORDS, 99]));
      expect(table.follow(TRIE_ROOT, symbols) >= 0).toBe(
        sources.some((one) => one.startsWith(`${symbols},`)),
      );
      expect(table.translates(symbols)).toBe(sources.includes(`${symbols},`));
    }
  });
});

it('cuts first what shorter rules give, then what is far behind, and never the best rule of a word', () => {
  const [a, b, c] = WORDS;
  const rule = (source, target, score, occurrences) => ({
    source,
    target,
    links: source.map((_, at) => link(at, at)),
    scores: [score, score],
    occurrences,
  });
  const plain = plainTableOf([
    rule([a], [a], -0.1, 50),
    rule([b], [b], -0.1, 50),
    rule([c], [c], -30, 1),
    rule([a, b], [a, b], -1, 1),
    rule([b, a], [c, c], -1, 1),
    rule([b, a], [c, a], -3, 1),
  ]);
  const keptOf = (least) => [...worthyRules(plain, { share: 0.01, least })];
  expect(keptOf(5)).toEqual([1, 1, 1, 0, 1, 1]);
  expect(keptOf(4)).toEqual([1, 1, 1, 0, 1, 0]);
  expect(keptOf(1)).toEqual([1, 1, 1, 0, 0, 0]);
  expect(worthyRules(plain, { share: 0.01, least: 6 })).toBeUndefined();
});
