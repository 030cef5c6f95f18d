import { shardRanges } from '../../base/lists.ts';
import { type Artifact, read, share } from '../../jobs/artifact.ts';
import { artifactsOf, buffersOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import type { Manifest } from '../../model/manifest.ts';
import { nameValues, SEARCH_PARTS } from '../../model/model.ts';
import { filesOf, nameFiles, omitParts, type PartName, pickParts } from '../../model/parts.ts';
import type { Recipe } from '../../model/recipe.ts';
import { JUDGE_PARTS } from '../../rerank/judges/index.ts';
import { Passes, type Weighting } from '../../translate/candidates/passes.ts';
import type { Source } from '../../translate/input/reader.ts';
import { MEANING_PARTS } from '../../translate/meaning/model-meaning.ts';
import type { DevInputs } from '../../tune/dev-set.ts';
import type { TuningSettings } from '../../tune/settings.ts';
import { type DevSentence, FEWEST_HELD_OUT } from '../data/dev-split.ts';
import { withMeaning } from '../parts/meaning-stages.ts';
import { fitToMarks, markDevWords } from './confidence-tasks.ts';
import { type DevText, type Goal, prepareDevSet, type RankArgs, rankDevSet } from './dev-tasks.ts';
import { optimizeCorrections, postEdit } from './learning-tasks.ts';
import { selectFromLists, tasksInRounds, type Tuned, tuneInRounds, type Weights } from './tuning-rounds.ts';

const ARCS_PER_SHARD = 2000;
/** A shard of the second pass's lists takes about 200 bytes a candidate. */
const CANDIDATES_PER_SHARD = 200_000;
/** The dev sentences that it takes to overrule a model's own weights, which rest on a dev set of their own. */
const ENOUGH_TO_RETUNE = 500;
/** At most so many dev sentences are marked, which is some thousands of words. */
const FOR_CONFIDENCE = 500;
const ENOUGH_TO_POST_EDIT = 300;
const SECOND_PASS_PARTS: PartName[] = [...JUDGE_PARTS, 'rival-rules'];
const BOTH_PASSES_PARTS = [...SEARCH_PARTS, ...SECOND_PASS_PARTS, ...MEANING_PARTS];

/** Tuning starts from `weights`, or else from each feature's standard weight. */
export interface ModelToTune extends Pick<
  Weighting,
  'recipe' | 'weights' | 'rivalWeights' | 'rerankWeights'
> {
  files: ModelArtifacts;
}

type SearchWeights = Pick<Manifest, 'weights' | 'rivalWeights'>;
type AllWeights = SearchWeights & Pick<Manifest, 'rerankWeights' | 'correctionWeights' | 'confidenceWeights'>;

export interface TuningResult {
  tuned: AllWeights;
  sentences: number;
  curve: number[];
  rerankCurve: number[];
}

interface PreparedDev {
  inputs: Artifact<DevInputs>;
  goal: Goal;
  size: number;
  arcCount: number;
  /** Below 1 for a dev set so small that its optimum is mostly noise. */
  trust: number;
}

/** The dev set in an even number of shards, at least `least`. */
function shardsOf(
  { inputs, goal, size }: PreparedDev,
  least: number,
): Pick<RankArgs, 'inputs' | 'goal' | 'range'>[] {
  const ranges = shardRanges(size, Math.ceil(size / (2 * Math.ceil(least / 2))));
  return ranges.map((range) => ({ inputs, goal, range }));
}

class ModelTuner {
  /** How many dev sentences are trusted fully. */
  readonly enough: number;
  private readonly isText: boolean;
  private readonly stages: Stages;
  private readonly files: ModelArtifacts;
  /** The recipe without its second pass, so that a change to that leaves the first's stages in a cache. */
  private readonly firstPass: Recipe;
  private readonly text: DevText;
  private readonly seed: number;
  private readonly model: ModelToTune;

  constructor(stages: Stages, model: ModelToTune, sentences: DevSentence<Source>[], seed: number) {
    const { files, recipe } = model;
    this.model = model;
    this.isText = sentences.every(({ source }) => typeof source === 'string');
    // Weights that were tuned on text know nothing of a recogniser's scores.
    this.enough = model.weights && this.isText ? ENOUGH_TO_RETUNE : FEWEST_HELD_OUT;
    this.stages = stages;
    const scoring = Object.entries(pickParts(files, [...SEARCH_PARTS, ...SECOND_PASS_PARTS]));
    this.files = { ...files, ...Object.fromEntries(scoring.map(([name, file]) => [name, share(file)])) };
    this.firstPass = { ...recipe, rerank: null };
    this.text = stages.put('dev', { sentences });
    this.seed = seed;
  }

  tuneMain(): Promise<Tuned & { sentences: number }> {
    // Faults are charged for in the last pass.
    const files = pickParts(this.files, [
      ...SEARCH_PARTS,
      ...(this.model.recipe.rerank ? [] : MEANING_PARTS),
    ]);
    return this.tuneSearch('Tuning', { recipe: this.firstPass, weights: this.model.weights, files });
  }

  /** As if it were the only search. */
  async tuneRival(): Promise<Pick<SearchWeights, 'rivalWeights'>> {
    const rival = this.model.recipe.rerank?.rival;
    if (!rival) return {};
    const { weights } = await this.tuneSearch('Tuning the second search', {
      recipe: { ...this.firstPass, ...rival },
      weights: this.model.rivalWeights,
      files: {
        ...pickParts(this.files, SEARCH_PARTS),
        ...nameFiles('rules', filesOf(this.files, 'rival-rules')),
      },
    });
    return { rivalWeights: weights };
  }

  private async tuneSearch(
    title: string,
    { files, ...start }: ModelToTune,
  ): Promise<Tuned & { sentences: number }> {
    const { recipe } = start;
    const settings = recipe.tuning;
    const { weights } = startingWeights(start, files);
    const dev = await this.prepare(settings);
    if (dev.size === 0) return { weights, curve: [], sentences: 0 };
    const shards = shardsOf(dev, dev.arcCount / ARCS_PER_SHARD);
    const tuned = await this.stages.stage(title, tasksInRounds(settings, shards.length), (stage) =>
      tuneInRounds(stage, {
        ...{ goal: dev.goal, settings, seed: this.seed, weights, trust: dev.trust },
        propose(tried, count) {
          const keepForests = settings.method === 'forest-mert' && count > 1;
          const common = { files, recipe, weights: tried, count, keepForests };
          return stage.map(
            rankDevSet,
            shards.map((shard) => ({ ...shard, ...common })),
          );
        },
      }),
    );
    return { ...tuned, sentences: dev.size };
  }

  /** No choice of the second pass's weights changes its lists, so they are made once. */
  async tuneJudges(rerank: NonNullable<Recipe['rerank']>, searches: SearchWeights): Promise<Tuned> {
    const settings = rerank.tuning;
    const files = pickParts(this.files, BOTH_PASSES_PARTS);
    const weighting = { recipe: { ...this.firstPass, rerank }, ...searches };
    const dev = await this.prepare(settings);
    // With enough sentences the second pass starts afresh, from the first's new weights.
    const rerankWeights = dev.trust < 1 ? this.model.rerankWeights : undefined;
    const { weights, usualWeights } = startingWeights({ ...weighting, rerankWeights }, files);
    if (dev.size === 0) return { weights, curve: [] };
    // Other proposers add to the search's list.
    const count = Math.max(rerank.size, settings.candidates);
    const shards = shardsOf(dev, (dev.size * count) / CANDIDATES_PER_SHARD);
    const listed = await this.stages.stage('Listing translations', shards.length, (stage) =>
      stage.map(
        rankDevSet,
        shards.map((shard) => ({ ...shard, ...weighting, files, count })),
      ),
    );
    return this.stages.stage('Tuning the second pass', tasksInRounds(settings, shards.length), (stage) =>
      tuneInRounds(stage, {
        ...{ goal: dev.goal, settings, seed: this.seed, trust: dev.trust },
        // The first pass's own weights do not compete: they were fitted to these very sentences.
        weights: rerankWeights ? weights : { ...weights, ...usualWeights },
        propose: (tried, count) =>
          stage.map(
            selectFromLists,
            listed.map(({ candidates }) => ({ lists: candidates, weights: Object.values(tried), count })),
          ),
      }),
    );
  }

  /** The weights of corrections and of confidence. Each rests on the others', and takes a part of the dev set. */
  async tuneExtras(tuned: AllWeights): Promise<AllWeights> {
    const { recipe } = this.model;
    const settings = recipe.rerank?.tuning ?? recipe.tuning;
    const dev = await this.prepare(settings);
    if (dev.size < FEWEST_HELD_OUT) return tuned;
    const common = { ...tuned, recipe, goal: dev.goal };
    const stride = Math.ceil(dev.size / FOR_CONFIDENCE);
    const scoring = pickParts(this.files, BOTH_PASSES_PARTS);
    const confidenceWeights = await this.stages.stage('Fitting confidence', 3, async (stage) => {
      const shards = shardsOf(dev, 2).map((shard) => ({ ...shard, ...common, files: scoring, stride }));
      const marks = (await stage.map(markDevWords, shards)).map(({ marked }) => marked);
      return read((await stage.run(fitToMarks, marks)).fit).weights;
    });
    const postEdited = Math.min(recipe.learning.sentences, dev.size);
    if (postEdited < ENOUGH_TO_POST_EDIT || !this.isText) return { ...tuned, confidenceWeights };
    const correctionWeights = await this.stages.stage('Tuning how it learns', 3, async (stage) => {
      const args = {
        ...common,
        files: this.files,
        text: this.text,
        count: settings.candidates,
        maxLength: settings.maxLength,
      };
      const ranges = shardRanges(postEdited, Math.ceil(postEdited / 2));
      const shards = await stage.map(
        postEdit,
        ranges.map((range) => ({ ...args, range })),
      );
      return read((await stage.run(optimizeCorrections, { shards, goal: dev.goal })).tuned).weights;
    });
    return { ...tuned, correctionWeights, confidenceWeights };
  }

  private async prepare({ metrics, maxLength }: TuningSettings): Promise<PreparedDev> {
    const files = omitParts(this.files, SECOND_PASS_PARTS);
    const args = { files, recipe: this.firstPass, text: this.text, maxLength };
    const { inputs, references } = await this.stages.run(prepareDevSet, args);
    const { lattices, arcCount } = read(inputs);
    const [target] = artifactsOf(files, 'target');
    const size = lattices.length;
    const trust = Math.min(1, size / this.enough);
    return { inputs, goal: { references, metrics, target }, size, arcCount, trust };
  }
}

function startingWeights(
  weighting: Weighting,
  files: ModelArtifacts,
): Record<'weights' | 'usualWeights', Weights> {
  const { weights, featureNames, usualWeights } = new Passes(weighting, buffersOf(files), { rerank: true });
  return { weights: nameValues(weights, featureNames), usualWeights };
}

/** Tunes each pass in turn. With an empty dev set, the weights stay as they were. */
export async function tuneModel(
  stages: Stages,
  model: ModelToTune,
  sentences: DevSentence<Source>[],
  seed: number,
): Promise<TuningResult> {
  await stages.makeRoomFor('tuning', model.files);
  const files = await withMeaning(stages, model.files, model.recipe);
  const tuner = new ModelTuner(stages, { ...model, files }, sentences, seed);
  const first = await tuner.tuneMain();
  const searches = { weights: first.weights, ...(await tuner.tuneRival()) };
  const { rerank } = model.recipe;
  const second = rerank ? await tuner.tuneJudges(rerank, searches) : { weights: {}, curve: [] };
  const listed = (curve: number[]): string => curve.map((score) => score.toFixed(2)).join(', ');
  if (first.curve.length > 0)
    stages.note(`Dev score on ${first.sentences} sentences: ${listed(first.curve)}`);
  if (second.curve.length > 0) stages.note(`Dev score of the second pass: ${listed(second.curve)}`);
  const { enough } = tuner;
  if (first.sentences > 0 && first.sentences < enough) {
    const kept = model.weights ? 'old' : 'standard';
    stages.note(
      `The dev set is small, so the weights are held near the ${kept} ones. Give ${enough} sentences or more to tune fully`,
    );
  }
  const tuned = await tuner.tuneExtras({ ...searches, rerankWeights: second.weights });
  return { tuned, sentences: first.sentences, curve: first.curve, rerankCurve: second.curve };
}
