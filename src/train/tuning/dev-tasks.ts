/** Tasks that read and translate the dev set. */
import { IntList } from '../../base/lists.ts';
import { sequenceAt } from '../../base/sequences.ts';
import { CompactForestList } from '../../forest/compact-forest.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import { defineTask } from '../../jobs/task.ts';
import { concatGraphs } from '../../lattice/graph.ts';
import type { References, WordMetric } from '../../metrics/metric.ts';
import { createObjective, type ObjectiveSettings } from '../../metrics/objective.ts';
import { createReranker, partOf, searchModels } from '../../model/model.ts';
import type { RerankSettings } from '../../rerank/settings.ts';
import { Decoder, type DecoderSettings } from '../../search/decoder.ts';
import { TextModel, type TextModelFields } from '../../text/text-model.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { InputReader, type InputSettings, type Source } from '../../translate/input/reader.ts';
import { TargetIds } from '../../text/target-ids.ts';
import { PoolBuilder } from '../../tune/pool.ts';
import { type DevItem, devLattice, devReferences, type DevSet, packDevSet } from '../../tune/dev-set.ts';
import { overWrittenWords } from '../../tune/written-words.ts';
import type { DevSentence } from '../data/dev-split.ts';

/** Edges kept of each forest for MERT: enough to hold far more translations than any list. */
const FOREST_EDGES = 300;

/** The dev set, and what its translations are judged by. */
export interface Goal {
  dev: Artifact<DevSet>;
  metrics: ObjectiveSettings;
  target: Artifact<TextModelFields>;
}

export function metricOf({ dev, metrics, target }: Goal): Promise<WordMetric> {
  const fields = read(target);
  const words = new Vocabulary(fields);
  const spell = (id: number): string => (id < words.size ? words.word(id) : '');
  const { language, pretokenized } = fields.settings;
  const create = (references: References): Promise<WordMetric> =>
    createObjective(metrics, references, { language, spell });
  const references = devReferences(read(dev));
  return pretokenized ? create(references) : overWrittenWords(references, spell, create);
}

interface ReadArgs {
  files: ModelArtifacts;
  settings: InputSettings;
  text: Artifact<{ sentences: DevSentence<Source>[] }>;
  maxLength: number;
}

/** Leaves out sentences that are empty or too long, or have no reference. */
export const readDevSet = defineTask(import.meta.url, 'readDevSet', async (args: ReadArgs) => {
  const buffers = buffersOf(args.files);
  const reader = await InputReader.load(buffers, args.settings);
  const target = await TextModel.load(partOf(buffers, 'target'));
  const items = read(args.text).sentences.flatMap((sentence): DevItem[] => {
    const ids = new TargetIds(target.vocabulary);
    const references = sentence.references
      .map((reference) => target.read(reference).map(({ text }) => ids.of(text)))
      .filter((words) => words.length > 0);
    const { line, sentences } = reader.read(sentence.source);
    const { lattice } = reader.clause(concatGraphs(sentences.flatMap(({ pieces }) => pieces)), line, ids);
    const length = lattice.distance(0, lattice.finalNode);
    return length === 0 || length > args.maxLength || references.length === 0
      ? []
      : [{ lattice, references }];
  });
  return { dev: packDevSet(items) };
});

export interface DecodeArgs {
  files: ModelArtifacts;
  settings: DecoderSettings;
  weights: number[];
  goal: Goal;
  range: { start: number; end: number };
}

export const decodeDevSet = defineTask(
  import.meta.url,
  'decodeDevSet',
  async (args: DecodeArgs & { count: number; keepForests: boolean }) => {
    const dev = read(args.goal.dev);
    const decoder = new Decoder(searchModels(buffersOf(args.files)), args.settings, args.weights);
    const candidates = new PoolBuilder(args.weights.length, await metricOf(args.goal));
    const forests = new CompactForestList();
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
      if (args.keepForests)
        forests.add(decoder.search.forest, FOREST_EDGES, (edge) => decoder.valuesOfEdge(edge));
    }
    return { candidates: candidates.fields(), forests: forests.fields(values.length) };
  },
);

/** The second pass's whole lists, which no choice of its weights can change. */
export const listDevSet = defineTask(
  import.meta.url,
  'listDevSet',
  async (args: DecodeArgs & { rerank: RerankSettings }) => {
    const dev = read(args.goal.dev);
    const buffers = buffersOf(args.files);
    const reranker = createReranker(
      buffers,
      new Decoder(searchModels(buffers), args.settings, args.weights),
      args.rerank,
    );
    const candidates = new PoolBuilder(reranker.featureNames.length, await metricOf(args.goal));
    for (let sentence = args.range.start; sentence < args.range.end; sentence++) {
      const { length } = reranker.score(devLattice(dev, sentence));
      const words = reranker.list.words.view();
      for (let at = 0; at < length; at++)
        candidates.add(sentence, sequenceAt(words, at), reranker.valuesOf(at));
      candidates.endSentence();
    }
    return { candidates: candidates.fields() };
  },
);
