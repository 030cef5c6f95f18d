import { link, linkSource, linkTarget } from '../../../align/links.ts';
import { NONE } from '../../../forest/forest.ts';
import {
  FIRST_GAP,
  GAP,
  ORIENTATION_STRIDE,
  RuleTable,
  type RuleTableFields,
  SECOND_GAP,
} from '../../../rules/rule-table.ts';
import type { Vocabulary } from '../../../text/vocabulary.ts';
import { formatLinks } from '../../corpora/links.ts';
import { LABEL, NONTERMINAL, type Words } from '../rule.ts';
import { formatScores } from '../table-lines.ts';
import { rulesOf, type StoredRule } from '../table-rules.ts';

function sidesOf({ source, target }: StoredRule, words: Words, label: string[]): string {
  const side = (symbols: Iterable<number>, vocabulary: Vocabulary): string =>
    [...Array.from(symbols, (id) => (id < 0 ? NONTERMINAL : vocabulary.word(id))), ...label].join(' ');
  return `${side(source, words.source)} ||| ${side(target, words.target)}`;
}

/** Moses pairs nonterminals by links. */
function linksOf({ source, target, links }: StoredRule): string {
  const gaps = source.flatMap((symbol, at) => (symbol === GAP ? at : []));
  const gapLinks = gaps.map((at, nth) => link(at, target.indexOf(nth === 0 ? FIRST_GAP : SECOND_GAP)));
  return formatLinks(
    [...links, ...gapLinks].sort((a, b) => a - b).map((one) => [linkSource(one), linkTarget(one)]),
  );
}

export function* ruleLines(
  fields: RuleTableFields,
  words: Words,
  isHierarchical: boolean,
): Generator<string> {
  const table = new RuleTable(fields);
  for (const rule of rulesOf(fields)) {
    const scores = formatScores(table.scoresOf(rule.index));
    yield `${sidesOf(rule, words, isHierarchical ? [LABEL] : [])} ||| ${scores} ||| ${linksOf(rule)}\n`;
  }
}

export function* reorderingLines(tables: RuleTableFields[], words: Words): Generator<string> {
  for (const fields of tables) {
    const table = new RuleTable(fields);
    for (const rule of rulesOf(fields)) {
      const row = table.orientationRowOf(rule.index);
      if (row === NONE) continue;
      const scores = table.orientations.slice(row * ORIENTATION_STRIDE, (row + 1) * ORIENTATION_STRIDE);
      yield `${sidesOf(rule, words, [])} ||| ${formatScores(scores)}\n`;
    }
  }
}
