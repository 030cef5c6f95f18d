/** Small corpora drawn from a task's training pairs. */
import { writeFileSync } from 'node:fs';
import { range } from '#internal/base/lists';
import { Random } from '#internal/base/random';
import type { Pairs } from '#internal/train/data/dev-split';
import { readTrainingData } from '#internal/train/data/training-data';
import { Translator } from 'tsuji';
import { score } from 'tsuji/metrics';
import { stemOf, type Task, tokenizerOf } from './tasks.ts';

export async function trainingPairs(data: string, task: Task): Promise<Pairs> {
  return (await readTrainingData({ ...task, corpus: stemOf(data, task, 'train'), out: data })).pairs;
}

export function writeSample(
  stem: string,
  { from, to }: Task,
  pairs: Pairs,
  size: number,
  seed: number,
): void {
  const chosen = new Set(new Random(seed).shuffle(range(pairs.source.length)).slice(0, size));
  for (const [language, lines] of [
    [from, pairs.source],
    [to, pairs.target],
  ] as const)
    writeFileSync(`${stem}.${language}`, `${[...lines.filter((_, line) => chosen.has(line))].join('\n')}\n`);
}

/** With the memory off. */
export async function bleuOf(
  model: string,
  task: Task,
  sources: string[],
  references: string[],
): Promise<number> {
  const translator = await Translator.load(model, { memory: false });
  const output = sources.map((line) => translator.translate(line));
  return (await score(output, [references], { metrics: ['bleu'], tokenize: tokenizerOf(task) }))[0].score;
}
