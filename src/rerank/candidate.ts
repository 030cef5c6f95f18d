import type { Lattice } from '../lattice/lattice.ts';
import type { Origin } from '../text/origins.ts';

export interface CandidateWord {
  /** In the target vocabulary, or past it. */
  id: number;
  /** The arcs of the lattice that it is linked to. */
  links: readonly number[];
  origin: Origin;
  /** How many training pairs or corrections hold the phrase that it is part of. */
  occurrences: number;
  /** The arc whose demand it meets. Each word of a term has it. */
  meets?: number;
}

/** A rule, an offer or a copy, on the arcs where it is used. */
export interface AppliedRule {
  origin: Origin;
  occurrences: number;
  /** Without those in its gaps. */
  arcs: number[];
  /** Its words, and `FIRST_GAP` or `SECOND_GAP` for each gap. */
  target: (CandidateWord | number)[];
}

/** One step of a derivation. */
export interface RuleUse {
  rule: AppliedRule;
  /** The candidate's words that it wrote, with those of its children. */
  wordRange: [number, number];
  /** The first pass's feature values for this step alone. */
  values: Float64Array;
  /** What fills its gaps. */
  children: RuleUse[];
}

/** How a search came by a candidate. It holds until that search's next input. */
export interface Derivation {
  /** In the first pass. */
  score: number;
  /** The rules from tables that it uses. */
  ruleCount: number;
  /** Adds the first pass's feature values to `values`. */
  addValues(values: Float64Array): void;
  steps(): RuleUse[];
}

/** One translation of a lattice. */
export interface Candidate {
  origin: Origin;
  words: CandidateWord[];
  /** The arcs that it translates, in order. */
  path: number[];
  derivation?: Derivation;
  /** For a repaired match: how like the input its source is, and the candidate that filled its holes. */
  repairs?: { likeness: number; donor: Candidate };
}

/** Suggests up to `count` translations, best first, to add to those that `earlier` proposers gave. */
export type Proposer = (lattice: Lattice, count: number, earlier: readonly Candidate[]) => Candidate[];

export const keyOf = (words: readonly CandidateWord[]): string => words.map(({ id }) => id).join();

/** A filter that passes each wording once, and none that `earlier` has. */
export function onlyNew(earlier: readonly Candidate[]): (candidate: Candidate) => boolean {
  const listed = new Set(earlier.map(({ words }) => keyOf(words)));
  return ({ words }) => listed.size < listed.add(keyOf(words)).size;
}
