import { swapSides } from '../../align/links.ts';
import { mix } from '../../base/hash.ts';
import { range } from '../../base/lists.ts';
import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { NetworkFields } from '../../neural/lstm-weights.ts';
import type { NeuralSettings } from '../../neural/settings.ts';
import { type StoredNetwork, storeNetwork } from '../../neural/stored-network.ts';
import { initialNetwork, type Moments, type NeuralCorpus, trainNetwork } from '../../neural/training.ts';
import { type Ranks, RARE } from '../../neural/word-ranks.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { AlignedBitext, Vocabularies } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';

/** An interruption loses at most one slice. */
const SLICES = 6;

interface SliceArgs extends Bitext {
  links: Artifact<Sequences>;
  settings: NeuralSettings;
  direction: NeuralSettings['directions'][number];
  /** Which of its direction's networks it is. */
  copy: number;
  seed: number;
  index: number;
  before?: { network: Artifact<NetworkFields>; adam: Artifact<Moments> };
}

const inverted = ({ source, target, links }: NeuralCorpus): NeuralCorpus => ({
  source: target,
  target: source,
  links: { ...links, items: links.items.map(swapSides) },
});

export const trainSlice = defineTask(import.meta.url, 'trainSlice', (args: SliceArgs) => {
  const { settings, before, index, direction, copy } = args;
  const isInverse = direction === 'inverse';
  const given = { source: read(args.source), target: read(args.target), links: read(args.links) };
  const corpus = isInverse ? inverted(given) : given;
  const seed = mix(args.seed, copy);
  // Inverse networks take turns, since two that read in opposite orders differ the most.
  const rightToLeft = isInverse ? copy % 2 === 1 : direction === 'right-to-left';
  const state = before
    ? { ...read(before.network), ...read(before.adam) }
    : { ...initialNetwork(corpus, settings.size, rightToLeft, seed), isInverse };
  return trainNetwork(state, corpus, settings, { index, count: SLICES, seed });
});

export const finishNetwork = defineTask(
  import.meta.url,
  'finishNetwork',
  (trained: Artifact<NetworkFields>) => ({
    network: storeNetwork(read(trained)),
  }),
);

/** Each network trains on one thread, so the result does not depend on how many there are. */
export function trainNetworks(
  stages: Stages,
  { bitext, links }: AlignedBitext,
  settings: NeuralSettings,
  seed: number,
): Promise<Artifact<StoredNetwork>[]> {
  const all = range(settings.copies).flatMap((copy) =>
    settings.directions.map((direction) => ({ direction, copy })),
  );
  // These have no part in training one network, so a change of them leaves it in a cache.
  const common = { ...bitext, links: links[0], settings: { ...settings, beam: 0, copies: 1 }, seed };
  return stages.stage('Training neural scorers', (SLICES + 1) * all.length, (stage) =>
    Promise.all(
      all.map(async (one) => {
        let before = await stage.run(trainSlice, { ...common, ...one, index: 0 });
        for (let index = 1; index < SLICES; index++)
          before = await stage.run(trainSlice, { ...common, ...one, index, before });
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
