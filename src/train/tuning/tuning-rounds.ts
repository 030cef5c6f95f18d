import { range } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import type { CompactForests } from '../../forest/compact-forest.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stage } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { WordMetric } from '../../metrics/metric.ts';
import { nameValues } from '../../model/model.ts';
import { combineRuns, OPTIMIZERS } from '../../tune/optimize.ts';
import { type CandidatePool, poolCandidates, selectCandidates } from '../../tune/pool.ts';
import { TuningProblem } from '../../tune/problem.ts';
import type { TuningSettings } from '../../tune/settings.ts';
import { type Goal, metricOf } from './dev-tasks.ts';

export const selectFromLists = defineTask(
  import.meta.url,
  'selectFromLists',
  (args: { lists: Artifact<CandidatePool>; weights: number[]; count: number }) => ({
    candidates: selectCandidates(read(args.lists), Float64Array.from(args.weights), args.count),
  }),
);

export const poolRounds = defineTask(
  import.meta.url,
  'poolRounds',
  (rounds: Artifact<CandidatePool>[][]) => ({
    pool: poolCandidates(rounds.map((shards) => shards.map(read))),
  }),
);

interface PoolArgs {
  pool: Artifact<CandidatePool>;
  goal: Goal;
  weights: number[];
}

interface OptimizeArgs extends PoolArgs, Pick<TuningSettings, 'method' | 'resample' | 'warmStart'> {
  forests: Artifact<CompactForests>[];
  seeds: number[];
}

export const optimizeWeights = defineTask(import.meta.url, 'optimizeWeights', async (args: OptimizeArgs) => {
  const pool = read(args.pool);
  const random = new Random(...args.seeds);
  const all = range(pool.starts.length - 1);
  const sentences = args.resample ? all.map(() => random.below(all.length)).sort((a, b) => a - b) : all;
  const problem = new TuningProblem(pool, await metricOf(args.goal), { sentences });
  const last = Float64Array.from(args.weights);
  const start = args.warmStart ? OPTIMIZERS['minimum-risk'](problem, last) : last;
  return { run: { weights: OPTIMIZERS[args.method](problem, start, random, args.forests.map(read)) } };
});

export const averageWeights = defineTask(
  import.meta.url,
  'averageWeights',
  async (args: PoolArgs & { runs: Artifact<{ weights: Float64Array }>[]; lengthFeature: number }) => {
    const problem = new TuningProblem(read(args.pool), await metricOf(args.goal));
    const runs = args.runs.map((run) => read(run).weights);
    return {
      mean: { weights: combineRuns(problem, Float64Array.from(args.weights), runs, args.lengthFeature) },
    };
  },
);

/** The score of each sentence's first candidate. */
function scoreOfBest(shards: CandidatePool[], metric: WordMetric): number {
  const totals = new Float64Array(metric.size);
  for (const { starts, statistics } of shards) {
    for (const first of starts.subarray(0, -1)) {
      for (const n of range(metric.size)) totals[n] += statistics[first * metric.size + n];
    }
  }
  return metric.score(totals);
}

export type Weights = Record<string, number>;

export interface Tuned {
  weights: Weights;
  /** The dev score before tuning and after each round. The weights are those of its highest point. */
  curve: number[];
}

export interface Proposal {
  candidates: Artifact<CandidatePool>;
  forests?: Artifact<CompactForests>;
}

export interface TuningPlan {
  goal: Goal;
  settings: TuningSettings;
  seed: number;
  weights: Weights;
  /** How far the weights may go from `weights` towards the dev set's optimum, from 0 to 1. */
  trust: number;
  /** Each dev sentence's `count` best candidates under `weights`, in shards. */
  propose: (weights: Weights, count: number) => Promise<Proposal[]>;
}

export function tasksInRounds({ rounds, runs }: TuningSettings, shards: number): number {
  return (rounds + 1) * shards + rounds * (runs + 2);
}

function moveTowards(start: Weights, goal: Weights, share: number): Weights {
  return Object.fromEntries(
    Object.entries(goal).map(([name, weight]) => [name, share * weight + (1 - share) * start[name]]),
  );
}

/** Translates, pools the candidates and optimises, in turn. Only weights that were tried can be chosen. */
export async function tuneInRounds(stage: Stage, plan: TuningPlan): Promise<Tuned> {
  const { goal, settings, seed } = plan;
  const names = Object.keys(plan.weights);
  const { method, resample, warmStart } = settings;
  const metric = await metricOf(goal);
  const rounds: Artifact<CandidatePool>[][] = [];
  const tuned: Tuned = { weights: plan.weights, curve: [] };
  for (let round = 0, { weights } = plan; ; round++) {
    const isLast = round === settings.rounds;
    const proposals = await plan.propose(weights, isLast ? 1 : settings.candidates);
    const shards = proposals.map(({ candidates }) => candidates);
    const score = scoreOfBest(shards.map(read), metric);
    if (tuned.curve.every((earlier) => score > earlier)) tuned.weights = weights;
    tuned.curve.push(score);
    if (isLast) return tuned;

    rounds.push(shards);
    const { pool } = await stage.run(poolRounds, rounds);
    const problem = { pool, goal, weights: Object.values(weights) };
    const forests = proposals.flatMap((proposal) => proposal.forests ?? []);
    const runs = await stage.map(
      optimizeWeights,
      range(settings.runs).map((run) => ({
        ...problem,
        method,
        resample,
        warmStart,
        forests,
        seeds: [seed, round, run],
      })),
    );
    const { mean } = await stage.run(averageWeights, {
      ...problem,
      runs: runs.map(({ run }) => run),
      lengthFeature: names.indexOf('words'),
    });
    weights = moveTowards(plan.weights, nameValues(read(mean).weights, names), plan.trust * settings.share);
  }
}
