import type { Lattice } from '../../lattice/lattice.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import type { NullWordFields } from '../../rules/null-word.ts';
import type { RuleTable } from '../../rules/rule-table.ts';
import type { OptionFeature, Options } from '../options.ts';
import type { ReservedWords } from '../reserved.ts';
import type { Tally } from '../tally.ts';

export interface SearchModels {
  tables: RuleTable[];
  languageModels: NgramModel[];
  nullWord?: NullWordFields;
  /** A loosely aligned rule must not bring a placeholder, a number or a bracket that the input lacks. */
  reserved?: ReservedWords;
  /** Features that no recipe names. */
  extras?: FeatureFactory[];
}

export const NEXT_FOLLOWS = 1;
export const NEXT_SWAPS = 2;
/** Some untranslated stretch does not begin where this phrase ends. */
export const NEXT_JUMPS = 4;

/** One use of an option. A search fills in a single such object again and again. */
export interface Step {
  readonly options: Options;
  lattice: Lattice;
  /** Words on the lattice's shortest path. */
  length: number;
  option: number;
  /** The lattice nodes between which the option applies. */
  start: number;
  end: number;
  /** In phrase search, where the phrase before it ended, and how many words have been dropped so far. */
  previousEnd: number;
  dropped: number;
  /** In phrase search, how the next phrase can lie against this one: a sum of the `NEXT_` flags. */
  nextPlaces: number;
  /** A guess at the score of the rest of the sentence, to which features may add. */
  outlook: number;
  /** Every hypothesis's state, and the offsets of the two that are extended and of the one that is made. */
  states: Int32Array;
  first: number;
  second: number;
  next: number;
}

/** Scores that depend on context. It keeps that context in `slots` integers of each state, from `slot` on. */
export interface Stateful {
  readonly slots: number;
  /** Writes the state at the start of a sentence. */
  start(step: Step, slot: number): void;
  apply(step: Step, slot: number, tally: Tally): void;
  /** In phrase search: what `apply` would add beyond the option's estimate, as far as that is quick to tell. */
  guess?(step: Step, slot: number): number;
  /** Scores the end of a sentence after the state at `step.first`. */
  finish?(step: Step, slot: number, tally: Tally): void;
}

/** A feature function has whichever of these parts it needs. */
export interface Feature extends OptionFeature {
  /** What depends on an arc of the input. */
  scoreArc?(lattice: Lattice, arc: number, tally: Tally): void;
  /** What depends on how far phrase search jumps; backwards is negative. */
  scoreJump?(distance: number, tally: Tally): void;
  /** Whether phrase search may leave this source word untranslated. */
  mayDrop?(word: number): boolean;
  phrase?: Stateful;
  chart?: Stateful;
}

/** Names a value and gives its weight before tuning; returns its index. Features may share a value. */
export type Declare = (name: string, weight: number) => number;

export type FeatureFactory = (models: SearchModels, declare: Declare) => Feature | Feature[];

/** The first of several like things keeps the plain name: `lm`, `lm-2`, `lm-3`. */
export function nthName(name: string, index: number): string {
  return index === 0 ? name : `${name}-${index + 1}`;
}
