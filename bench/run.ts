/** Trains and scores a recipe on each task, and prints a Markdown table beside Moses's figures. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from 'tsuji';
import { compare, type MetricName } from 'tsuji/metrics';
import { measure } from './measure.ts';
import { benchCommand, type Folders, lines, openFolders, printRow } from './setup.ts';
import { type Task, TASKS } from './tasks.ts';

interface Options extends Folders {
  recipe: string;
  tasks: string;
  seed: string;
  metrics: string;
  plain?: boolean;
  passes?: boolean;
  cache?: string;
}

const program = benchCommand('npm run bench --')
  .option('--recipe <name or file>', 'the system to build', 'baseline')
  .option(
    '--tasks <names>',
    'comma-separated',
    TASKS.filter((task) => task.mosesSeconds)
      .map(({ name }) => name)
      .join(),
  )
  .option('--seed <n>', 'seed for training', '1')
  .option('--metrics <names>', 'comma-separated', 'bleu,chrf')
  .option('--plain', 'score without case or punctuation')
  .option('--passes', 'also score the first pass alone')
  .option('--cache <folder>', 'keep finished stages here; training times hold only if it starts empty')
  .parse();
const options = program.opts<Options>();
const metrics = options.metrics.split(',') as MetricName[];
const { data, work } = openFolders(program);

async function runTask({ name, folder = name, from, to, pretokenized, mosesSeconds }: Task): Promise<void> {
  const stem = (set: string): string => join(data, folder, set);
  const model = join(work, name);
  console.error(`== ${name}`);
  const training = measure([
    ...['train', stem('train'), '--dev', stem('dev'), '--from', from, '--to', to, '--out', model],
    ...['--recipe', options.recipe, '--seed', options.seed, '--threads', '2'],
    ...(pretokenized ? ['--pretokenized'] : []),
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
        tokenize: pretokenized ? 'none' : to === 'ja' ? 'char' : '13a',
        lowercase: options.plain,
        punctuation: !options.plain,
      },
    );
    printRow([
      `${name}${peer === 'hiero' ? ' (hierarchical)' : ''}${pass.length > 0 ? ', first pass' : ''}`,
      ...ours.flatMap(({ score, p }, at) => [
        score.toFixed(2),
        ...(hasPeer ? [moses[at].score.toFixed(2), p?.toFixed(3) ?? ''] : ['', '']),
      ]),
      Math.round(training.seconds),
      mosesSeconds?.[peer] ?? '',
      Math.round(training.peakMegabytes),
      (lines(output).length / translating.seconds).toFixed(0),
      Math.round(translating.peakMegabytes),
    ]);
  }
}

const tasks = options.tasks
  .split(',')
  .map((wanted) => TASKS.find(({ name }) => name === wanted) ?? program.error(`there is no task ${wanted}`));
const scoreHeadings = metrics.flatMap((metric) => [metric, 'Moses', 'p']);
printRow(['Task', ...scoreHeadings, 'Training s', 'Moses', 'Peak MB', 'Sentences/s', 'Peak MB'], true);
for (const task of tasks) await runTask(task);
