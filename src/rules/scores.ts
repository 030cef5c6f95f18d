import type { CountedRules } from './counted-rules.ts';
import type { Smoothing } from './smoothing.ts';
import type { TargetTotals } from './target-counts.ts';

export interface ScoringContext {
  rules: CountedRules;
  targets: TargetTotals;
  smooth: Smoothing;
}

export interface RuleScore {
  /** The weight before tuning. */
  weight: number;
  value: (context: ScoringContext, rule: number, source: number) => number;
}

/** The scores that a rule table can hold. "Direct" predicts the target side, and "inverse" the source. */
export const RULE_SCORES = {
  direct: {
    weight: 0.07,
    value: ({ rules, targets, smooth }, rule, source) =>
      Math.log(
        smooth({
          count: rules.counts[rule],
          occurrences: rules.occurrences[rule],
          givenCount: rules.sourceCounts[source],
          givenPartners: rules.sourcePartners[source],
          predictedPartners: targets.partners[rules.targetIds[rule]],
        }),
      ),
  },
  inverse: {
    weight: 0.05,
    value: ({ rules, targets, smooth }, rule, source) =>
      Math.log(
        smooth({
          count: rules.counts[rule],
          occurrences: rules.occurrences[rule],
          givenCount: targets.counts[rules.targetIds[rule]],
          givenPartners: targets.partners[rules.targetIds[rule]],
          predictedPartners: rules.sourcePartners[source],
        }),
      ),
  },
  'direct-lexical': { weight: 0.03, value: ({ rules }, rule) => rules.directLexical[rule] },
  'inverse-lexical': { weight: 0.05, value: ({ rules }, rule) => rules.inverseLexical[rule] },
} satisfies Record<string, RuleScore>;

export type ScoreName = keyof typeof RULE_SCORES;

export const SCORE_NAMES = Object.keys(RULE_SCORES) as ScoreName[];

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
