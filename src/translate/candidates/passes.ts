import { topIndices } from '../../base/lists.ts';
import { createReranker, type Model, orderWeights, searchModels } from '../../model/model.ts';
import type { Reranker } from '../../rerank/reranker.ts';
import { Decoder } from '../../search/decoder.ts';
import { CORRECTION_WEIGHTS, corrections, type WordCache } from '../../search/features/corrections.ts';
import { createFeatures } from '../../search/features/index.ts';
import { type Hypothesis, readHypothesis } from './draft.ts';
import type { Clause } from '../input/clause.ts';

export interface Found {
  /** Best first; never empty. */
  best: Hypothesis[];
  /** What the first pass put first, as the last pass scores it. */
  firstPass: Hypothesis;
  /** Where the first pass put `best[0]`, from 0. */
  rank: number;
}

/** The search, and the second pass if there is one. Its own weighting is that of the last pass. */
export class Passes {
  readonly decoder: Decoder;
  readonly featureNames: string[];
  readonly weights: Float64Array;
  private readonly reranker?: Reranker;

  /** With a `cache` it has the features of corrections too. */
  constructor({ manifest, buffers }: Model, rerank: boolean, cache?: WordCache) {
    const { recipe } = manifest;
    const models = searchModels(buffers);
    if (cache) models.extras?.push(corrections(cache));
    const weigh = (weights: Record<string, number>, names: string[]): Float64Array =>
      orderWeights({ ...weights, ...(cache && CORRECTION_WEIGHTS) }, names);
    const { names } = createFeatures(recipe.features, models);
    this.decoder = new Decoder(models, recipe, weigh(manifest.weights, names));
    if (rerank && recipe.rerank) this.reranker = createReranker(buffers, this.decoder, recipe.rerank);
    this.featureNames = this.reranker?.featureNames ?? names;
    this.weights = weigh(this.reranker ? manifest.rerankWeights : manifest.weights, this.featureNames);
  }

  find(piece: Clause, count: number, explained: boolean): Found {
    const { lattice } = piece;
    const { decoder, reranker } = this;
    if (!reranker) {
      const best = decoder
        .decode(lattice, count)
        .map((derivation) => readHypothesis(decoder, derivation, piece, explained));
      return { best, firstPass: best[0], rank: 0 };
    }
    const derivations = reranker.score(lattice);
    const totals = reranker.totals(this.weights);
    const read = (rank: number): Hypothesis => ({
      ...readHypothesis(decoder, derivations[rank], piece, explained),
      score: totals[rank],
      values: reranker.valuesOf(rank).slice(),
    });
    const ranks = topIndices(totals, count);
    return { best: ranks.map(read), firstPass: read(0), rank: ranks[0] };
  }
}
