/** Tasks that take the dev set along the translator's own path. */
import { IntList, sum } from '../../base/lists.ts';
import { CompactForestList } from '../../forest/compact-forest.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import { buffersOf, type ModelArtifacts } from '../../jobs/model-artifacts.ts';
import { defineTask } from '../../jobs/task.ts';
import type { References, WordMetric } from '../../metrics/metric.ts';
import { createObjective, type ObjectiveSettings } from '../../metrics/objective.ts';
import { hasPart, partOf } from '../../model/parts.ts';
import type { Recipe } from '../../model/recipe.ts';
import type { Scored } from '../../rerank/reranker.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { wordOf } from '../../text/tokens/token.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { bestCombinations } from '../../translate/candidates/combine.ts';
import { Passes, type Weighting } from '../../translate/candidates/passes.ts';
import { Engine } from '../../translate/engine.ts';
import type { Source } from '../../translate/input/reader.ts';
import { searchedLines } from '../../translate/markup/plain.ts';
import { meaningOf } from '../../translate/meaning/model-meaning.ts';
import {
  type DevInputs,
  type DevItem,
  devLattices,
  type DevReferences,
  devReferences,
  packDevSet,
} from '../../tune/dev-set.ts';
import { PoolBuilder } from '../../tune/pool.ts';
import type { DevSentence } from '../data/dev-split.ts';

/** Edges kept of each forest for MERT: enough to hold far more translations than any list. */
const FOREST_EDGES = 300;

/** What the dev set's translations are judged by. */
export interface Goal {
  references: Artifact<DevReferences>;
  metrics: ObjectiveSettings;
  target: Artifact<TextModelFields>;
}

export function metricOf(
  goal: Goal,
  references: References = devReferences(read(goal.references)),
): Promise<WordMetric> {
  const fields = read(goal.target);
  const words = new Vocabulary(fields);
  const spell = (id: number): string => words.word(id);
  const { language, pretokenized } = fields.settings;
  return createObjective(goal.metrics, references, { language, spell }, { joinsClitics: !pretokenized });
}

export type DevText = Artifact<{ sentences: DevSentence<Source>[] }>;

/** Nothing, if it is empty or too long, or has no reference. */
export function prepareSentence(
  engine: Engine,
  sentence: DevSentence<Source>,
  maxLength: number,
): DevItem | undefined {
  const ids = engine.ids.fresh();
  const clauses = searchedLines(sentence.source).flatMap(({ source, ...ranges }) =>
    engine.clausesOf(engine.reader.read(source, ranges), ids),
  );
  const lattices = clauses.map(({ lattice }) => lattice);
  // The search knows an atom by its stand-in, so the references must too.
  const standIns = new Map(
    clauses.flatMap(({ lattice, written, tokens }) =>
      written.flatMap((word, arc) =>
        word === tokens[arc] ? [[word.spelling ?? word.text, lattice.arcs[arc].copy] as const] : [],
      ),
    ),
  );
  const idsOf = (reference: string): number[] =>
    searchedLines(reference)
      .flatMap(({ source, keep }) => engine.writer.target.read(source, keep))
      .map((token) => standIns.get(token.text) ?? ids.of(wordOf(token)));
  const references = sentence.references.map(idsOf).filter((words) => words.length > 0);
  const length = sum(lattices.map((lattice) => lattice.distance(0, lattice.finalNode)));
  return length === 0 || length > maxLength || references.length === 0 ? undefined : { lattices, references };
}

export const prepareDevSet = defineTask(
  import.meta.url,
  'prepareDevSet',
  async (args: { files: ModelArtifacts; recipe: Recipe; text: DevText; maxLength: number }) => {
    const engine = await Engine.load(args, buffersOf(args.files), { rerank: false, memory: false });
    return packDevSet(
      read(args.text).sentences.flatMap((one) => prepareSentence(engine, one, args.maxLength) ?? []),
    );
  },
);

export interface RankArgs extends Weighting {
  files: ModelArtifacts;
  inputs: Artifact<DevInputs>;
  goal: Goal;
  range: { start: number; end: number };
  count: number;
  keepForests?: boolean;
}

export function passesOf(args: Weighting & { files: ModelArtifacts }): Passes {
  const buffers = buffersOf(args.files);
  const meaning = hasPart(buffers, 'meaning') ? meaningOf(partOf(buffers, 'meaning'), buffers) : undefined;
  return new Passes(args, buffers, { rerank: true, meaning });
}

/** Adds the `count` best ways to join a candidate of each clause. */
export function poolSentence(pool: PoolBuilder, sentence: number, clauses: Scored[][], count: number): void {
  const words = new IntList();
  const values = new Float64Array(pool.featureCount);
  for (const combination of bestCombinations(clauses, count)) {
    words.length = 0;
    values.fill(0);
    for (const scored of combination) {
      for (const { id } of scored.candidate.words) words.push(id);
      for (let feature = 0; feature < values.length; feature++) values[feature] += scored.values[feature];
    }
    pool.add(sentence, words.view(), values);
  }
  pool.endSentence();
}

/** Each sentence's `count` best candidates, through all the passes of `recipe`. */
export const rankDevSet = defineTask(import.meta.url, 'rankDevSet', async (args: RankArgs) => {
  const inputs = read(args.inputs);
  const passes = passesOf(args);
  const { decoder } = passes;
  const pool = new PoolBuilder(passes.tunedFeatures, await metricOf(args.goal));
  const forests = new CompactForestList(passes.tunedFeatures);
  for (let sentence = args.range.start; sentence < args.range.end; sentence++) {
    const clauses = devLattices(inputs, sentence).map((lattice) => {
      const { best } = passes.rank(lattice, args.count);
      if (args.keepForests)
        forests.append(decoder.search.forest, FOREST_EDGES, (edge) => decoder.valuesOfEdge(edge));
      return best;
    });
    poolSentence(pool, sentence, clauses, args.count);
    if (args.keepForests) forests.endSentence();
  }
  return { candidates: pool.fields(), forests: forests.fields() };
});
