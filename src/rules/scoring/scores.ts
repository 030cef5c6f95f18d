import type { Lexicon } from '../../align/lexicon.ts';
import { EMPTY } from '../../text/vocabulary.ts';
import type { CountedRules, TargetTotals } from './counted-rules.ts';
import type { Evidence, Smoothing } from './smoothing.ts';

export interface ScoringContext {
  rules: CountedRules;
  targets: TargetTotals;
  smooth: Smoothing;
  lexicon: Lexicon;
}

type Value = (context: ScoringContext, rule: number, source: number) => number;

export interface RuleScore {
  /** The weight before tuning. */
  weight: number;
  value: Value;
  /** It needs each target side's counts by source length, which only phrase pairs have. */
  byLength?: boolean;
}

function rowSum(values: ArrayLike<number>, row: number, columns: number): number {
  let total = 0;
  for (let at = row * columns; at < (row + 1) * columns; at++) total += values[at];
  return total;
}

const sourceLength = ({ sourceStarts }: CountedRules, source: number): number =>
  sourceStarts[source + 1] - sourceStarts[source];

function smoothed(
  { rules, smooth }: ScoringContext,
  rule: number,
  sides: Omit<Evidence, 'count' | 'occurrences'>,
): number {
  const { givenCount, givenPartners, predictedPartners } = sides;
  return Math.log(
    smooth({
      count: rules.counts[rule],
      occurrences: rules.occurrences[rule],
      givenCount,
      givenPartners,
      predictedPartners,
    }),
  );
}

const direct: Value = (context, rule, source) => {
  const { rules, targets } = context;
  return smoothed(context, rule, {
    givenCount: rules.sourceCounts[source],
    givenPartners: rules.sourcePartners[source],
    predictedPartners: rowSum(targets.partners, rules.targetIds[rule], targets.columns),
  });
};

const inverse: Value = (context, rule, source) => {
  const { rules, targets } = context;
  return smoothed(context, rule, {
    givenCount: rowSum(targets.counts, rules.targetIds[rule], targets.columns),
    givenPartners: rowSum(targets.partners, rules.targetIds[rule], targets.columns),
    predictedPartners: rules.sourcePartners[source],
  });
};

const inverseGivenFertility: Value = (context, rule, source) => {
  const { rules, targets } = context;
  const entry = rules.targetIds[rule] * targets.columns + sourceLength(rules, source) - 1;
  return smoothed(context, rule, {
    givenCount: targets.counts[entry],
    givenPartners: targets.partners[entry],
    predictedPartners: rules.sourcePartners[source],
  });
};

/** The source length given the target side, backed off by Witten-Bell to the target's length alone. */
const fertility: Value = ({ rules, targets: { columns, counts, lengthCounts } }, rule, source) => {
  const target = rules.targetIds[rule];
  const column = sourceLength(rules, source) - 1;
  const row = rules.targetStarts[rule + 1] - rules.targetStarts[rule] - 1;
  const backoff = lengthCounts[row * columns + column] / rowSum(lengthCounts, row, columns);
  let lengthsSeen = 0;
  for (let at = 0; at < columns; at++) lengthsSeen += Number(counts[target * columns + at] > 0);
  return Math.log(
    (counts[target * columns + column] + lengthsSeen * backoff) /
      (rowSum(counts, target, columns) + lengthsSeen),
  );
};

/** IBM Model 1 within the rule: each word is explained by all of the other side's, and by the null word. */
function model1(isDirect: boolean): Value {
  return ({ rules, lexicon }, rule, source) => {
    const sources = rules.sourceSymbols.subarray(rules.sourceStarts[source], rules.sourceStarts[source + 1]);
    const targets = rules.targetSymbols.subarray(rules.targetStarts[rule], rules.targetStarts[rule + 1]);
    const given = isDirect ? sources : targets;
    let total = 0;
    for (const word of isDirect ? targets : sources) {
      if (word < 0) continue;
      let probability = isDirect ? lexicon.forward(EMPTY, word) : lexicon.reverse(word, EMPTY);
      let choices = 1;
      for (const other of given) {
        if (other < 0) continue;
        probability += isDirect ? lexicon.forward(other, word) : lexicon.reverse(word, other);
        choices++;
      }
      total += Math.log(probability / choices);
    }
    return total;
  };
}

/** The scores that a rule table can hold. "Direct" predicts the target side, and "inverse" the source. */
export const RULE_SCORES = {
  direct: { weight: 0.08, value: direct },
  inverse: { weight: 0.055, value: inverse },
  'direct-lexical': { weight: 0.015, value: ({ rules }, rule) => rules.directLexical[rule] },
  'inverse-lexical': { weight: 0.04, value: ({ rules }, rule) => rules.inverseLexical[rule] },
  'direct-model1': { weight: 0.025, value: model1(true) },
  'inverse-model1': { weight: 0.025, value: model1(false) },
  fertility: { weight: 0.06, value: fertility, byLength: true },
  'inverse-given-fertility': { weight: 0.07, value: inverseGivenFertility, byLength: true },
  singleton: { weight: 0, value: ({ rules }, rule) => Number(rules.occurrences[rule] === 1) },
  rarity: { weight: 0, value: ({ rules }, rule) => 1 / Math.sqrt(rules.occurrences[rule]) },
} satisfies Record<string, RuleScore>;

export type ScoreName = keyof typeof RULE_SCORES;

export const SCORE_NAMES = Object.keys(RULE_SCORES) as ScoreName[];

export function needsLengths(names: readonly ScoreName[]): boolean {
  return names.some((name) => 'byLength' in RULE_SCORES[name]);
}

export function scoreRules(context: ScoringContext, names: readonly ScoreName[]): Float32Array {
  const { ruleStarts, counts } = context.rules;
  const scores = new Float32Array(counts.length * names.length);
  names.forEach((name, column) => {
    const { value }: RuleScore = RULE_SCORES[name];
    for (let source = 0; source + 1 < ruleStarts.length; source++) {
      for (let rule = ruleStarts[source]; rule < ruleStarts[source + 1]; rule++) {
        scores[rule * names.length + column] = value(context, rule, source);
      }
    }
  });
  return scores;
}
