import { topIndices } from '../../base/lists.ts';
import type { Meaning } from '../../check/meaning/meaning.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import type { NgramModel } from '../../lm/ngram-model.ts';
import type { Manifest } from '../../model/manifest.ts';
import { orderWeights, searchModels, tablesOf } from '../../model/model.ts';
import { type ModelBuffers, partOf } from '../../model/parts.ts';
import { type Candidate, onlyNew, type Proposer } from '../../rerank/candidate.ts';
import type { FirstPass } from '../../rerank/proposers/rival.ts';
import { listFurther, searchProposer } from '../../rerank/proposers/search.ts';
import { type Scored, scoreFirstPass } from '../../rerank/reranker.ts';
import { Decoder, type DecoderSettings } from '../../search/decoder.ts';
import { CORRECTION_WEIGHTS, correctionFeatures, type WordCache } from '../../search/features/corrections.ts';
import type { SearchModels } from '../../search/features/feature.ts';
import { createFeatures } from '../../search/features/index.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { WordShapes } from '../../text/word-parts/shapes.ts';
import { charge, chargeBest, type FaultCounter, faultCounter, FAULTS } from '../meaning/faults.ts';
import { type SecondPass, secondPass } from './second-pass.ts';

/** Without a second pass, how far down the forest a faithful candidate is sought. */
const FIRST_PASS_DEPTH = 30;

/** A recipe, and the weights that tuning has found so far. */
export type Weighting = Pick<Manifest, 'recipe'> &
  Partial<
    Pick<Manifest, 'weights' | 'rivalWeights' | 'rerankWeights' | 'correctionWeights' | 'confidenceWeights'>
  >;

export interface PassOptions {
  /** False stops after the first pass. */
  rerank: boolean;
  /** Adds the features of corrections. */
  cache?: WordCache;
  /** Adds a last feature, which counts what a candidate loses or brings in. */
  meaning?: Meaning;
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
  readonly languageModel: NgramModel;
  /** Those of the last pass. */
  readonly featureNames: string[];
  readonly weights: Float64Array;
  /** How many of the features tuning weighs. They come first. */
  readonly tunedFeatures: number;
  private readonly rival?: Decoder;
  private readonly meaning?: Meaning;
  private readonly shapes?: WordShapes;
  private readonly search: Proposer;
  private readonly proposers: Proposer[];
  private readonly second?: SecondPass & { size: number; isShort: boolean };

  /** Without weights, the first pass has its standard ones, and the second agrees with the first. */
  constructor(
    { recipe, weights, rivalWeights, rerankWeights, correctionWeights }: Weighting,
    buffers: ModelBuffers,
    { rerank, cache, meaning, proposers = [] }: PassOptions,
  ) {
    const models = searchModels(buffers);
    [this.languageModel] = models.languageModels;
    if (cache) models.extras?.push(correctionFeatures(cache));
    const weigh = (named: Record<string, number>, names: string[]): Float64Array =>
      orderWeights({ ...named, ...(cache && { ...CORRECTION_WEIGHTS, ...correctionWeights }) }, names);
    const decoderOf = (
      own: SearchModels,
      settings: DecoderSettings,
      named?: Record<string, number>,
    ): Decoder =>
      new Decoder(own, settings, named && weigh(named, createFeatures(settings.features, own).names));
    const decoder = (this.decoder = decoderOf(models, recipe, weights));
    const { firstPart, ...target } = partOf(buffers, 'target');
    const words = new Vocabulary(target);
    if (firstPart) this.shapes = new WordShapes(words, firstPart);
    this.search = searchProposer(decoder);
    this.proposers = [...proposers];
    this.featureNames = decoder.featureNames;
    this.weights = decoder.weights;
    if (rerank && recipe.rerank) {
      const { rival } = recipe.rerank;
      if (rival)
        this.rival = decoderOf({ ...models, tables: tablesOf(buffers, 'rival-rules') }, rival, rivalWeights);
      const second = secondPass(recipe.rerank, [decoder, this.rival], buffers, {
        words,
        reserved: models.reserved,
        shapes: this.shapes,
      });
      const { reranker, firstPass } = second;
      this.proposers.push(...second.proposers);
      this.second = { ...second, size: recipe.rerank.size, isShort: recipe.rerank.neural.beam > 0 };
      this.featureNames = reranker.featureNames;
      this.weights = rerankWeights
        ? weigh(rerankWeights, reranker.featureNames)
        : Float64Array.from(reranker.featureNames, (_, feature) => firstPass.weights.at(feature) ?? 0);
    }
    this.tunedFeatures = this.weights.length;
    // A search with a null word drops words by design, and has learnt what that costs.
    if (!meaning || recipe.features.includes('null-word')) return;
    this.meaning = meaning;
    this.featureNames = [...this.featureNames, FAULTS.name];
    this.weights = Float64Array.of(...this.weights, FAULTS.weight);
  }

