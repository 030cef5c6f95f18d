import { Lexicon, type LexiconFields } from '../../align/lexicon.ts';
import { evenRanges, range, shardRanges, sum } from '../../base/lists.ts';
import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, open, read, readAcross, readRange, share } from '../../jobs/artifact.ts';
import type { Stage, Stages } from '../../jobs/stages.ts';
import { type Artifacts, defineTask } from '../../jobs/task.ts';
import { weighAlignments, type WeightedAlignment } from '../../rules/extraction/aligned-corpus.ts';
import { buildRuleTable, type ScoredRules } from '../../rules/scoring/build-table.ts';
import type { Census, CountedRules } from '../../rules/scoring/counted-rules.ts';
import { extractRules, mergeRecords, rulesPerWord } from '../../rules/extraction/extract.ts';
import type { Parts } from '../../rules/extraction/rule-counter.ts';
import { estimateNullWord } from '../../rules/null-word.ts';
import { packRuleTable } from '../../rules/pack-table.ts';
import { worthyRules } from '../../rules/scoring/worth.ts';
import { pruneRules } from '../../rules/scoring/prune.ts';
import type { RuleTableFields } from '../../rules/rule-table.ts';
import { scoreRules } from '../../rules/scoring/scores.ts';
import type { RuleSettings } from '../../rules/settings.ts';
import { SMOOTHINGS } from '../../rules/scoring/smoothing.ts';
import { addCensuses, answerTargets, countTargets, targetTotals } from '../../rules/scoring/target-counts.ts';
import { wordKinds } from '../../rules/word-kinds.ts';
import { Vocabulary, type VocabularyFields } from '../../text/vocabulary.ts';
import type { AlignedBitext, Vocabularies } from '../align/aligned-bitext.ts';
import type { Bitext } from '../align/alignment-stages.ts';

/** A counter takes about 200 bytes a rule, with what it writes. */
const RULES_PER_SHARD = 600_000;
/** Each part reads a slice of each shard. Past this many they grow instead, so that reads stay few. */
const MOST_SHARDS = 2000;
/**
 * The records of so many parts take about 3 GB of disk. More parts are merged in waves, each of which goes through
 * the corpus again for its own rules, and deletes their records.
 */
const PARTS_PER_WAVE = 90;
const MOST_WAVES = 4;

const wavesOf = (count: number): Parts[] =>
  shardRanges(count, Math.max(PARTS_PER_WAVE, Math.ceil(count / MOST_WAVES))).map((wave) => ({
    count,
    ...wave,
  }));

/** Outputs named 0, 1, 2... */
function numbered<T>(items: T[]): Record<number, T> {
  return Object.fromEntries(items.entries());
}

export const weighLinks = defineTask(
  import.meta.url,
  'weighLinks',
  (args: Bitext & { links: Artifact<Sequences>[] }) =>
    numbered(weighAlignments(read(args.source), read(args.target), args.links.map(read))),
);

type Kinds = Artifact<{ kinds: Uint8Array }>;

export const classifyWords = defineTask(
  import.meta.url,
  'classifyWords',
  (words: Artifact<VocabularyFields>) => ({
    kinds: { kinds: wordKinds(new Vocabulary(read(words))) },
  }),
);

export const learnNullWord = defineTask(
  import.meta.url,
  'learnNullWord',
  ({
    source,
    target,
    links,
    words,
  }: Bitext & { links: Artifact<Sequences>; words: Artifact<VocabularyFields> }) => ({
    model: estimateNullWord(read(source), read(target), read(links), wordKinds(new Vocabulary(read(words)))),
  }),
);

interface CountArgs extends Bitext {
  kinds: Kinds[];
  alignments: Artifact<WeightedAlignment>[];
  settings: RuleSettings;
  range: { start: number; end: number };
  parts: Parts;
}

const SLICES = { growth: 0 };

export const countRules = defineTask(
  import.meta.url,
  'countRules',
  (args: CountArgs) => {
    const [source, target] = [readRange(args.source, args.range), readRange(args.target, args.range)];
    const alignments = args.alignments.map((alignment) => ({
      ...readRange(alignment, args.range),
      sourceWeights: open(alignment).slice(
        'sourceWeights',
        source.offset,
        source.offset + source.items.length,
      ),
      targetWeights: open(alignment).slice(
        'targetWeights',
        target.offset,
        target.offset + target.items.length,
      ),
    }));
    const [sourceKinds, targetKinds] = args.kinds.map((file) => read(file).kinds);
    const corpus = { source, target, alignments, sourceKinds, targetKinds };
    return { records: extractRules(corpus, args.settings, args.parts) };
  },
  SLICES,
);

/** Takes sequence `index` of every input. */
interface ShuffleArgs {
  inputs: Artifact<Sequences>[];
  index: number;
  settings: RuleSettings;
}

export const mergeRules = defineTask(
  import.meta.url,
  'mergeRules',
  ({ inputs, index, settings }: ShuffleArgs) => {
    // There are as many parts as shards.
    const counter = mergeRecords(readAcross(inputs, index), settings);
    const { questions, targetIds, census } = countTargets(counter, settings, inputs.length);
    return { rules: pruneRules(counter, targetIds, settings, inputs.length), questions, census };
  },
  SLICES,
);

