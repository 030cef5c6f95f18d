/** Trains and scores a recipe on each task, and prints a Markdown table beside Moses's figures. */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { compare } from 'tsuji/metrics';
import { measure } from './measure.ts';
import { type Task, TASKS } from './tasks.ts';

interface Options {
  recipe: string;
  tasks?: string;
  shared: string;
  seed: string;
  plain?: boolean;
  keep?: string;
}

const program = new Command('npm run bench --')
  .option('--recipe <name or file>', 'the system to build', 'baseline')
  .option('--tasks <names>', `comma-separated; of ${TASKS.map(({ name }) => name).join(', ')}`)
  .option(
    '--shared <folder>',
    'holds data/ and baselines/',
    fileURLToPath(new URL('../../../shared', import.meta.url)),
  )
  .option('--seed <n>', 'seed for training', '1')
  .option('--plain', 'score without case or punctuation')
  .option('--keep <folder>', 'keep the models and translations here')
  .parse();
const options = program.opts<Options>();

const lines = (path: string): string[] => readFileSync(path, 'utf8').replace(/\n$/, '').split('\n');

async function runTask(
  { name, from, to, pretokenized, mosesSeconds }: Task,
  folder: string,
): Promise<(string | number)[]> {
  const data = join(options.shared, 'data', name);
  const model = join(folder, name);
  const output = `${model}.txt`;
  console.error(`== ${name}`);
  const training = measure([
    ...['train', join(data, 'train'), '--dev', join(data, 'dev'), '--from', from, '--to', to, '--out', model],
    ...[
      '--recipe',
      options.recipe,
      '--seed',
      options.seed,
      '--threads',
      '2',
      ...(pretokenized ? ['--pretokenized'] : []),
    ],
  ]);
  const translating = measure([
    'translate',
    model,
    join(data, `test.${from}`),
    '--out',
    output,
    '--threads',
    '1',
  ]);

  const { recipe } = JSON.parse(readFileSync(join(model, 'manifest.json'), 'utf8')) as {
    recipe: { search: { type: string } };
  };
  const peer = recipe.search.type === 'chart' && mosesSeconds.hiero ? 'hiero' : 'phrase';
  const ours = lines(output);
  const [[mosesBleu, mosesChrf], [bleu, chrf]] = await compare(
    [lines(join(options.shared, 'baselines/outputs', `${name}.${peer}.txt`)), ours],
    [lines(join(data, `test.${to}`))],
    { tokenize: pretokenized ? 'none' : '13a', lowercase: options.plain, punctuation: !options.plain },
  );
  return [
    `${name} (${peer})`,
    ...[bleu.score, mosesBleu.score].map((score) => score.toFixed(2)),
    bleu.p?.toFixed(3) ?? '',
    ...[chrf.score, mosesChrf.score].map((score) => score.toFixed(2)),
    Math.round(training.seconds),
    mosesSeconds[peer] ?? '',
    Math.round(training.peakMegabytes),
    Math.round(ours.length / translating.seconds),
    Math.round(translating.peakMegabytes),
  ];
}

if (!existsSync(join(options.shared, 'data')))
  program.error(`${options.shared} has no data folder. See docs/benchmarks.md`);
const tasks = (options.tasks?.split(',') ?? TASKS.map(({ name }) => name)).map(
  (wanted) => TASKS.find(({ name }) => name === wanted) ?? program.error(`there is no task ${wanted}`),
);
const folder = options.keep ?? mkdtempSync(join(tmpdir(), 'tsuji-bench-'));
mkdirSync(folder, { recursive: true });
try {
  const header = [
    'Task (Moses system)',
    'BLEU',
    'Moses',
    'p',
    'chrF',
    'Moses',
    'Training s',
    'Moses',
    'Peak MB',
    'Sentences/s',
    'Peak MB',
  ];
  const rows: (string | number)[][] = [header, header.map(() => '---')];
  for (const task of tasks) rows.push(await runTask(task, folder));
  console.log(rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
} finally {
  if (!options.keep) rmSync(folder, { recursive: true, force: true });
}
