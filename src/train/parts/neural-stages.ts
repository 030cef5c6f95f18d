import { swapSides } from '../../align/links.ts';
import { mix } from '../../base/hash.ts';
import { IntList, range } from '../../base/lists.ts';
import { sequenceCount, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { collectGarbage } from '../../jobs/garbage.ts';
import { Pool } from '../../jobs/pool.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { LANES, type NeuralCorpus } from '../../neural/batches.ts';
import { initialNetwork } from '../../neural/initial-network.ts';
import type { NetworkFields } from '../../neural/lstm-weights.ts';
import type { Direction, NeuralSettings } from '../../neural/settings.ts';
import { type StoredNetwork, storeNetwork } from '../../neural/stored-network.ts';
import { type Moments, openTrainee, stateOf, type Trainee, trainLanes } from '../../neural/training.ts';
import { type Ranks, RARE } from '../../neural/word-ranks.ts';
import { MAX_TRAINING_LENGTH } from '../../rules/extraction/span-pair.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { AlignedBitext, Vocabularies } from '../align/aligned-bitext.ts';
import { type Bitext, joinSequences } from '../align/alignment-stages.ts';

/** An interruption loses at most one slice. */
const SLICES = 6;

interface SliceArgs extends Bitext {
  links: Artifact<Sequences>;
  settings: NeuralSettings;
  direction: Direction;
  rightToLeft: boolean;
  seed: number;
  index: number;
  before?: { network: Artifact<NetworkFields>; adam: Artifact<Moments> };
}

/** Monolingual text is not cleaned, and a line that holds a whole document would not fit in a batch. */
function inShortLines({ items, starts }: Sequences): Sequences {
  const cuts = new IntList();
  starts.forEach((start, line) => {
    cuts.push(start);
    for (let at = start + MAX_TRAINING_LENGTH; at < starts[line + 1]; at += MAX_TRAINING_LENGTH)
      cuts.push(at);
  });
  return { items, starts: cuts.view() };
}

function corpusOf(args: SliceArgs): NeuralCorpus {
  const target = read(args.target);
  if (args.direction === 'monolingual') {
    const text = inShortLines(target);
    const none = { items: new Int32Array(0), starts: new Int32Array(sequenceCount(text) + 1) };
    return { source: none, target: text, links: none };
  }
  const [source, links] = [read(args.source), read(args.links)];
  if (args.direction !== 'inverse') return { source, target, links };
  return { source: target, target: source, links: { ...links, items: links.items.map(swapSides) } };
}

function stateBefore(args: SliceArgs): NetworkFields & Partial<Moments> {
  const { before, direction, settings, rightToLeft, seed } = args;
  if (before) return { ...read(before.network), ...read(before.adam) };
  const kind = { isInverse: direction === 'inverse', isMonolingual: direction === 'monolingual' };
  return { ...initialNetwork(corpusOf(args), settings, rightToLeft, seed), ...kind };
}

export function runLanes({
  trainee,
  lanes,
  ...args
}: SliceArgs & { trainee: Trainee; lanes: number[] }): void {
  const slice = { index: args.index, count: SLICES, seed: args.seed };
  trainLanes(trainee, corpusOf(args), args.settings, slice, lanes);
}

async function trainOnThreads(args: SliceArgs, threads: number): Promise<ReturnType<typeof stateOf>> {
  const trainee = openTrainee(stateBefore(args));
  const pool = new Pool(threads);
  const shares = range(threads).map((thread) => range(LANES).filter((lane) => lane % threads === thread));
  try {
    await Promise.all(
      shares.map((lanes) => pool.call(import.meta.url, runLanes, { ...args, trainee, lanes })),
    );
  } finally {
    await pool.close();
  }
  return stateOf(trainee);
}

export const trainSlice = defineTask(
  import.meta.url,
  'trainSlice',
  async (args: SliceArgs, threads = 1) => {
    const state = await trainOnThreads(args, threads);
    // Each slice leaves a shared memory, with a gigabyte of addresses. Under `ulimit -v` no thread could then start.
    collectGarbage();
    return state;
  },
  { mostThreads: LANES },
);

export const finishNetwork = defineTask(
  import.meta.url,
  'finishNetwork',
  (trained: Artifact<NetworkFields>) => ({
    network: storeNetwork(read(trained)),
  }),
);

/** `texts` are the target's: the corpus's side, and any monolingual ones. */
export async function trainNetworks(
  stages: Stages,
  { bitext, links }: AlignedBitext,
  texts: Artifact<Sequences>[],
  settings: NeuralSettings,
  seed: number,
): Promise<Artifact<StoredNetwork>[]> {
  const directions = settings.directions.filter(
    (direction) => direction !== 'monolingual' || texts.length > 1,
  );
  const allText = directions.includes('monolingual') && (await stages.run(joinSequences, texts)).joined;
  // These have no part in training one network, so a change of them leaves it in a cache.
  const own = { ...settings, directions: [], beam: 0, copies: 1 };
  const all = range(settings.copies).flatMap((copy) =>
    directions.map((direction) => ({
      ...bitext,
      links: links[0],
      settings: own,
      direction,
      seed: mix(seed, copy),
      // Those that are not named for their order take turns, since two that read in opposite orders differ the most.
      rightToLeft: direction === 'right-to-left' || (direction !== 'left-to-right' && copy % 2 === 1),
      // Such text may be far too long to read through.
      ...(direction === 'monolingual' &&
        allText && { target: allText, settings: { ...own, leastEpochs: 0 } }),
    })),
  );
  return stages.stage('Training neural scorers', (SLICES + 1) * all.length, (stage) =>
    Promise.all(
      all.map(async (one) => {
        let before = await stage.run(trainSlice, { ...one, index: 0 });
        for (let index = 1; index < SLICES; index++)
          before = await stage.run(trainSlice, { ...one, index, before });
        return (await stage.run(finishNetwork, before.network)).network;
      }),
    ),
  );
}

/** The same network, for a model whose words have other ids. */
export const renumberNetwork = defineTask(
  import.meta.url,
  'renumberNetwork',
  (args: { network: Artifact<StoredNetwork>; from: Vocabularies; to: Vocabularies }) => {
    const network = read(args.network);
    const renumber = (ranks: Ranks, side: keyof Vocabularies): Ranks => {
      const [from, to] = [new Vocabulary(read(args.from[side])), new Vocabulary(read(args.to[side]))];
      return new Uint16Array(to.size).map((_, word) => ranks[from.id(to.word(word))] ?? RARE);
    };
    const [reads, predicts] = network.isInverse
      ? (['target', 'source'] as const)
      : (['source', 'target'] as const);
    const sourceRanks = renumber(network.sourceRanks, reads);
    return { network: { ...network, sourceRanks, targetRanks: renumber(network.targetRanks, predicts) } };
  },
);
