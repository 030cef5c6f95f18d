/** A second search, of the other kind and with rules of its own. Each reaches word orders that the other cannot. */
import { sum } from '../../base/lists.ts';
import type { Decoder } from '../../search/decoder.ts';
import { isAboutRules } from '../../search/features/index.ts';
import { type Candidate, type Derivation, onlyNew, type Proposer, type RuleUse } from '../candidate.ts';
import { searchProposer } from './search.ts';

/** The features of a first pass, and their weights. */
export type FirstPass = Pick<Decoder, 'featureNames' | 'weights'>;

/** Two tables' scores are not on one scale. For the rival's candidates, this makes up the difference of their means. */
const OFFSET = 'rival-offset';

/** Its candidates are scored as the main search's are, with the features that only it has after the others. */
export class RivalSearch implements FirstPass {
  readonly featureNames: string[];
  readonly weights: Float64Array;
  private readonly decoder: Decoder;
  private readonly guides: readonly Proposer[];
  /** By the rival's own feature: its place in `featureNames`. */
  private readonly places: number[];

  /** `guides` look through the rival's forest. */
  constructor(main: FirstPass, decoder: Decoder, guides: readonly Proposer[]) {
    this.decoder = decoder;
    this.guides = guides;
    this.featureNames = [...new Set([...main.featureNames, ...decoder.featureNames]), OFFSET];
    this.places = decoder.featureNames.map((name) => this.featureNames.indexOf(name));
    this.weights = this.placed(decoder.weights);
    this.weights.set(main.weights);
    this.weights[this.weights.length - 1] = 1;
  }

  /** It follows the main search's proposers. */
  readonly propose: Proposer = (lattice, count, earlier) => {
    const found = searchProposer(this.decoder)(lattice, count, []);
    // The networks go on reading the source as the main search's best does.
    for (const guide of this.guides) found.push(...guide(lattice, count, [earlier[0], ...found]));
    const levelled = (offset: number): Candidate[] =>
      found.map((one) => ({ ...one, derivation: one.derivation && this.adopt(one.derivation, offset) }));
    return levelled(this.meanOfRules(earlier) - this.meanOfRules(levelled(0))).filter(onlyNew(earlier));
  };

  private meanOfRules(candidates: readonly Candidate[]): number {
    const totals = new Float64Array(this.weights.length);
    for (const { derivation } of candidates) derivation?.addValues(totals);
    const ofRules = totals.map((total, feature) => (isAboutRules(this.featureNames[feature]) ? total : 0));
    return this.weigh(ofRules) / candidates.length;
  }

  private adopt({ ruleCount, addValues, steps }: Derivation, offset: number): Derivation {
    const own = new Float64Array(this.places.length);
    addValues(own);
    const values = this.placed(own);
    values[values.length - 1] = offset;
    const adoptStep = (use: RuleUse): RuleUse => ({
      ...use,
      values: this.placed(use.values),
      children: use.children.map(adoptStep),
    });
    return {
      score: this.weigh(values),
      ruleCount,
      addValues: (totals) => values.forEach((value, feature) => (totals[feature] += value)),
      steps: () => steps().map(adoptStep),
    };
  }

  private placed(own: Float64Array): Float64Array {
    const values = new Float64Array(this.featureNames.length);
    own.forEach((value, feature) => (values[this.places[feature]] = value));
    return values;
  }

  private weigh(values: Float64Array): number {
    return sum(values.map((value, feature) => value * this.weights[feature]));
  }
}
