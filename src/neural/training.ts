import { Barrier } from '../base/barrier.ts';
import { KernelMemory, memoryKeeping } from '../base/kernel-memory.ts';
import { Random } from '../base/random.ts';
import { selectSequences, sequenceAt } from '../base/sequences.ts';
import { guidePositions, LANES, type NeuralCorpus, planBatches, wordsInEpoch } from './batches.ts';
import { Lstm } from './lstm.ts';
import { countParameters, layOutWeights, type NetworkFields } from './lstm-weights.ts';
import type { Matrix } from './matrix.ts';
import type { NeuralSettings } from './settings.ts';
import { Tape } from './tape.ts';
import { BOUNDARY, RARE } from './word-ranks.ts';

const WARM_UP_STEPS = 100;
const GUIDE_WEIGHT = 0.5;
/** A word's vector is seldom touched, so it takes larger steps. */
const WORD_RATE = 3;
/** Decay touches every word's vector, so that of several steps is applied at once. */
const DECAY_STEPS = 20;

/** A corpus with fewer words than this is soon learnt by heart. */
const AMPLE_WORDS = 600_000;
const MOST_DROPOUT = 0.4;

/** Adam's two running means for each parameter. */
export interface Moments {
  moments: Float32Array;
}

/** A network in training. Threads that are sent it share it. */
export interface Trainee {
  fields: Omit<NetworkFields, 'parameters'>;
  /** It keeps the parameters, then as many gradients for each lane, means and mean squares. */
  memory: WebAssembly.Memory;
  meetings: Int32Array;
}

/** One of `count` equal stretches of the plan. The rate falls to zero over all of them. */
export interface Slice {
  index: number;
  count: number;
  seed: number;
}

function arraysOf(
  fields: Trainee['fields'],
  { floats, kept }: KernelMemory,
): Pick<NetworkFields, 'parameters'> & Moments {
  const count = countParameters(fields);
  return {
    parameters: floats.subarray(kept, kept + count),
    moments: floats.subarray(kept + (1 + LANES) * count, kept + (3 + LANES) * count),
  };
}

export function openTrainee({ parameters, moments, ...fields }: NetworkFields & Partial<Moments>): Trainee {
  const trainee = {
    fields,
    memory: memoryKeeping((3 + LANES) * parameters.length),
    meetings: Barrier.counter(),
  };
  const arrays = arraysOf(fields, new KernelMemory(trainee.memory));
  arrays.parameters.set(parameters);
  arrays.moments.set(moments ?? []);
  return trainee;
}

export function stateOf(trainee: Trainee): { network: NetworkFields; adam: Moments } {
  const { parameters, moments } = arraysOf(trainee.fields, new KernelMemory(trainee.memory));
  return {
    network: { ...trainee.fields, parameters: parameters.slice() },
    adam: { moments: moments.slice() },
  };
}

/** More for a small corpus. */
function dropoutFor(words: number, { dropout }: Pick<NeuralSettings, 'dropout'>): number {
  return Math.max(dropout, Math.min(MOST_DROPOUT, dropout * (AMPLE_WORDS / words) ** 0.75));
}

/** Moves a lane's share of the layers, and of the word vectors that the batch can have touched. */
function update(network: Lstm, corpus: NeuralCorpus, batch: number[], lane: number, rate: number): void {
  const { fields, memory } = network;
  const { sourceWords, layers, output } = network.weights;
  const spacing = countParameters(fields);
  const move = (matrix: Matrix, first: number, end: number, by: number): void =>
    memory.kernels.adam(matrix.row(first), (end - first) * matrix.stride, spacing, by);
  for (const { weights, bias } of Object.values(layers)) {
    for (const matrix of [weights, bias]) {
      const edge = (at: number): number => Math.floor((at * matrix.rows) / LANES);
      move(matrix, edge(lane), edge(lane + 1), rate);
    }
  }
  const [ranks, groups] = [new Set([BOUNDARY]), new Set([BOUNDARY])];
  for (const pair of batch) {
    for (const word of sequenceAt(corpus.source, pair)) ranks.add(fields.sourceRanks[word] ?? RARE);
    for (const word of sequenceAt(corpus.target, pair)) groups.add(output.classOf[fields.targetRanks[word]]);
  }
  for (const rank of ranks) if (rank % LANES === lane) move(sourceWords, rank, rank + 1, WORD_RATE * rate);
  const { words, classStarts } = output;
  for (const group of groups)
    if (group % LANES === lane) move(words, classStarts[group], classStarts[group + 1], WORD_RATE * rate);
}

/** Does the work of some lanes, in step with the threads that have the others. Who has which changes nothing. */
export function trainLanes(
  trainee: Trainee,
  corpus: NeuralCorpus,
  settings: NeuralSettings,
  slice: Slice,
  own: readonly number[],
): void {
  const memory = new KernelMemory(trainee.memory);
  const start = memory.kept;
  const fields = { ...trainee.fields, parameters: arraysOf(trainee.fields, memory).parameters };
  const seeds = [slice.seed, Number(fields.rightToLeft)];
  const dropout = dropoutFor(wordsInEpoch(corpus.target), settings);
  const lanes = own.map((lane) => ({
    lane,
    network: new Lstm(fields, { memory, weights: layOutWeights(fields, start, lane) }),
    tape: new Tape(memory, { random: new Random(...seeds, slice.index, lane), dropout }),
  }));
  const barrier = new Barrier(trainee.meetings, LANES, own.length);
  const plan = planBatches(corpus.target, settings, new Random(...seeds));
  const [first, end] = [slice.index, slice.index + 1].map((at) =>
    Math.floor((at * plan.length) / slice.count),
  );
  for (let step = first; step < end; step++) {
    const left = 1 - step / plan.length;
    for (const { lane, network, tape } of lanes) {
      const pairs = plan[step].filter((_, nth) => nth % LANES === lane);
      if (pairs.length === 0) continue;
      const guide = {
        positions: guidePositions(corpus, pairs, fields.rightToLeft),
        weight: GUIDE_WEIGHT * left,
      };
      network.loss(tape, selectSequences(corpus.source, pairs), selectSequences(corpus.target, pairs), guide);
      tape.backward();
      tape.clear();
    }
    barrier.meet();
    const rate = settings.rate * Math.min(left, (step + 1) / WARM_UP_STEPS);
    for (const { lane, network } of lanes) update(network, corpus, plan[step], lane, rate);
    barrier.meet();
    if (step % DECAY_STEPS > 0) continue;
    const kept = (1 - settings.decay * settings.rate * left) ** DECAY_STEPS;
    if (own.includes(0)) memory.kernels.addScaled(start, start, kept - 1, fields.parameters.length);
    barrier.meet();
  }
}