  /** What a derivation's steps are scored by. */
  get firstPass(): FirstPass {
    return this.second?.firstPass ?? this.decoder;
  }

  /** The searches keep the scores of rules, and corrections change them. */
  forgetScores(): void {
    for (const decoder of [this.decoder, this.rival]) decoder?.search.options.clear();
  }

  /** Where tuning looks for those of the second pass's weights that are seldom near the first's. */
  get usualWeights(): Record<string, number> {
    return this.second?.usualWeights ?? {};
  }

  /** Up to `count` of the candidates that the proposers give. */
  rank(lattice: Lattice, count: number): Ranking<Scored> {
    const candidates = this.search(lattice, this.second?.size ?? count, []);
    return this.rankFrom(candidates, lattice, count, this.counterFor(lattice));
  }

  /**
   * The same, but a second pass's short list is filled up with more of the search's best. They stand below its
   * winner, so that the best is the same however many are asked for.
   */
  rankMany(lattice: Lattice, count: number): Ranking<Scored> {
    const { second } = this;
    if (!second?.isShort || count <= second.size) return this.rank(lattice, count);
    const further = this.search(lattice, count, []);
    const list = further.splice(0, second.size);
    const faultsOf = this.counterFor(lattice);
    const ranking = this.rankFrom(list, lattice, count, faultsOf);
    const unlisted = further.filter(onlyNew(list));
    const fillers = (unlisted.length > 0 ? this.score(unlisted, lattice) : [])
      .map((one) => (faultsOf ? charge(one, faultsOf(one.candidate)) : one))
      .filter(({ score }) => score < ranking.best[0].score);
    return {
      ...ranking,
      best: [...ranking.best, ...fillers].sort((a, b) => b.score - a.score).slice(0, count),
    };
  }

  private counterFor(lattice: Lattice): FaultCounter | undefined {
    return this.meaning && faultCounter(this.meaning, lattice, this.shapes);
  }

  /** The other proposers add to `candidates`, which are the search's. */
  private rankFrom(
    candidates: Candidate[],
    lattice: Lattice,
    count: number,
    faultsOf?: FaultCounter,
  ): Ranking<Scored> {
    const { second } = this;
    for (const propose of this.proposers)
      candidates.push(...propose(lattice, second?.size ?? count, candidates));
    const looksFurther = !second && count < FIRST_PASS_DEPTH && candidates.some((one) => faultsOf?.(one));
    const scored = this.score(
      looksFurther ? listFurther(this.decoder, lattice, FIRST_PASS_DEPTH) : candidates,
      lattice,
    );
    const scores = Float64Array.from(scored, ({ score }) => score);
    const sorted = second ? topIndices(scores, scores.length).map((at) => scored[at]) : scored;
    const depth = second ? Infinity : FIRST_PASS_DEPTH;
    const best = faultsOf ? chargeBest(sorted, count, depth, faultsOf) : sorted.slice(0, count);
    const rank = scored.findIndex(({ candidate }) => candidate === best[0].candidate);
    if (rank === 0) return { best, firstPass: best[0], rank };
    return { best, firstPass: faultsOf ? charge(scored[0], faultsOf(scored[0].candidate)) : scored[0], rank };
  }

  private score(candidates: readonly Candidate[], lattice: Lattice): Scored[] {
    const weights = this.weights.subarray(0, this.tunedFeatures);
    return (
      this.second?.reranker.judge(candidates, lattice, weights) ?? scoreFirstPass(candidates, weights.length)
    );
  }
}
