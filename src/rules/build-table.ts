import { IntList, withRoom } from '../base/lists.ts';
import { PairIndex } from '../base/pair-index.ts';
import { SequenceIndex } from '../base/sequence-index.ts';
import { SequenceList } from '../base/sequences.ts';
import type { CountedRules } from './counted-rules.ts';
import { ORIENTATION_STRIDE, type RuleTableFields, TOWARDS_NEXT, TRIE_ROOT } from './rule-table.ts';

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

/** Joins parts that share no source side. Link patterns and orientations repeat, so each is stored once. */
export function buildRuleTable(parts: Iterable<ScoredRules>, scoreNames: string[]): RuleTableFields {
  const trie = new PairIndex();
  let ruleStarts = new Int32Array(0);
  let ruleEnds = new Int32Array(0);
  let scores = new Float32Array(0);
  const occurrences = new IntList();
  const targets = new SequenceList();
  const linkPatterns = new SequenceIndex();
  const linkPattern = new IntList();
  const orientationRows = new SequenceIndex();
  const orientationRow = new IntList();

  for (const { rules, scores: partScores } of parts) {
    const earlier = targets.size;
    ruleStarts = withRoom(ruleStarts, trie.size + rules.sourceSymbols.length);
    ruleEnds = withRoom(ruleEnds, trie.size + rules.sourceSymbols.length);
    for (let source = 0; source + 1 < rules.sourceStarts.length; source++) {
      let node = TRIE_ROOT;
      for (let at = rules.sourceStarts[source]; at < rules.sourceStarts[source + 1]; at++) {
        node = trie.add(node, rules.sourceSymbols[at]);
      }
      ruleStarts[node] = earlier + rules.ruleStarts[source];
      ruleEnds[node] = earlier + rules.ruleStarts[source + 1];
    }
    scores = withRoom(scores, earlier * scoreNames.length + partScores.length);
    scores.set(partScores, earlier * scoreNames.length);
    occurrences.append(rules.occurrences);
    for (let rule = 0; rule < rules.counts.length; rule++) {
      targets.add(rules.targetSymbols, rules.targetStarts[rule], rules.targetStarts[rule + 1]);
      linkPattern.push(linkPatterns.add(rules.links, rules.linkStarts[rule], rules.linkStarts[rule + 1]));
    }
    const { buffer, byteOffset, length } = rules.orientationCounts;
    const bits = new Int32Array(buffer, byteOffset, length);
    for (let at = 0; at < length; at += ORIENTATION_STRIDE) {
      orientationRow.push(orientationRows.add(bits, at, at + ORIENTATION_STRIDE));
    }
  }

  return {
    ...trie.fields(),
    ruleStarts: ruleStarts.subarray(0, trie.size),
    ruleEnds: ruleEnds.subarray(0, trie.size),
    scoreNames,
    scores: scores.subarray(0, targets.size * scoreNames.length),
    occurrences: occurrences.view(),
    targetStarts: targets.starts.view(),
    targetSymbols: targets.items.view(),
    linkPattern: linkPattern.view(),
    linkStarts: linkPatterns.sequences.starts.view(),
    links: linkPatterns.sequences.items.view(),
    orientationRow: orientationRow.view(),
    orientations: orientationLogs(new Float32Array(orientationRows.sequences.items.view().slice().buffer)),
  };
}
