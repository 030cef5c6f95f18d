/** Tasks that tune the weights of corrections, by going through the dev set as a post-editor would. */
import { type Artifact, read } from '../../jobs/artifact.ts';
import { buffersOf } from '../../jobs/model-artifacts.ts';
import { defineTask } from '../../jobs/task.ts';
import { nameValues } from '../../model/model.ts';
import { TUNED_CORRECTION_FEATURES } from '../../search/features/corrections.ts';
import { Engine } from '../../translate/engine.ts';
import { minimumRisk } from '../../tune/minimum-risk.ts';
import { type CandidatePool, poolCandidates, PoolBuilder } from '../../tune/pool.ts';
import { TuningProblem } from '../../tune/problem.ts';
import {
  type DevText,
  type Goal,
  metricOf,
  poolSentence,
  prepareSentence,
  type RankArgs,
} from './dev-tasks.ts';
import type { Weights } from './tuning-rounds.ts';

export interface PostEdited {
  candidates: Artifact<CandidatePool>;
  /** Those that the candidates were ranked by. */
  start: Artifact<{ weights: Weights }>;
}

/** Lists each sentence's candidates, and then learns its reference. The first is only learnt. */
export const postEdit = defineTask(
  import.meta.url,
  'postEdit',
  async (args: Omit<RankArgs, 'inputs'> & { text: DevText; maxLength: number }) => {
    const engine = await Engine.load(args, buffersOf(args.files), { memory: false });
    const lists = [];
    let isFirst = true;
    for (const sentence of read(args.text).sentences.slice(args.range.start, args.range.end)) {
      const item = prepareSentence(engine, sentence, args.maxLength);
      const [source, target] = [sentence.source, sentence.references.find((one) => one.trim())];
      if (!item || typeof source !== 'string' || !target) continue;
      if (!isFirst)
        lists.push({
          ...item,
          clauses: item.lattices.map((one) => engine.passes.rank(one, args.count).best),
        });
      engine.changeCorrections((own) => own.learn({ source, target }));
      isFirst = false;
    }
    const { tunedFeatures, weights, featureNames } = engine.passes;
    const references = lists.map((list) => list.references.map((words) => Int32Array.from(words)));
    const pool = new PoolBuilder(tunedFeatures, await metricOf(args.goal, references));
    lists.forEach(({ clauses }, sentence) => poolSentence(pool, sentence, clauses, args.count));
    return {
      candidates: pool.fields(),
      start: { weights: nameValues(weights, featureNames.slice(0, tunedFeatures)) },
    };
  },
);

/** All other weights stay, so that the first correction changes nothing else. */
export const optimizeCorrections = defineTask(
  import.meta.url,
  'optimizeCorrections',
  async ({ shards, goal }: { shards: PostEdited[]; goal: Goal }) => {
    const start = read(shards[0].start).weights;
    const names = Object.keys(start);
    const pool = poolCandidates([shards.map(({ candidates }) => read(candidates))]);
    const free = TUNED_CORRECTION_FEATURES.map((name) => names.indexOf(name));
    const problem = new TuningProblem(pool, await metricOf(goal), { free });
    const tuned = nameValues(minimumRisk(problem, Float64Array.from(Object.values(start))), names);
    return {
      tuned: { weights: Object.fromEntries(TUNED_CORRECTION_FEATURES.map((name) => [name, tuned[name]])) },
    };
  },
);
