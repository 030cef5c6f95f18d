/** Test BLEU against the number of training pairs. Without `--dev`, as most users train: the dev set is held out. */
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { train } from 'tsuji';
import { score } from 'tsuji/metrics';
import { type Curve, plotCurves } from './curves.ts';
import { bleuOf, trainingPairs, writeSample } from './samples.ts';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';
import { stemOf, taskNamed, tokenizerOf } from './tasks.ts';

const RECIPES = ['default', 'baseline'];

const program = benchCommand('sizes')
  .option('--tasks <names>', 'comma-separated', 'tatoeba-ar-en,tatoeba-zh-en,tatoeba-ja-en,tatoeba-it-en')
  .option('--pairs <numbers>', 'comma-separated', '1000,5000')
  .option('--threads <n>', 'for training', '2')
  .option(
    '--whole <folders...>',
    'what `npm run bench -- --keep` left for each recipe; they give a last point',
  )
  .option('--out <file>', "an SVG file for the tasks' mean")
  .parse();
const options = program.opts<{
  tasks: string;
  pairs: string;
  threads: string;
  whole?: string[];
  out?: string;
}>();
const { data, work } = openFolders(program);
const tasks = options.tasks.split(',').map(taskNamed);
const sizes = options.pairs.split(',').map(Number);
const curves = RECIPES.map((name): Curve => ({
  name,
  points: [...sizes, ...(options.whole ? [0] : [])].map((size) => [size, 0]),
}));

printRow(['Task', 'Pairs', ...RECIPES], true);
for (const task of tasks) {
  const pairs = await trainingPairs(data, task);
  const [sources, references] = [task.from, task.to].map((language) =>
    lines(stemOf(data, task, `test.${language}`)),
  );
  for (const [nth, size] of sizes.entries()) {
    const corpus = join(work, `${task.name}-${size}`);
    writeSample(corpus, task, pairs, size, 1);
    const scores: string[] = [];
    for (const { name: recipe, points } of curves) {
      const [out, kept] = [`${corpus}-${recipe}`, `${corpus}-${recipe}-bleu`];
      if (!existsSync(kept)) {
        await train({ ...task, corpus, out, recipe, threads: Number(options.threads) });
        writeFileSync(kept, `${await bleuOf(out, task, sources, references)}`);
      }
      const bleu = Number(lines(kept)[0]);
      points[nth][1] += bleu / tasks.length;
      scores.push(bleu.toFixed(2));
    }
    printRow([task.name, size, ...scores]);
  }
  for (const [nth, folder] of options.whole?.entries() ?? []) {
    const [bleu] = await score(lines(join(folder, `${task.name}.txt`)), [references], {
      metrics: ['bleu'],
      tokenize: tokenizerOf(task),
    });
    const last = curves[nth].points[sizes.length];
    last[0] += pairs.source.length / tasks.length;
    last[1] += bleu.score / tasks.length;
  }
}
if (options.out)
  writeFileSync(
    options.out,
    plotCurves(`Mean of ${tasks.length} tasks`, 'Training pairs', 'test BLEU', curves),
  );
