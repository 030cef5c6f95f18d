import { UserError } from '../../../base/errors.ts';
import { groupByKey, IntList, range, withRoom } from '../../../base/lists.ts';
import { PairIndex } from '../../../base/pair-index.ts';
import { SequenceIndex } from '../../../base/sequence-index.ts';
import { selectSequences, SequenceList } from '../../../base/sequences.ts';
import { splitWords } from '../../../lm/split-words.ts';
import { type PlainRuleTable, TRIE_ROOT } from '../../../rules/rule-table.ts';
import type { ScoreName } from '../../../rules/scoring/scores.ts';
import type { Reordering } from './read-reordering.ts';
import { readRule, type Words } from '../rule.ts';
import { readTableLines } from '../table-lines.ts';

const STANDARD_SCORES: ScoreName[] = ['inverse', 'inverse-lexical', 'direct', 'direct-lexical'];

export interface TableOptions {
  words: Words;
  isHierarchical: boolean;
  /** Moses never applies a source side with more symbols. */
  longest: number;
  reordering?: Reordering;
}

/** A table with four scores or more is taken to begin with those that Moses's training writes. */
export function scoreNamesOf(count: number): string[] {
  const known = count < STANDARD_SCORES.length ? [] : STANDARD_SCORES;
  return range(count).map((column) => known.at(column) ?? `score${column + 1}`);
}

/** The third count is the pair's own. It is fractional in a hierarchical table, and may be absent. */
function occurrencesIn(counts = ''): number {
  return Math.min(2 ** 30, Math.max(1, Math.round(Number(splitWords(counts)[2])) || 1));
}

/** The lines may come in any order. */
export async function readTable(path: string, width: number, options: TableOptions): Promise<PlainRuleTable> {
  const { words, isHierarchical, longest, reordering } = options;
  const trie = new PairIndex();
  const targets = new SequenceList();
  const linkPatterns = new SequenceIndex();
  const [nodes, patterns, occurrences, rows] = range(4).map(() => new IntList());
  let scores = new Float32Array(0);
  for await (const lines of readTableLines(path, width)) {
    for (const line of lines) {
      const rule = readRule(line, words, isHierarchical);
      if (rule.source.length > longest) continue;
      scores = withRoom(scores, (nodes.length + 1) * width);
      scores.set(line.scores, nodes.length * width);
      nodes.push(rule.source.reduce((node, symbol) => trie.add(node, symbol), TRIE_ROOT));
      targets.add(rule.target);
      patterns.push(linkPatterns.add(Int32Array.from(rule.links), 0, rule.links.length));
      occurrences.push(occurrencesIn(line.rest[1]));
      if (reordering) rows.push(reordering.rowOf(rule));
    }
  }
  if (nodes.length === 0) throw new UserError(`${path} holds no rules`);

  const { starts, order } = groupByKey(nodes.view(), trie.size);
  const sorted = ({ items }: IntList): Int32Array => order.map((rule) => items[rule]);
  const sortedTargets = selectSequences(targets.view(), order);
  return {
    ...trie.fields(),
    ruleStarts: starts.subarray(0, -1),
    ruleEnds: starts.subarray(1),
    scoreNames: scoreNamesOf(width),
    scores: scores
      .subarray(0, order.length * width)
      .map((_, at) => scores[order[Math.floor(at / width)] * width + (at % width)]),
    occurrences: sorted(occurrences),
    targetStarts: sortedTargets.starts,
    targetSymbols: sortedTargets.items,
    linkPattern: sorted(patterns),
    linkStarts: linkPatterns.sequences.starts.view(),
    links: linkPatterns.sequences.items.view(),
    orientationRow: reordering ? sorted(rows) : new Int32Array(0),
    orientations: reordering?.orientations ?? new Float32Array(0),
  };
}
