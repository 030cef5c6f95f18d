import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { NetworkFields } from '../../neural/lstm-weights.ts';
import type { NeuralSettings } from '../../neural/settings.ts';
import { initialNetwork, type Moments, trainNetwork } from '../../neural/training.ts';
import { RARE } from '../../neural/word-ranks.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import type { AlignedBitext, Vocabularies } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';

/** An interruption loses at most one slice. */
const SLICES = 6;

interface SliceArgs extends Bitext {
  links: Artifact<Sequences>;
  settings: NeuralSettings;
  rightToLeft: boolean;
  seed: number;
  index: number;
  before?: { network: Artifact<NetworkFields>; adam: Artifact<Moments> };
}

export const trainSlice = defineTask(import.meta.url, 'trainSlice', (args: SliceArgs) => {
  const { settings, before, index, seed } = args;
  const corpus = { source: read(args.source), target: read(args.target), links: read(args.links) };
  const state = before
    ? { ...read(before.network), ...read(before.adam) }
    : initialNetwork(corpus, settings.size, args.rightToLeft, seed);
  return trainNetwork(state, corpus, settings, { index, count: SLICES, seed });
});

/** Each network trains on one thread, so the result does not depend on how many there are. */
export function trainNetworks(
  stages: Stages,
  { bitext, links }: AlignedBitext,
  settings: NeuralSettings,
  seed: number,
): Promise<Artifact<NetworkFields>[]> {
  return stages.stage('Training neural scorers', SLICES * settings.directions.length, (stage) =>
    Promise.all(
      settings.directions.map(async (direction) => {
        const args = {
          ...bitext,
          links: links[0],
          settings,
          seed,
          rightToLeft: direction === 'right-to-left',
        };
        let before = await stage.run(trainSlice, { ...args, index: 0 });
        for (let index = 1; index < SLICES; index++)
          before = await stage.run(trainSlice, { ...args, index, before });
        return before.network;
      }),
    ),
  );
}

/** The same network, for a model whose words have other ids. */
export const renumberNetwork = defineTask(
  import.meta.url,
  'renumberNetwork',
  (args: { network: Artifact<NetworkFields>; from: Vocabularies; to: Vocabularies }) => {
    const network = read(args.network);
    const renumber = (ranks: Int32Array, side: keyof Vocabularies): Int32Array => {
      const [from, to] = [new Vocabulary(read(args.from[side])), new Vocabulary(read(args.to[side]))];
      return new Int32Array(to.size).map((_, word) => ranks[from.id(to.word(word))] ?? RARE);
    };
    const sourceRanks = renumber(network.sourceRanks, 'source');
    return { network: { ...network, sourceRanks, targetRanks: renumber(network.targetRanks, 'target') } };
  },
);
