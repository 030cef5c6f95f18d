/** The parts of a model that its judges need. */
import { cutLexicon } from '../../align/cut-lexicon.ts';
import type { LexiconFields } from '../../align/lexicon.ts';
import { alignerSchema } from '../../align/settings.ts';
import type { LineList } from '../../base/lines.ts';
import { range } from '../../base/lists.ts';
import { selectSequences, type Sequences } from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { addPart, artifactsOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { nameFiles, type PartFields } from '../../model/parts.ts';
import { type JudgeName, JUDGES, type StagedPart } from '../../rerank/judges/index.ts';
import type { LearningJudgeType } from '../../rerank/judges/judge.ts';
import { type JudgeModelFields, learnClassModel } from '../../rerank/judges/language-models.ts';
import { learnQuestions } from '../../rerank/judges/questions.ts';
import type { RerankSettings } from '../../rerank/settings.ts';
import { sourceEnding } from '../../text/tokens/endings.ts';
import type { AlignedBitext, Vocabularies } from '../align/aligned-bitext.ts';
import { type Bitext, trainAligner } from '../align/alignment-stages.ts';
import { keepLexicon, trainIbm3 } from '../align/ibm3-stages.ts';
import { linkCompetitively } from '../align/linking-stages.ts';
import { estimateModel } from './lm-stages.ts';
import { renumberNetwork, trainNetworks } from './neural-stages.ts';

export const learnJudgePart = defineTask(
  import.meta.url,
  'learnJudgePart',
  ({ judge, source, target, links }: Bitext & { judge: JudgeName; links: Artifact<Sequences> }) => {
    const type = JUDGES[judge] as LearningJudgeType<string, object>;
    return { part: type.learn({ source: read(source), target: read(target), links: read(links) }) };
  },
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

export const estimateClassModel = defineTask(
  import.meta.url,
  'estimateClassModel',
  ({ text, classCount }: { text: Artifact<Sequences>; classCount: number }) => ({
    model: learnClassModel(read(text), classCount),
  }),
  { growth: 28 },
);

export const trimLexicon = defineTask(
  import.meta.url,
  'trimLexicon',
  ({ model, least }: { model: Artifact<LexiconFields>; least: number }) => ({
    lexicon: cutLexicon(read(model), least),
  }),
);

/** A model of the words for each order, and then one of classes for each count. */
async function estimateModels(
  stages: Stages,
  text: Artifact<Sequences>,
  orders: number[],
  classCounts: number[],
): Promise<Artifact<JudgeModelFields>[]> {
  const results = await Promise.all([
    ...orders.map((order) => stages.run(estimateModel, { text, order })),
    ...classCounts.map((classCount) => stages.run(estimateClassModel, { text, classCount })),
  ]);
  return results.map(({ model }) => model);
}

export interface JudgeData extends AlignedBitext {
  /** The corpus before cleaning, and its target side as it was written. */
  whole: Bitext;
  targetLines: LineList;
  /** That side, and each monolingual text. */
  targetTexts: Artifact<Sequences>[];
  words: Vocabularies;
  earlier: { files: ModelArtifacts; words: Vocabularies } | undefined;
  settings: RerankSettings;
  seed: number;
}

type Builders = {
  [Name in StagedPart]: (stages: Stages, data: JudgeData) => Promise<Artifact<PartFields[Name]>[]>;
};

const BUILDERS: Builders = {
  async ibm1(stages, { bitext, settings: { ibm1Least: least } }) {
    // Agreement would sharpen the table, and this feature is worth having for its breadth.
    const settings = alignerSchema.parse({ agreement: false, hmmIterations: 0 });
    const { model } = await trainAligner(stages, 'Training IBM Model 1', bitext, settings, []);
    if (least > 0) return [(await stages.run(trimLexicon, { model, least })).lexicon];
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
  network(stages, { earlier, words, targetTexts, settings, seed, ...aligned }) {
    if (!earlier) return trainNetworks(stages, aligned, targetTexts, settings.neural, seed);
    return Promise.all(
      artifactsOf(earlier.files, 'network').map(async (network) => {
        return (await stages.run(renumberNetwork, { network, from: earlier.words, to: words })).network;
      }),
    );
  },
  'rerank-lm': (stages, { whole, settings }) => estimateModels(stages, whole.target, settings.lmOrders, []),
  'class-lm': (stages, { whole, settings }) => estimateModels(stages, whole.target, [], settings.classCounts),
  // With a model of single words beside the others, tuning can weigh a word's context apart from its frequency.
  'source-lm': (stages, { bitext }) => estimateModels(stages, bitext.source, [1, 3], [64]),
};

export async function trainJudgeParts(stages: Stages, data: JudgeData): Promise<ModelArtifacts> {
  const files: ModelArtifacts = {};
  for (const judge of data.settings.features) {
    const type = JUDGES[judge];
    if ('learn' in type) {
      const { part } = await stages.run(learnJudgePart, { judge, ...data.bitext, links: data.links[0] });
      Object.assign(files, nameFiles(type.part, [part]));
    } else if ('part' in type) {
      addPart(files, type.part, ...(await BUILDERS[type.part](stages, data)));
    }
  }
  return files;
}
