import { Lexicon, type LexiconFields } from '../align/lexicon.ts';
import { range } from '../base/lists.ts';
import type { Sequences } from '../base/sequences.ts';
import { type Artifact, read, readEach, share } from '../jobs/artifact.ts';
import type { Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import { weighAlignments, type WeightedAlignment } from '../rules/aligned-corpus.ts';
import { buildRuleTable, type ScoredRules } from '../rules/build-table.ts';
import type { CountedRules } from '../rules/counted-rules.ts';
import { extractRules, type Part } from '../rules/extract.ts';
import { estimateNullWord } from '../rules/null-word.ts';
import { countTargets, pruneRules } from '../rules/prune.ts';
import type { RuleTableFields } from '../rules/rule-table.ts';
import { scoreRules } from '../rules/scores.ts';
import type { RuleSettings } from '../rules/settings.ts';
import { SMOOTHINGS } from '../rules/smoothing.ts';
import { sumTargetCounts, type TargetCounts, type TargetTotals } from '../rules/target-counts.ts';
import { wordKinds } from '../rules/word-kinds.ts';
import { Vocabulary, type VocabularyFields } from '../text/vocabulary.ts';
import type { AlignedBitext, Vocabularies } from './aligned-bitext.ts';
import type { Bitext } from './alignment-stages.ts';

/** A part's counter takes about 150 bytes a rule. */
const RULES_PER_PART = 1_000_000;
const RULES_PER_WORD = { phrase: 8, hierarchical: 24 };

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
  part: Part;
}

export const countRules = defineTask(import.meta.url, 'countRules', (args: CountArgs) => {
  const corpus = {
    source: read(args.source),
    target: read(args.target),
    alignments: args.alignments.map(read),
    sourceKinds: read(args.kinds[0]).kinds,
    targetKinds: read(args.kinds[1]).kinds,
  };
  const counter = extractRules(corpus, args.settings, args.part);
  return { rules: pruneRules(counter, args.settings), targets: countTargets(counter, args.settings) };
});

export const sumTargets = defineTask(import.meta.url, 'sumTargets', (parts: Artifact<TargetCounts>[]) =>
  numbered(sumTargetCounts(readEach(parts))),
);

interface ScoreArgs {
  rules: Artifact<CountedRules>;
  targets: Artifact<TargetTotals>;
  lexicon: Artifact<LexiconFields>;
  settings: RuleSettings;
}

export const scorePart = defineTask(import.meta.url, 'scorePart', (args: ScoreArgs) => {
  const targets = read(args.targets);
  const smooth = SMOOTHINGS[args.settings.smoothing](targets.countOfCounts);
  const context = { rules: read(args.rules), targets, smooth, lexicon: new Lexicon(read(args.lexicon)) };
  return { scores: { values: scoreRules(context, args.settings.scores) } };
});

interface JoinArgs {
  parts: { rules: Artifact<CountedRules>; scores: Artifact<{ values: Float32Array }> }[];
  scoreNames: string[];
}

export const joinParts = defineTask(import.meta.url, 'joinParts', ({ parts, scoreNames }: JoinArgs) => {
  function* scored(): Iterable<ScoredRules> {
    for (const part of parts) yield { rules: read(part.rules), scores: read(part.scores).values };
  }
  return { table: buildRuleTable(scored(), scoreNames) };
});

export async function buildRules(
  stages: Stages,
  { bitext, links, aligner }: AlignedBitext,
  words: Vocabularies,
  settings: RuleSettings,
): Promise<Artifact<RuleTableFields>> {
  const [source, target] = [share(bitext.source), share(bitext.target)];
  const expected = read(source).items.length * RULES_PER_WORD[settings.type] * Math.sqrt(links.length);
  const count = 2 * Math.ceil(expected / RULES_PER_PART / 2);
  return stages.stage('Extracting rules', 2 * count + 5, async (stage) => {
    const kinds = (await stage.map(classifyWords, [words.source, words.target])).map(({ kinds }) => kinds);
    const alignments = Object.values(await stage.run(weighLinks, { source, target, links })).map(share);
    const counted = await stage.map(
      countRules,
      range(count).map((index) => ({ source, target, kinds, alignments, settings, part: { index, count } })),
    );
    const totals = await stage.run(
      sumTargets,
      counted.map(({ targets }) => targets),
    );
    const lexicon = share(aligner);
    const scored = await stage.map(
      scorePart,
      counted.map(({ rules }, part) => ({ rules, targets: totals[part], lexicon, settings })),
    );
    const parts = counted.map(({ rules }, part) => ({ rules, scores: scored[part].scores }));
    return (await stage.run(joinParts, { parts, scoreNames: settings.scores })).table;
  });
}
