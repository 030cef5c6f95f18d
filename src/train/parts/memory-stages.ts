import { statSync } from 'node:fs';
import { sum } from '../../base/lists.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { buildMemory, Memory, type MemoryFields, type Pair } from '../../memory/memory.ts';
import { HABIT_SAMPLE, learnHabits } from '../../text/writing/habits.ts';
import type { Pairs } from '../data/dev-split.ts';
import { linesOf, storeLines, type TextShard } from '../data/text-stages.ts';

/** The longest typed array. */
const MOST_BYTES = 2 ** 32 - 1;
/** Composing accents can make a text this many times longer. */
const MOST_GROWTH = 3;

export const indexMemory = defineTask(
  import.meta.url,
  'indexMemory',
  (shards: Record<keyof Pair, TextShard[]>) => {
    let isWhole = false;
    function* pairs(): Iterable<Pair> {
      const targets = linesOf(shards.target)[Symbol.iterator]();
      for (const source of linesOf(shards.source)) yield { source, target: targets.next().value as string };
      isWhole = true;
    }
    const bytes = sum([...shards.source, ...shards.target].map(({ path }) => statSync(path).size));
    return { memory: buildMemory(pairs(), Math.min(MOST_BYTES, MOST_GROWTH * bytes)), report: { isWhole } };
  },
  { growth: 2 },
);

export async function storeMemory(
  stages: Stages,
  { source, target }: Pairs,
): Promise<Artifact<MemoryFields>> {
  const shards = { source: storeLines(stages, source), target: storeLines(stages, target) };
  const { memory, report } = await stages.run(indexMemory, shards);
  if (!read(report).isWhole)
    stages.note('The translation memory keeps the first 4 GB of the corpus. Rules are learnt from all of it');
  return memory;
}

export const indexMatches = defineTask(
  import.meta.url,
  'indexMatches',
  (memory: Artifact<MemoryFields>) => ({ matches: new Memory(read(memory)).indexSources() }),
  { growth: 6 },
);

export const findHabits = defineTask(
  import.meta.url,
  'findHabits',
  (memory: Artifact<MemoryFields>) => ({
    habits: learnHabits(new Memory(read(memory)).sample(HABIT_SAMPLE)),
  }),
  { growth: 1.2 },
);
