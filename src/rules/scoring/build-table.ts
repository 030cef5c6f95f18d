import { bitsOf, IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { SequenceIndex } from '../../base/sequence-index.ts';
import type { CountedRules } from './counted-rules.ts';
import { ORIENTATION_STRIDE, type PlainRuleTable, TOWARDS_NEXT, TRIE_ROOT } from '../rule-table.ts';

export interface ScoredRules {
  rules: CountedRules;
  scores: Float32Array;
}

const ORIENTATION_PRIOR = 0.5;

function orientationLogs(counts: Float32Array): Float32Array {
  return counts.map((count, at) => {
    const start = at - (at % TOWARDS_NEXT);
    const total = counts[start] + counts[start + 1] + counts[start + 2];
    return Math.log((count + ORIENTATION_PRIOR) / (total + TOWARDS_NEXT * ORIENTATION_PRIOR));
  });
}

/** Of all parts together. Columns that grew by doubling would need up to three times the memory. */
export interface TableSize {
  rules: number;
  sourceSymbols: number;
  targetSymbols: number;
}

/** Joins parts that share no source side. Link patterns and orientations repeat, so each is stored once. */
export function buildRuleTable(
  parts: Iterable<ScoredRules>,
  size: TableSize,
  scoreNames: string[],
): PlainRuleTable {
  const trie = new PairIndex();
  // There are fewer nodes than symbols, and pages that are never touched take no memory.
  const [ruleStarts, ruleEnds] = [new Int32Array(size.sourceSymbols), new Int32Array(size.sourceSymbols)];
  const [occurrences, linkPattern] = [new Int32Array(size.rules), new Int32Array(size.rules)];
  const scores = new Float32Array(size.rules * scoreNames.length);
  const targetStarts = new Int32Array(size.rules + 1);
  const targetSymbols = new Int32Array(size.targetSymbols);
  const linkPatterns = new SequenceIndex();
  const orientationRows = new SequenceIndex();
  const orientationRow = new IntList();

  let earlier = 0;
  for (const { rules, scores: partScores } of parts) {
    for (let source = 0; source + 1 < rules.sourceStarts.length; source++) {
      let node = TRIE_ROOT;
      for (let at = rules.sourceStarts[source]; at < rules.sourceStarts[source + 1]; at++) {
        node = trie.add(node, rules.sourceSymbols[at]);
      }
      ruleStarts[node] = earlier + rules.ruleStarts[source];
      ruleEnds[node] = earlier + rules.ruleStarts[source + 1];
    }
    scores.set(partScores, earlier * scoreNames.length);
    occurrences.set(rules.occurrences, earlier);
    const firstSymbol = targetStarts[earlier];
    targetSymbols.set(rules.targetSymbols, firstSymbol);
    for (let rule = 0; rule < rules.counts.length; rule++, earlier++) {
      targetStarts[earlier + 1] = firstSymbol + rules.targetStarts[rule + 1];
      linkPattern[earlier] = linkPatterns.add(
        rules.links,
        rules.linkStarts[rule],
        rules.linkStarts[rule + 1],
      );
    }
    const bits = bitsOf(rules.orientationCounts);
    for (let at = 0; at < bits.length; at += ORIENTATION_STRIDE) {
      orientationRow.push(orientationRows.add(bits, at, at + ORIENTATION_STRIDE));
    }
  }

  return {
    ...trie.fields(),
    ruleStarts: ruleStarts.subarray(0, trie.size),
    ruleEnds: ruleEnds.subarray(0, trie.size),
    scoreNames,
    scores,
    occurrences,
    targetStarts,
    targetSymbols,
    linkPattern,
    linkStarts: linkPatterns.sequences.starts.view(),
    links: linkPatterns.sequences.items.view(),
    orientationRow: orientationRow.view(),
    orientations: orientationLogs(new Float32Array(orientationRows.sequences.items.view().slice().buffer)),
  };
}
