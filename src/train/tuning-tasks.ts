import { IntList, range } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { type Artifact, read, share } from '../jobs/artifact.ts';
import { defineTask } from '../jobs/task.ts';
import { Bleu } from '../metrics/bleu.ts';
import type { WordMetric } from '../metrics/metric.ts';
import { type ModelBuffers, searchModels } from '../model/model.ts';
import { Decoder, type DecoderSettings } from '../search/decoder.ts';
import { TextModel } from '../text/text-model.ts';
import { sentenceLattice, TargetIds } from '../translate/input.ts';
import { CandidateList, type Candidates, poolCandidates } from '../tune/candidates.ts';
import { type DevItem, devLattice, devReferences, type DevSet, packDevSet } from '../tune/dev-set.ts';
import { combineRuns, type OptimizerName, OPTIMIZERS } from '../tune/optimize.ts';
import { TuningProblem } from '../tune/problem.ts';
import type { DevSentence } from './dev-split.ts';
import type { ModelArtifacts } from './parts.ts';

export function buffersOf(files: Record<string, Artifact>): ModelBuffers {
  return Object.fromEntries(Object.entries(files).map(([role, file]) => [role, share(file).shared]));
}

export const devMetric = (dev: DevSet): WordMetric => new Bleu(devReferences(dev));

interface ReadArgs extends Pick<ModelArtifacts, 'source' | 'target'> {
  text: Artifact<{ sentences: DevSentence[] }>;
  maxLength: number;
}

/** Leaves out sentences that are empty or too long, or have no reference. */
export const readDevSet = defineTask(import.meta.url, 'readDevSet', async (args: ReadArgs) => {
  const [source, target] = [await TextModel.load(read(args.source)), await TextModel.load(read(args.target))];
  const items = read(args.text).sentences.flatMap((sentence): DevItem[] => {
    const tokens = source.read(sentence.source);
    const ids = new TargetIds(target.vocabulary);
    const references = sentence.references
      .map((reference) => target.read(reference).map(({ text }) => ids.of(text)))
      .filter((words) => words.length > 0);
    if (tokens.length === 0 || tokens.length > args.maxLength || references.length === 0) return [];
    return [{ lattice: sentenceLattice(tokens, source.vocabulary, ids), references }];
  });
  return { dev: packDevSet(items) };
});

interface DecodeArgs {
  files: Record<string, Artifact>;
  settings: DecoderSettings;
  weights: number[];
  dev: Artifact<DevSet>;
  range: { start: number; end: number };
  count: number;
}

export const decodeDevSet = defineTask(import.meta.url, 'decodeDevSet', (args: DecodeArgs) => {
  const dev = read(args.dev);
  const decoder = new Decoder(searchModels(buffersOf(args.files)), args.settings, args.weights);
  const candidates = new CandidateList(args.weights.length, devMetric(dev));
  const words = new IntList();
  const values = new Float64Array(args.weights.length);
  for (let sentence = args.range.start; sentence < args.range.end; sentence++) {
    for (const derivation of decoder.decode(devLattice(dev, sentence), args.count)) {
      words.length = 0;
      decoder.derivations.spell(derivation, words);
      decoder.addValues(derivation, values.fill(0));
      candidates.add(sentence, words.view(), values);
    }
    candidates.endSentence();
  }
  return { candidates: candidates.fields() };
});

export const poolRounds = defineTask(import.meta.url, 'poolRounds', (rounds: Artifact<Candidates>[][]) => ({
  pool: poolCandidates(rounds.map((shards) => shards.map(read))),
}));

interface PoolArgs {
  pool: Artifact<Candidates>;
  dev: Artifact<DevSet>;
  weights: number[];
}

export const optimizeWeights = defineTask(
  import.meta.url,
  'optimizeWeights',
  (args: PoolArgs & { method: OptimizerName; seeds: number[] }) => {
    const problem = new TuningProblem(read(args.pool), devMetric(read(args.dev)));
    return {
      run: {
        weights: OPTIMIZERS[args.method](problem, Float64Array.from(args.weights), new Random(...args.seeds)),
      },
    };
  },
);

export const averageWeights = defineTask(
  import.meta.url,
  'averageWeights',
  (args: PoolArgs & { runs: Artifact<{ weights: Float64Array }>[]; lengthFeature: number }) => {
    const problem = new TuningProblem(read(args.pool), devMetric(read(args.dev)));
    const runs = args.runs.map((run) => read(run).weights);
    return {
      mean: { weights: combineRuns(problem, Float64Array.from(args.weights), runs, args.lengthFeature) },
    };
  },
);

/** The score of each sentence's first candidate. */
export function scoreOfBest(shards: Candidates[], metric: WordMetric): number {
  const totals = new Float64Array(metric.size);
  for (const { starts, statistics } of shards) {
    for (const first of starts.subarray(0, -1)) {
      for (const n of range(metric.size)) totals[n] += statistics[first * metric.size + n];
    }
  }
  return metric.score(totals);
}
