import { shardRanges } from '../../base/lists.ts';
import { type Artifact, read, share } from '../../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import type { Manifest } from '../../model/manifest.ts';
import { createReranker, nameValues, orderWeights, searchModels } from '../../model/model.ts';
import type { Recipe } from '../../model/recipe.ts';
import { Decoder } from '../../search/decoder.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import type { Source } from '../../translate/input/reader.ts';
import { devSize } from '../../tune/dev-set.ts';
import type { TuningSettings } from '../../tune/settings.ts';
import type { DevSentence } from '../data/dev-split.ts';
import { type DecodeArgs, decodeDevSet, type Goal, listDevSet, readDevSet } from './dev-tasks.ts';
import { selectFromLists, tasksInRounds, type Tuned, tuneInRounds } from './tuning-rounds.ts';

const ARCS_PER_SHARD = 2000;
/** A shard of the second pass's lists takes about 200 bytes a candidate. */
const CANDIDATES_PER_SHARD = 200_000;

export interface ModelToTune {
  files: ModelArtifacts;
  recipe: Recipe;
  /** Where to start, if not from each feature's standard weight. */
  weights?: Record<string, number>;
}

export interface TuningResult extends Pick<Manifest, 'weights' | 'rerankWeights'> {
  sentences: number;
  curve: number[];
  rerankCurve: number[];
}

const select = (files: ModelArtifacts, roles: RegExp): ModelArtifacts =>
  Object.fromEntries(Object.entries(files).filter(([role]) => roles.test(role)));

class ModelTuner {
  private readonly stages: Stages;
  private readonly files: ModelArtifacts;
  private readonly recipe: Recipe;
  private readonly text: Artifact<{ sentences: DevSentence<Source>[] }>;
  private readonly seed: number;

  constructor(
    stages: Stages,
    { files, recipe }: ModelToTune,
    sentences: DevSentence<Source>[],
    seed: number,
  ) {
    this.stages = stages;
    const used = Object.entries(files).filter(([role]) => !/^(memory|aligner)$/.test(role));
    this.files = Object.fromEntries(used.map(([role, file]) => [role, share(file)]));
    this.recipe = recipe;
    this.text = stages.put('dev', { sentences });
    this.seed = seed;
  }

  async tune(start: Record<string, number> | undefined): Promise<TuningResult> {
    const { recipe } = this;
    const buffers = buffersOf(this.files);
    const decoder = new Decoder(searchModels(buffers), recipe);
    const names = decoder.featureNames;
    const goal = await this.goal(recipe.tuning);
    const first = await this.tuneSearch(
      goal,
      names,
      Array.from(start ? orderWeights(start, names) : decoder.weights),
    );
    const result = {
      weights: nameValues(first.weights, names),
      curve: first.curve,
      sentences: devSize(read(goal.dev)),
    };
    if (!recipe.rerank) return { ...result, rerankWeights: {}, rerankCurve: [] };
    const { featureNames } = createReranker(buffers, decoder, recipe.rerank);
    const second = await this.tuneReranker(recipe.rerank, featureNames, first.weights);
    return { ...result, rerankWeights: nameValues(second.weights, featureNames), rerankCurve: second.curve };
  }

  private async goal({ metrics, maxLength }: TuningSettings): Promise<Goal> {
    const {
      text,
      recipe: { segmentation, speech },
    } = this;
    const files = select(this.files, /^(source|target|pieces|segmenter|stems)\b/);
    const { dev } = await this.stages.run(readDevSet, {
      files,
      settings: { segmentation, speech },
      text,
      maxLength,
    });
    return { dev, metrics, target: files.target as Artifact<TextModelFields> };
  }

  /** The dev set in an even number of shards, at least `least`. */
  private shards(goal: Goal, files: ModelArtifacts, least: number): Omit<DecodeArgs, 'weights'>[] {
    const { features, search } = this.recipe;
    const size = devSize(read(goal.dev));
    const ranges = shardRanges(size, Math.ceil(size / (2 * Math.ceil(least / 2))));
    return ranges.map((range) => ({ files, settings: { features, search }, goal, range }));
  }

  private async tuneSearch(goal: Goal, names: string[], weights: number[]): Promise<Tuned> {
    const arcs = read(goal.dev).arcScores.length;
    if (arcs === 0) return { weights, curve: [] };
    const settings = this.recipe.tuning;
    const shards = this.shards(
      goal,
      select(this.files, /^(rules|lm|null-word|target)\b/),
      arcs / ARCS_PER_SHARD,
    );
    return this.stages.stage('Tuning', tasksInRounds(settings, shards.length), (stage) =>
      tuneInRounds(stage, {
        ...{ goal, settings, seed: this.seed, names, weights },
        propose(tried, count) {
          const keepForests = settings.method === 'forest-mert' && count > 1;
          return stage.map(
            decodeDevSet,
            shards.map((shard) => ({ ...shard, weights: tried, count, keepForests })),
          );
        },
      }),
    );
  }

  /** The second pass starts by agreeing with the first. */
  private async tuneReranker(
    { tuning: settings, ...rerank }: NonNullable<Recipe['rerank']>,
    names: string[],
    firstWeights: number[],
  ): Promise<Tuned> {
    const weights = names.map((_, feature) => firstWeights[feature] ?? 0);
    const goal = await this.goal(settings);
    const size = devSize(read(goal.dev));
    if (size === 0) return { weights, curve: [] };
    const shards = this.shards(goal, this.files, (size * rerank.size) / CANDIDATES_PER_SHARD);
    const listed = await this.stages.stage('Listing translations', shards.length, (stage) =>
      stage.map(
        listDevSet,
        shards.map((shard) => ({ ...shard, weights: firstWeights, rerank })),
      ),
    );
    return this.stages.stage('Tuning the second pass', tasksInRounds(settings, shards.length), (stage) =>
      tuneInRounds(stage, {
        ...{ goal, settings, seed: this.seed, names, weights },
        propose: (tried, count) =>
          stage.map(
            selectFromLists,
            listed.map(({ candidates }) => ({ lists: candidates, weights: tried, count })),
          ),
      }),
    );
  }
}

/** Tunes each pass in turn. With an empty dev set, the weights stay as they were. */
export async function tuneModel(
  stages: Stages,
  model: ModelToTune,
  sentences: DevSentence<Source>[],
  seed: number,
): Promise<TuningResult> {
  await stages.makeRoomFor('tuning', model.files);
  const result = await new ModelTuner(stages, model, sentences, seed).tune(model.weights);
  const listed = (curve: number[]): string => curve.map((score) => score.toFixed(2)).join(', ');
  if (result.curve.length > 0)
    stages.note(`Dev score on ${result.sentences} sentences: ${listed(result.curve)}`);
  if (result.rerankCurve.length > 0)
    stages.note(`Dev score of the second pass: ${listed(result.rerankCurve)}`);
  return result;
}
