/** Trains and scores a recipe on each task, and prints a Markdown table beside Moses's figures. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '#internal/base/lists';
import type { Manifest } from 'tsuji';
import { compare, type MetricName, score } from 'tsuji/metrics';
import { measure, run } from './measure.ts';
import { benchCommand, type Folders, lines, openFolders, printRow } from './setup.ts';
import { stemOf, type Task, taskNamed, TASKS, tokenizerOf, trainingArguments } from './tasks.ts';

interface Options extends Folders {
  recipe: string;
  tasks: string;
  seed: string;
  metrics: string;
  plain?: boolean;
  passes?: boolean;
  news?: boolean;
  cache?: string;
}

const program = benchCommand('npm run bench --')
  .option('--recipe <name or file>', 'the system to build', 'baseline')
  .option(
    '--tasks <names>',
    'comma-separated',
    TASKS.filter((task) => !task.folder)
      .map(({ name }) => name)
      .join(),
  )
  .option('--seed <n>', 'seed for training', '1')
  .option('--metrics <names>', 'comma-separated', 'bleu,chrf')
  .option('--plain', 'score without case or punctuation')
  .option('--passes', 'also score the first pass alone')
  .option('--news', 'also give BLEU out of domain')
  .option('--cache <folder>', 'keep finished stages here; training times hold only if it starts empty')
  .parse();
const options = program.opts<Options>();
const metrics = options.metrics.split(',') as MetricName[];
const { data, work } = openFolders(program);

async function newsBleu(model: string, { from, to, pretokenized }: Task): Promise<string> {
  if (pretokenized || ![from, to].every((side) => existsSync(join(data, `news/test.${side}`)))) return '';
  const output = run(['translate', model, join(data, `news/test.${from}`)])
    .split('\n')
    .slice(0, -1);
  const references = lines(join(data, `news/test.${to}`));
  const [bleu] = await score(output, [references], {
    metrics: ['bleu'],
    tokenize: to === 'ja' ? 'char' : '13a',
  });
  return bleu.score.toFixed(2);
}

async function runTask(task: Task): Promise<void> {
  const { name, from, to, mosesSeconds } = task;
  const stem = (set: string): string => stemOf(data, task, set);
  const model = join(work, name);
  console.error(`== ${name}`);
  const training = measure([
    ...trainingArguments(data, task, model),
    ...['--recipe', options.recipe, '--seed', options.seed],
    ...(options.cache ? ['--cache', options.cache] : []),
  ]);
  const manifest = JSON.parse(readFileSync(join(model, 'manifest.json'), 'utf8')) as Manifest;
  // The default recipe has to beat whichever of Moses's systems is better.
  const wantsHiero = manifest.recipe.search.type === 'chart' || options.recipe === 'default';
  const peer = wantsHiero && mosesSeconds?.hiero ? 'hiero' : 'phrase';
  const mosesOutput = join(options.shared, 'baselines/outputs', `${name}.${peer}.txt`);
  const hasPeer = existsSync(mosesOutput);

  for (const pass of options.passes ? [['--no-rerank'], []] : [[]]) {
    const output = `${model}${pass.join()}.txt`;
    const flags = ['--out', output, '--threads', '1', '--no-memory', ...pass];
    const translating = measure(['translate', model, stem(`test.${from}`), ...flags]);
    const [moses, ours] = await compare(
      [lines(hasPeer ? mosesOutput : output), lines(output)],
      [lines(stem(`test.${to}`))],
      {
        metrics,
        tokenize: tokenizerOf(task),
        lowercase: options.plain,
        punctuation: !options.plain,
      },
    );
    printRow([
      `${name}${peer === 'hiero' ? ' (hierarchical)' : ''}${pass.length > 0 ? ', first pass' : ''}`,
      ...ours.flatMap(({ score: own, p }, at) => [
        own.toFixed(2),
        ...(hasPeer ? [moses[at].score.toFixed(2), p?.toFixed(3) ?? ''] : ['', '']),
      ]),
      Math.round(training.seconds),
      mosesSeconds?.[peer] ?? '',
      Math.round(training.peakMegabytes),
      (lines(output).length / translating.seconds).toFixed(0),
      Math.round(translating.peakMegabytes),
      Math.round(sum(Object.values(manifest.files).map(({ bytes }) => bytes)) / 1e6),
      ...(options.news ? [pass.length > 0 ? '' : await newsBleu(model, task)] : []),
    ]);
  }
}

const tasks = options.tasks.split(',').map(taskNamed);
const scoreHeadings = metrics.flatMap((metric) => [metric, 'Moses', 'p']);
printRow(
  [
    'Task',
    ...scoreHeadings,
    'Training s',
    'Moses',
    'Peak MB',
    'Sentences/s',
    'Peak MB',
    'Model MB',
    ...(options.news ? ['News BLEU'] : []),
  ],
  true,
);
for (const task of tasks) await runTask(task);
