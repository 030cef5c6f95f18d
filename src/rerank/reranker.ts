import { withRoom } from '../base/lists.ts';
import type { Lattice } from '../lattice/lattice.ts';
import type { Decoder } from '../search/decoder.ts';
import type { RerankFeature, RerankFeatureType } from './judges/feature.ts';
import { RERANK_FEATURES } from './judges/index.ts';
import { HypothesisList } from './candidate-list.ts';
import type { RerankSettings } from './settings.ts';

/** The second pass: scores a long list of the decoder's translations with features of the whole sentence. */
export class Reranker {
  /** The first pass's features, then this pass's own. */
  readonly featureNames: string[];
  readonly list = new HypothesisList();
  private readonly decoder: Decoder;
  private readonly size: number;
  private readonly features: RerankFeature[];
  private values = new Float64Array(0);

  /** `partsOf` gives the model's files that have a role. */
  constructor(decoder: Decoder, settings: RerankSettings, partsOf: <T extends object>(role: string) => T[]) {
    this.decoder = decoder;
    this.size = settings.size;
    this.featureNames = [...decoder.featureNames];
    this.features = settings.features.map((name) => {
      const { part, create }: RerankFeatureType = RERANK_FEATURES[name];
      return create({
        parts: () => (part ? partsOf(part) : []),
        declare: (value) => this.featureNames.push(value) - 1,
        posteriorScale: settings.posteriorScale,
      });
    });
  }

  /** Decodes and scores the list. Returns its derivations in the order of the first pass. */
  score(lattice: Lattice): number[] {
    const { decoder, list } = this;
    const width = this.featureNames.length;
    const derivations = decoder.decode(lattice, this.size);
    const values = (this.values = withRoom(this.values, derivations.length * width)).fill(
      0,
      0,
      derivations.length * width,
    );
    derivations.forEach((derivation, hypothesis) =>
      decoder.addValues(derivation, values, hypothesis * width),
    );
    list.fill(decoder, lattice, derivations);
    const assign = (hypothesis: number, feature: number, value: number): void =>
      void (values[hypothesis * width + feature] = value);
    for (const feature of this.features) feature(list, assign);
    return derivations;
  }

  /** The view holds until the next list is scored. */
  valuesOf(hypothesis: number): Float64Array {
    const width = this.featureNames.length;
    return this.values.subarray(hypothesis * width, (hypothesis + 1) * width);
  }

  /** Each hypothesis's score under `weights`. */
  totals(weights: Float64Array): Float64Array {
    const { values } = this;
    return new Float64Array(this.list.size).map((_, hypothesis) => {
      let total = 0;
      for (let feature = 0; feature < weights.length; feature++)
        total += weights[feature] * values[hypothesis * weights.length + feature];
      return total;
    });
  }
}
