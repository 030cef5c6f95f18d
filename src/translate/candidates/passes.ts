import { topIndices } from '../../base/lists.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import type { Manifest } from '../../model/manifest.ts';
import { orderWeights, searchModels } from '../../model/model.ts';
import { type ModelBuffers, type PartName, partsOf } from '../../model/parts.ts';
import type { Proposer } from '../../rerank/candidate.ts';
import { searchProposer } from '../../rerank/proposers/search.ts';
import { Reranker, type Scored, scoreFirstPass } from '../../rerank/reranker.ts';
import { Decoder } from '../../search/decoder.ts';
import { CORRECTION_WEIGHTS, correctionFeatures, type WordCache } from '../../search/features/corrections.ts';
import { createFeatures } from '../../search/features/index.ts';

/** A recipe, and the weights that tuning has found so far. */
export type Weighting = Pick<Manifest, 'recipe'> & Partial<Pick<Manifest, 'weights' | 'rerankWeights'>>;

export interface PassOptions {
  /** False stops after the first pass. */
  rerank: boolean;
  /** Adds the features of corrections. */
  cache?: WordCache;
  /** They add to the search's candidates. */
  proposers?: readonly Proposer[];
}

export interface Ranking<T> {
  /** Best first; never empty. */
  best: T[];
  /** What the first pass put first, as the last pass scores it. */
  firstPass: T;
  /** Where `best[0]` stood in the list before it was judged, from 0. */
  rank: number;
}

/** From a lattice to its ranked candidates: proposers fill a list, and the judges, if there are any, score it. */
export class Passes {
  readonly decoder: Decoder;
  /** Those of the last pass. */
  readonly featureNames: string[];
  readonly weights: Float64Array;
  private readonly proposers: Proposer[];
  private readonly second?: { reranker: Reranker; size: number };

  /** Without weights, the first pass has its standard ones, and the second agrees with the first. */
  constructor(
    { recipe, weights, rerankWeights }: Weighting,
    buffers: ModelBuffers,
    { rerank, cache, proposers = [] }: PassOptions,
  ) {
    const models = searchModels(buffers);
    if (cache) models.extras?.push(correctionFeatures(cache));
    const weigh = (named: Record<string, number>, names: string[]): Float64Array =>
      orderWeights({ ...named, ...(cache && CORRECTION_WEIGHTS) }, names);
    const { names } = createFeatures(recipe.features, models);
    const decoder = (this.decoder = new Decoder(models, recipe, weights && weigh(weights, names)));
    this.proposers = [searchProposer(decoder), ...proposers];
    this.featureNames = names;
    this.weights = decoder.weights;
    if (!rerank || !recipe.rerank) return;

    const reranker = new Reranker(names, recipe.rerank, (part) => partsOf(buffers, part as PartName));
    this.second = { reranker, size: recipe.rerank.size };
    this.featureNames = reranker.featureNames;
    this.weights = rerankWeights
      ? weigh(rerankWeights, reranker.featureNames)
      : Float64Array.from(reranker.featureNames, (_, feature) => decoder.weights.at(feature) ?? 0);
  }

  rank(lattice: Lattice, count: number): Ranking<Scored> {
    const { second, weights } = this;
    const candidates = this.proposers.flatMap((propose) => propose(lattice, second?.size ?? count));
    if (!second) {
      const best = scoreFirstPass(candidates, weights.length).slice(0, count);
      return { best, firstPass: best[0], rank: 0 };
    }
    const scored = second.reranker.judge(candidates, lattice, weights);
    const ranks = topIndices(
      Float64Array.from(scored, ({ score }) => score),
      count,
    );
    return { best: ranks.map((rank) => scored[rank]), firstPass: scored[0], rank: ranks[0] };
  }
}
