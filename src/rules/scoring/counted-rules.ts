/** The rules of one part that survive pruning, with counts taken before it. */
export interface CountedRules {
  // By source side; its rules are `ruleStarts[n]` up to `ruleStarts[n + 1]`.
  sourceStarts: Int32Array;
  sourceSymbols: Int32Array;
  sourceCounts: Float32Array;
  sourcePartners: Int32Array;
  ruleStarts: Int32Array;
  // By rule.
  targetStarts: Int32Array;
  targetSymbols: Int32Array;
  /** The target side's place in the part's `TargetTotals`. */
  targetIds: Int32Array;
  linkStarts: Int32Array;
  links: Int32Array;
  counts: Float32Array;
  occurrences: Int32Array;
  /** Logs of the mean over the rule's instances. */
  inverseLexical: Float32Array;
  directLexical: Float32Array;
  orientationCounts: Float32Array;
}

export interface Census {
  /** How many rules occur once, twice and so on; the last class holds all the rest. */
  countOfCounts: Float64Array;
  /** Counts by target length and then source length, `columns` of each. */
  lengthCounts: Float64Array;
}

/** For each target side of one part: its count, and how many source sides it was seen with. */
export interface TargetTotals extends Census {
  /** Entries for each target side: one for each source length from 1 up, or one for all lengths. */
  columns: number;
  counts: Float32Array;
  partners: Int32Array;
}
