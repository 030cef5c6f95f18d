import { topIndices } from '../base/lists.ts';
import type { Lattice } from '../lattice/lattice.ts';
import { createReranker, type Model, orderWeights, searchModels } from '../model/model.ts';
import type { Reranker } from '../rerank/reranker.ts';
import { Decoder } from '../search/decoder.ts';
import { createFeatures } from '../search/features/index.ts';
import type { Token } from '../text/token.ts';
import { type Hypothesis, readHypothesis } from './hypothesis.ts';

export interface Weighting {
  featureNames: string[];
  weights: Float64Array;
}

export interface Found {
  /** Best first; never empty. */
  best: Hypothesis[];
  /** What the first pass put first, as the last pass scores it. */
  firstPass: Hypothesis;
  /** Where the first pass put `best[0]`, from 0. */
  rank: number;
}

/** The search, and the second pass if there is one. Its own weighting is that of the last pass. */
export class Passes implements Weighting {
  readonly decoder: Decoder;
  readonly featureNames: string[];
  readonly weights: Float64Array;
  private readonly reranker?: Reranker;

  constructor({ manifest, buffers }: Model, rerank: boolean) {
    const { recipe } = manifest;
    const models = searchModels(buffers);
    const { names } = createFeatures(recipe.features, models);
    this.decoder = new Decoder(models, recipe, orderWeights(manifest.weights, names));
    if (rerank && recipe.rerank) this.reranker = createReranker(buffers, this.decoder, recipe.rerank);
    this.featureNames = this.reranker?.featureNames ?? names;
    this.weights = orderWeights(this.reranker ? manifest.rerankWeights : manifest.weights, this.featureNames);
  }

  /** `tokens` has the token of each arc. */
  find(lattice: Lattice, tokens: readonly Token[], count: number): Found {
    const { decoder, reranker } = this;
    if (!reranker) {
      const best = decoder
        .decode(lattice, count)
        .map((derivation) => readHypothesis(decoder, derivation, tokens));
      return { best, firstPass: best[0], rank: 0 };
    }
    const derivations = reranker.score(lattice);
    const totals = reranker.totals(this.weights);
    const read = (rank: number): Hypothesis => ({
      ...readHypothesis(decoder, derivations[rank], tokens),
      score: totals[rank],
      values: reranker.valuesOf(rank).slice(),
    });
    const ranks = topIndices(totals, count);
    return { best: ranks.map(read), firstPass: read(0), rank: ranks[0] };
  }
}