export const sumTargets = defineTask(
  import.meta.url,
  'sumTargets',
  ({ inputs, index, settings }: ShuffleArgs) => ({
    answers: answerTargets(readAcross(inputs, index), settings),
  }),
  SLICES,
);

export const sumCensuses = defineTask(import.meta.url, 'sumCensuses', (parts: Artifact<Census>[]) => ({
  census: addCensuses(parts.map(read)),
}));

interface ScoreArgs extends ShuffleArgs {
  rules: Artifact<CountedRules>;
  census: Artifact<Census>;
  lexicon: Artifact<LexiconFields>;
}

export const scorePart = defineTask(
  import.meta.url,
  'scorePart',
  ({ inputs, index, settings, ...args }: ScoreArgs) => {
    const targets = targetTotals(readAcross(inputs, index), read(args.census), settings);
    const smooth = SMOOTHINGS[settings.smoothing](targets.countOfCounts);
    const context = { rules: read(args.rules), targets, smooth, lexicon: new Lexicon(read(args.lexicon)) };
    return { scores: { values: scoreRules(context, settings.scores) } };
  },
  SLICES,
);

interface JoinArgs {
  parts: { rules: Artifact<CountedRules>; scores: Artifact<{ values: Float32Array }> }[];
  settings: RuleSettings;
}

export const joinParts = defineTask(
  import.meta.url,
  'joinParts',
  ({ parts, settings }: JoinArgs) => {
    function* scored(): Iterable<ScoredRules> {
      for (const part of parts) yield { rules: read(part.rules), scores: read(part.scores).values };
    }
    const files = parts.map(({ rules }) => open(rules));
    const total = (name: keyof CountedRules): number => sum(files.map((file) => file.length(name)));
    const size = {
      rules: total('counts'),
      sourceSymbols: total('sourceSymbols'),
      targetSymbols: total('targetSymbols'),
    };
    const table = buildRuleTable(scored(), size, settings.scores);
    return { table: packRuleTable(table, worthyRules(table, settings.cut), settings.bits) };
  },
  { growth: 1.2 },
);

/** Counts shards of the corpus, and then regroups their rules on disk, first by source side and then by target. */
async function scoreParts(
  stage: Stage,
  { bitext, links, aligner }: AlignedBitext,
  words: Vocabularies,
  settings: RuleSettings,
  ranges: CountArgs['range'][],
): Promise<JoinArgs> {
  const kinds = (await stage.map(classifyWords, [words.source, words.target])).map(({ kinds }) => kinds);
  const alignments = Object.values(await stage.run(weighLinks, { ...bitext, links }));
  const shuffle = (inputs: Artifact<Sequences>[]): ShuffleArgs[] =>
    range(inputs.length).map((index) => ({ inputs, index, settings }));
  const corpus = { ...bitext, kinds, alignments, settings };
  const merged: Artifacts<Awaited<ReturnType<typeof mergeRules.run>>>[] = [];
  for (const parts of wavesOf(ranges.length)) {
    const places = range(parts.end - parts.start);
    const keys = places.map((index) => ({ ...corpus, ranges, parts, index }));
    const wave = await stage.gatherAll(mergeRules, keys, async (scratch) => {
      const counted = await scratch.map(
        countRules,
        ranges.map((range) => ({ ...corpus, range, parts })),
      );
      return shuffle(counted.map(({ records }) => records)).slice(0, places.length);
    });
    merged.push(...wave);
  }
  const [{ census }, summed] = await Promise.all([
    stage.run(
      sumCensuses,
      merged.map(({ census }) => census),
    ),
    stage.map(sumTargets, shuffle(merged.map(({ questions }) => questions))),
  ]);
  const lexicon = share(aligner);
  const scored = await stage.map(
    scorePart,
    shuffle(summed.map(({ answers }) => answers)).map((args) => ({
      ...args,
      rules: merged[args.index].rules,
      census,
      lexicon,
    })),
  );
  const parts = merged.map(({ rules }, part) => ({ rules, scores: scored[part].scores }));
  return { parts, settings };
}

export async function buildRules(
  stages: Stages,
  aligned: AlignedBitext,
  words: Vocabularies,
  settings: RuleSettings,
): Promise<Artifact<RuleTableFields>> {
  const source = open(aligned.bitext.source);
  const expected = source.length('items') * rulesPerWord(settings, aligned.links.length);
  const shards = Math.min(MOST_SHARDS, 2 * Math.ceil(expected / RULES_PER_SHARD / 2));
  const ranges = evenRanges(source.slice('starts', 0, source.length('starts')), shards);
  return stages.stage('Extracting rules', (3 + wavesOf(shards).length) * shards + 5, async (stage) => {
    const inputs = { ...aligned, words, settings };
    return (
      await stage.gather(joinParts, inputs, (scratch) =>
        scoreParts(scratch, aligned, words, settings, ranges),
      )
    ).table;
  });
}
