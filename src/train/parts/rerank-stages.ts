/** The models behind the second pass's features. */
import { alignerSchema } from '../../align/settings.ts';
import type { LineList } from '../../base/lines.ts';
import { range } from '../../base/lists.ts';
import { selectSequences, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { NetworkFields } from '../../neural/lstm-weights.ts';
import type { RerankFeatureType, RerankPart } from '../../rerank/judges/feature.ts';
import { RERANK_FEATURES } from '../../rerank/judges/index.ts';
import { learnQuestions } from '../../rerank/judges/questions.ts';
import { BLOCK_RULES, learnOrderRules, type RuleShape, WORD_RULES } from '../../rerank/order/order-rules.ts';
import type { RerankSettings } from '../../rerank/settings.ts';
import { sourceEnding } from '../../restore/endings.ts';
import { nthName } from '../../search/features/feature.ts';
import type { AlignedBitext, Vocabularies } from '../align/aligned-bitext.ts';
import { type Bitext, trainAligner } from '../align/alignment-stages.ts';
import { keepLexicon, trainIbm3 } from '../align/ibm3-stages.ts';
import { linkCompetitively } from '../align/linking-stages.ts';
import { estimateModel } from './lm-stages.ts';
import { renumberNetwork, trainNetworks } from './neural-stages.ts';

export const findOrderRules = defineTask(
  import.meta.url,
  'findOrderRules',
  (args: { source: Artifact<Sequences>; links: Artifact<Sequences>; shape: RuleShape }) => ({
    rules: learnOrderRules(read(args.source), read(args.links), args.shape),
  }),
);

export const findQuestionWords = defineTask(
  import.meta.url,
  'findQuestionWords',
  (args: Bitext & { flags: Artifact<{ isQuestion: Uint8Array }> }) => {
    const { isQuestion } = read(args.flags);
    // A dictionary's entries follow the corpus's.
    const source = selectSequences(read(args.source), range(isQuestion.length));
    return { words: learnQuestions(source, read(args.target), isQuestion) };
  },
);

export interface RerankData extends AlignedBitext {
  /** The corpus before cleaning, and its target side as it was written. */
  whole: Bitext;
  targetLines: LineList;
  words: Vocabularies;
  earlier: { files: Record<string, Artifact>; words: Vocabularies } | undefined;
  settings: RerankSettings;
  seed: number;
}

type Builder = (stages: Stages, data: RerankData) => Promise<Artifact[]>;

function orderRules(shape: RuleShape): Builder {
  return async (stages, { bitext, links }) => [
    (await stages.run(findOrderRules, { source: bitext.source, links: links[0], shape })).rules,
  ];
}

const BUILDERS: Record<RerankPart, Builder> = {
  async ibm1(stages, { bitext }) {
    // Agreement would sharpen the table, and this feature is worth having for its breadth.
    const settings = alignerSchema.parse({ agreement: false, hmmIterations: 0 });
    const { model } = await trainAligner(stages, 'Training IBM Model 1', bitext, settings, []);
    return [(await stages.run(keepLexicon, model)).lexicon];
  },
  ibm3: async (stages, { bitext, aligner, settings }) => [
    await trainIbm3(stages, bitext, aligner, settings.ibm3Iterations),
  ],
  association: async (stages, { bitext }) => [(await linkCompetitively(stages, bitext)).association],
  async questions(stages, { whole, targetLines }) {
    const isQuestion = new Uint8Array(targetLines.length).map((_, line) =>
      Number(sourceEnding(targetLines.at(line) ?? '') === 'question'),
    );
    const flags = stages.put('questions', { isQuestion });
    return [(await stages.run(findQuestionWords, { ...whole, flags })).words];
  },
  network(stages, { earlier, words, settings, seed, ...aligned }) {
    if (!earlier) return trainNetworks(stages, aligned, settings.neural, seed);
    return Promise.all(
      settings.neural.directions.map(async (_, nth) => {
        const network = earlier.files[nthName('network', nth)] as Artifact<NetworkFields>;
        return (await stages.run(renumberNetwork, { network, from: earlier.words, to: words })).network;
      }),
    );
  },
  'word-order': orderRules(WORD_RULES),
  'block-order': orderRules(BLOCK_RULES),
  'rerank-lm': (stages, { whole, settings }) =>
    Promise.all(
      settings.lmOrders.map(
        async (order) => (await stages.run(estimateModel, { text: whole.target, order })).model,
      ),
    ),
};

/** The files that the chosen features need, by role. */
export async function trainRerankParts(stages: Stages, data: RerankData): Promise<Record<string, Artifact>> {
  const files: Record<string, Artifact> = {};
  for (const name of data.settings.features) {
    const { part }: RerankFeatureType = RERANK_FEATURES[name];
    if (part) (await BUILDERS[part](stages, data)).forEach((file, nth) => (files[nthName(part, nth)] = file));
  }
  return files;
}
