import { sum } from '../../base/lists.ts';

/** Counts of counts are kept below this. */
export const COUNT_CLASSES = 5;

/** What is known of a rule, seen from the side that is given. */
export interface Evidence {
  /** Fractional where alignments are pooled, or where one phrase gives several rules. */
  count: number;
  occurrences: number;
  givenCount: number;
  /** How many distinct other sides each side was seen with. */
  givenPartners: number;
  predictedPartners: number;
}

export type Smoothing = (evidence: Evidence) => number;

/** Chen and Goodman's three discounts, each held inside its range where the counts are too few. */
function discounts(countOfCounts: Float64Array): number[] {
  const ratio = countOfCounts[1] / (countOfCounts[1] + 2 * countOfCounts[2]);
  return [1, 2, 3].map((count) => {
    const discount = count - ((count + 1) * ratio * countOfCounts[count + 1]) / countOfCounts[count];
    return Number.isFinite(discount) ? Math.min(Math.max(discount, 0.1), count - 0.02) : count / 2;
  });
}

/** Each takes the table's counts of counts, and gives the probability of one side given the other. */
export const SMOOTHINGS = {
  none: (): Smoothing => (rule) => rule.count / rule.givenCount,

  /** After Foster et al. 2006. A fractional count loses the share that a whole one would. */
  'kneser-ney': (countOfCounts: Float64Array): Smoothing => {
    const discountFor = discounts(countOfCounts);
    const ruleCount = sum(countOfCounts);
    return ({ count, occurrences, givenCount, givenPartners, predictedPartners }) => {
      const discount = (discountFor[Math.min(occurrences, 3) - 1] * count) / occurrences;
      const backoff = Math.min(givenCount, discount * givenPartners) * (predictedPartners / ruleCount);
      return Math.min(1, (count - discount + backoff) / givenCount);
    };
  },

  'witten-bell': (): Smoothing => (rule) => rule.count / (rule.givenCount + rule.givenPartners),
};

export const SMOOTHING_NAMES = Object.keys(SMOOTHINGS) as (keyof typeof SMOOTHINGS)[];
