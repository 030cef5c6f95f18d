/**
 * Which rules of a finished table are worth storing: in the spirit of relative-entropy pruning (Zens et al. 2012), how
 * often a rule will be used, times what it adds to the shorter rules that give the same.
 */
import { sum } from '../../base/lists.ts';
import { type Cut, quotaOf } from '../../base/settings.ts';
import { GAP, type PlainRuleTable, TRIE_ROOT } from '../rule-table.ts';
import { Halves } from './halves.ts';
import { RULE_SCORES, type ScoreName } from './scores.ts';

/**
 * The log of a rule's uses in new text is about linear in these. They are near those of a Poisson regression on
 * the best derivations of six dev sets. `behind` is how far its merit is below the best for its source side.
 */
const USES = {
  logOccurrences: 1.5,
  sourceWord: -0.7,
  gap: -0.25,
  targetWord: -0.2,
  merit: 0.12,
  behind: -0.7,
};
/** A word's rarer translations are also offered as choices, and serve where the frame forbids the usual ones. */
const SINGLE_WORD_BONUS = 1;
/** What a rule adds to its halves' merit counts within these bounds. */
const [LEAST_GAIN, FULL_GAIN] = [0.2, 3];

/** The mean of each rule's log probabilities, weighted as before tuning. */
function meritsOf({ scoreNames, scores, occurrences }: PlainRuleTable): Float32Array {
  const weights = scoreNames.map((name) => RULE_SCORES[name as ScoreName].weight);
  const total = sum(weights) || 1;
  const merits = new Float32Array(occurrences.length);
  for (let rule = 0, at = 0; rule < merits.length; rule++)
    for (let column = 0; column < weights.length; column++)
      merits[rule] += (weights[column] / total) * scores[at++];
  return merits;
}

function worthsOf(table: PlainRuleTable): Float32Array {
  const { firsts: parents, seconds: symbols, ruleStarts, ruleEnds, targetStarts, occurrences } = table;
  const merits = meritsOf(table);
  const halves = new Halves(table, merits);
  const worths = new Float32Array(merits.length);
  const [lengths, gapCounts] = [new Uint8Array(parents.length), new Uint8Array(parents.length)];
  for (let node = 0; node < parents.length; node++) {
    const isFirst = parents[node] === TRIE_ROOT;
    const length = (lengths[node] = 1 + (isFirst ? 0 : lengths[parents[node]]));
    const gaps = (gapCounts[node] = Number(symbols[node] === GAP) + (isFirst ? 0 : gapCounts[parents[node]]));
    const ofSource = USES.sourceWord * (length - gaps) + USES.gap * gaps + (isFirst ? SINGLE_WORD_BONUS : 0);
    let best = -Infinity;
    for (let rule = ruleStarts[node]; rule < ruleEnds[node]; rule++) best = Math.max(best, merits[rule]);
    for (let rule = ruleStarts[node]; rule < ruleEnds[node]; rule++) {
      const merit = merits[rule];
      const logUses =
        ofSource +
        USES.logOccurrences * Math.log(occurrences[rule]) +
        USES.targetWord * (targetStarts[rule + 1] - targetStarts[rule] - gaps) +
        USES.merit * merit +
        USES.behind * (best - merit);
      const gain = Math.min(FULL_GAIN, Math.max(LEAST_GAIN, merit - halves.best(node, length, rule)));
      worths[rule] = isFirst && merit === best ? Infinity : logUses + Math.log(gain);
    }
  }
  return worths;
}

/** A 1 for each rule that stays, or nothing if all do. Every word keeps its best rule. */
export function worthyRules(table: PlainRuleTable, cut: Cut): Uint8Array | undefined {
  const size = table.occurrences.length;
  const quota = quotaOf(cut, size);
  if (quota === size) return undefined;
  const worths = worthsOf(table);
  const floor = worths.slice().sort()[size - quota];
  const kept = new Uint8Array(size);
  for (let rule = 0; rule < size; rule++) kept[rule] = Number(worths[rule] >= floor);
  return kept;
}
