import { range, shardRanges } from '../base/lists.ts';
import { type Artifact, read, share } from '../jobs/artifact.ts';
import type { Stage, Stages } from '../jobs/stages.ts';
import { searchModels } from '../model/model.ts';
import type { Recipe } from '../model/recipe.ts';
import { createFeatures } from '../search/features/index.ts';
import type { Candidates } from '../tune/candidates.ts';
import { type DevSet, devSize } from '../tune/dev-set.ts';
import type { TuningSettings } from '../tune/settings.ts';
import type { ModelArtifacts } from './parts.ts';
import * as tasks from './tuning-tasks.ts';

const ARCS_PER_SHARD = 1000;

export interface Tuned {
  names: string[];
  weights: number[];
  /** The dev score before tuning and after each round. The weights are those of its highest point. */
  curve: number[];
}

interface TuningJob {
  dev: Artifact<DevSet>;
  settings: TuningSettings;
  seed: number;
  names: string[];
  weights: number[];
  /** Each dev sentence's `count` best candidates under `weights`, in shards. */
  propose: (weights: number[], count: number) => Promise<Artifact<Candidates>[]>;
}

/** Translates, pools the candidates and optimises, in turn. Only weights that were tried can be chosen. */
async function tuneInRounds(stage: Stage, job: TuningJob): Promise<Tuned> {
  const { dev, settings, seed, names } = job;
  const metric = tasks.devMetric(read(dev));
  const rounds: Artifact<Candidates>[][] = [];
  const tuned: Tuned = { names, weights: job.weights, curve: [] };
  for (let round = 0, { weights } = job; ; round++) {
    const isLast = round === settings.rounds;
    const shards = await job.propose(weights, isLast ? 1 : settings.candidates);
    const score = tasks.scoreOfBest(shards.map(read), metric);
    if (tuned.curve.every((earlier) => score > earlier)) tuned.weights = weights;
    tuned.curve.push(score);
    if (isLast) return tuned;

    rounds.push(shards);
    const { pool } = await stage.run(tasks.poolRounds, rounds);
    const problem = { pool, dev, weights };
    const runs = await stage.map(
      tasks.optimizeWeights,
      range(settings.runs).map((run) => ({ ...problem, method: settings.method, seeds: [seed, round, run] })),
    );
    const { mean } = await stage.run(tasks.averageWeights, {
      ...problem,
      runs: runs.map(({ run }) => run),
      lengthFeature: names.indexOf('words'),
    });
    weights = Array.from(read(mean).weights);
  }
}

/** With an empty dev set, the weights stay as they were before tuning. */
export async function tuneSearch(
  stages: Stages,
  model: ModelArtifacts,
  recipe: Recipe,
  dev: Artifact<DevSet>,
  seed: number,
): Promise<Tuned> {
  const { features, search, tuning } = recipe;
  const searched = Object.entries(model).filter(([role]) => /^(rules|lm)(-\d+)?$/.test(role));
  const files = Object.fromEntries(searched.map(([role, file]) => [role, share(file)]));
  const { names, initialWeights } = createFeatures(features, searchModels(tasks.buffersOf(files)));
  const devSet = read(dev);
  if (devSize(devSet) === 0) return { names, weights: initialWeights, curve: [] };

  const shardCount = 2 * Math.ceil(devSet.arcScores.length / ARCS_PER_SHARD / 2);
  const ranges = shardRanges(devSize(devSet), Math.ceil(devSize(devSet) / shardCount));
  const total = (tuning.rounds + 1) * ranges.length + tuning.rounds * (tuning.runs + 2);
  return stages.stage('Tuning', total, (stage) => {
    const propose = async (weights: number[], count: number): Promise<Artifact<Candidates>[]> => {
      const shards = ranges.map((range) => ({
        files,
        settings: { features, search },
        weights,
        dev,
        range,
        count,
      }));
      return (await stage.map(tasks.decodeDevSet, shards)).map(({ candidates }) => candidates);
    };
    return tuneInRounds(stage, { dev, settings: tuning, seed, names, weights: initialWeights, propose });
  });
}
