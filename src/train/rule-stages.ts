import { range } from '../base/lists.ts';
import type { Sequences } from '../base/sequences.ts';
import { type Artifact, read, readEach, share } from '../jobs/artifact.ts';
import type { Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import { weighAlignments, type WeightedAlignment } from '../rules/aligned-corpus.ts';
import { buildRuleTable, type ScoredRules } from '../rules/build-table.ts';
import { type CountedRules, countTargets, pruneRules } from '../rules/counted-rules.ts';
import { extractRules, type Part } from '../rules/extract.ts';
import type { RuleTableFields } from '../rules/rule-table.ts';
import { scoreRules } from '../rules/scores.ts';
import type { RuleSettings } from '../rules/settings.ts';
import { SMOOTHINGS } from '../rules/smoothing.ts';
import { sumTargetCounts, type TargetCounts, type TargetTotals } from '../rules/target-counts.ts';
import type { Bitext } from './alignment-stages.ts';

/** A part's counter takes about 150 bytes a rule. */
const RULES_PER_PART = 1_000_000;
const RULES_PER_WORD = { phrase: 8 };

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

interface CountArgs extends Bitext {
  alignments: Artifact<WeightedAlignment>[];
  settings: RuleSettings;
  part: Part;
}

export const countRules = defineTask(import.meta.url, 'countRules', (args: CountArgs) => {
  const corpus = {
    source: read(args.source),
    target: read(args.target),
    alignments: args.alignments.map(read),
  };
  const counter = extractRules(corpus, args.settings, args.part);
  return { rules: pruneRules(counter, args.settings), targets: countTargets(counter) };
});

export const sumTargets = defineTask(import.meta.url, 'sumTargets', (parts: Artifact<TargetCounts>[]) =>
  numbered(sumTargetCounts(readEach(parts))),
);

interface ScoreArgs {
  rules: Artifact<CountedRules>;
  targets: Artifact<TargetTotals>;
  settings: RuleSettings;
}

export const scorePart = defineTask(import.meta.url, 'scorePart', (args: ScoreArgs) => {
  const targets = read(args.targets);
  const smooth = SMOOTHINGS[args.settings.smoothing](targets.countOfCounts);
  return {
    scores: { values: scoreRules({ rules: read(args.rules), targets, smooth }, args.settings.scores) },
  };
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
  bitext: Bitext,
  links: Artifact<Sequences>[],
  settings: RuleSettings,
): Promise<Artifact<RuleTableFields>> {
  const [source, target] = [share(bitext.source), share(bitext.target)];
  const expected = read(source).items.length * RULES_PER_WORD[settings.type] * Math.sqrt(links.length);
  const count = 2 * Math.ceil(expected / RULES_PER_PART / 2);
  return stages.stage('Extracting rules', 2 * count + 3, async (stage) => {
    const alignments = Object.values(await stage.run(weighLinks, { source, target, links })).map(share);
    const counted = await stage.map(
      countRules,
      range(count).map((index) => ({ source, target, alignments, settings, part: { index, count } })),
    );
    const totals = await stage.run(
      sumTargets,
      counted.map(({ targets }) => targets),
    );
    const scored = await stage.map(
      scorePart,
      counted.map(({ rules }, part) => ({ rules, targets: totals[part], settings })),
    );
    const parts = counted.map(({ rules }, part) => ({ rules, scores: scored[part].scores }));
    return (await stage.run(joinParts, { parts, scoreNames: settings.scores })).table;
  });
}
