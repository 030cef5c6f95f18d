import { statSync } from 'node:fs';
import { sum } from '../../base/lists.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { type LabelFields, LabelList, labelsOf } from '../../memory/labels.ts';
import { buildMemory, Memory, type MemoryFields, MOST_BYTES, shrinkMemory } from '../../memory/memory.ts';
import type { Pair, StoredPair } from '../../memory/pairs.ts';
import { HABIT_SAMPLE, learnHabits } from '../../text/writing/habits.ts';
import type { Pairs } from '../data/dev-split.ts';
import { linesOf, storeLines, type TextShard } from '../data/text-stages.ts';

/** Composing accents can make a text this many times longer. */
const MOST_GROWTH = 3;

export const indexMemory = defineTask(
  import.meta.url,
  'indexMemory',
  (shards: Record<keyof Pair, TextShard[]> & { labels: Artifact<LabelFields> }) => {
    let isWhole = false;
    function* pairs(): Iterable<StoredPair> {
      const labels = labelsOf(read(shards.labels), Infinity)[Symbol.iterator]();
      const targets = linesOf(shards.target)[Symbol.iterator]();
      for (const source of linesOf(shards.source))
        yield { source, target: targets.next().value as string, ...(labels.next().value as object) };
      isWhole = true;
    }
    const bytes = sum([...shards.source, ...shards.target].map(({ path }) => statSync(path).size));
    const memory = shrinkMemory(buildMemory(pairs(), Math.min(MOST_BYTES, MOST_GROWTH * bytes)));
    return { memory, report: { isWhole } };
  },
  { growth: 3 },
);

export async function storeMemory(
  stages: Stages,
  { source, target, labels = new LabelList() }: Pairs,
): Promise<Artifact<MemoryFields>> {
  const shards = {
    source: storeLines(stages, source),
    target: storeLines(stages, target),
    labels: stages.put('labels', labels.fields()),
  };
  const { memory, report } = await stages.run(indexMemory, shards);
  if (!read(report).isWhole)
    stages.note('The translation memory keeps the first 4 GB of the corpus. Rules are learnt from all of it');
  return memory;
}

export const indexMatches = defineTask(
  import.meta.url,
  'indexMatches',
  (memory: Artifact<MemoryFields>) => ({ matches: new Memory(read(memory)).index }),
  { growth: 18 },
);

export const findHabits = defineTask(
  import.meta.url,
  'findHabits',
  (memory: Artifact<MemoryFields>) => ({
    habits: learnHabits(new Memory(read(memory)).sample(HABIT_SAMPLE)),
  }),
  { growth: 1.2 },
);
