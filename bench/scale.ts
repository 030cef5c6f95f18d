/** Training time and memory as the corpus grows, and past the limits of Node's heap, arrays and reads. */
import assert from 'node:assert/strict';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { range, sum } from '#internal/base/lists';
import { Random } from '#internal/base/random';
import { writeAtomically } from '#internal/io/atomic-file';
import { unpack } from '#internal/base/packed';
import { PRIVATE } from '#internal/io/permissions';
import { loadModel, readManifest, saveModel } from '#internal/store/model-folder';
import { open, read, share } from '#internal/jobs/artifact';
import { Stages } from '#internal/jobs/stages';
import { readTrainingData } from '#internal/train/data/training-data';
import { measure, run } from './measure.ts';
import { bleuOf, writeSample } from './samples.ts';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';
import { stemOf, taskNamed, trainingArguments } from './tasks.ts';

const program = benchCommand('scale')
  .option('--only <names>', 'comma-separated', 'default,baseline,ntt,generated,buffers')
  .option('--memory <size>', 'for Kyoto', '4G')
  .parse();
const options = program.opts<{ only: string; memory: string }>();
const { data, work } = openFolders(program);

function trainAndReport(title: string, model: string, args: string[]): (string | number)[] {
  const { seconds, peakMegabytes } = measure(args);
  const { training, files } = readManifest(model);
  const bytes = sum(Object.values(files).map(({ bytes }) => bytes));
  return [title, training.pairs, Math.round(seconds), Math.round(peakMegabytes), Math.round(bytes / 1e6)];
}

async function kyoto(recipe: string): Promise<void> {
  const task = taskNamed('kyoto-ja-en');
  const whole = ['train', 'more'].map((set) => stemOf(data, task, set));
  const { pairs } = await readTrainingData({ ...task, corpus: whole, out: work });
  const tenth = join(work, 'tenth');
  writeSample(tenth, task, pairs, Math.round(pairs.source.length / 10), 1);
  const [sources, references] = ['ja', 'en'].map((language) => lines(stemOf(data, task, `test.${language}`)));
  for (const corpora of [[tenth], whole]) {
    const model = join(work, `kyoto-${recipe}`);
    const args = [
      ...trainingArguments(data, task, model, corpora),
      '--recipe',
      recipe,
      '--memory',
      options.memory,
    ];
    printRow([
      ...trainAndReport(recipe, model, args),
      (await bleuOf(model, task, sources, references)).toFixed(2),
    ]);
  }
}

/** Each side is longer than a string can be, and has more n-grams than a Map holds. The heap gets less than either. */
async function generated(): Promise<void> {
  const [pairs, words, letters] = [10_000_000, 2000, 18];
  const spell = (side: string, word: number): string => `${side}${word}`.padEnd(letters, side);
  function* text(side: string, count: number, seed: number): Iterable<string> {
    const random = new Random(seed);
    const vocabulary = range(words).map((word) => spell(side, word));
    const draw = (): string => vocabulary[Math.floor(words * random.next() ** 2)];
    for (let pair = 0; pair < count; pair++) yield `${draw()} ${draw()} ${draw()}\n`;
  }
  const [stem, model] = [join(work, 'generated'), join(work, 'generated-model')];
  for (const [language, side] of [
    ['src', 'a'],
    ['tgt', 'b'],
  ]) {
    await writeAtomically(`${stem}.${language}`, text(side, pairs, 1));
    await writeAtomically(`${stem}-test.${language}`, text(side, 100, 2));
  }
  const args = [
    'train',
    stem,
    '--dev',
    `${stem}-test`,
    '--from',
    'src',
    '--to',
    'tgt',
    '--pretokenized',
    '--recipe',
    'baseline',
    '--out',
    model,
  ];
  const title = `generated, ${((2 * statSync(`${stem}.src`).size) / 1e9).toFixed(1)} GB`;
  process.env.NODE_OPTIONS = '--max-old-space-size=400';
  printRow([...trainAndReport(title, model, args), '']);
  delete process.env.NODE_OPTIONS;
  assert.equal(run(['translate', model, `${stem}-test.src`]), [...text('b', 100, 2)].join(''));
}

/** An array of over 4 GiB, and another behind it, through the stage store and a model folder. */
async function buffers(): Promise<void> {
  const large = new Int32Array(2 ** 30 + 3);
  large[2 ** 30 + 2] = 7;
  const fields = { large, small: Int32Array.of(1, 2, 3) };
  const check = (found: typeof fields): void =>
    assert.deepEqual([found.large[2 ** 30 + 2], ...found.small], [7, 1, 2, 3]);
  await Stages.temporary(
    {},
    async (stages) => {
      const stored = share(stages.put('fields', fields));
      check(read(stored));
      assert.deepEqual(open(stored).slice('small', 1, 3), Int32Array.of(2, 3));
      const folder = join(work, 'large-model');
      await saveModel(
        folder,
        readManifest(join(import.meta.dirname, '../../test/fixtures/format-1-model')),
        [['rules', stored.shared]],
        PRIVATE,
      );
      check(unpack((await loadModel(folder)).buffers.rules));
      rmSync(folder, { recursive: true });
    },
    work,
  );
  console.log('A file of over 4 GiB was stored, saved and loaded whole.');
}

const SECTIONS: Record<string, () => Promise<void>> = {
  default: () => kyoto('default'),
  baseline: () => kyoto('baseline'),
  ntt: () => kyoto('ntt'),
  generated,
  buffers,
};
printRow(['Recipe', 'Pairs', 'Seconds', 'Peak MB', 'Model MB', 'BLEU'], true);
for (const name of options.only.split(','))
  await (SECTIONS[name] ?? program.error(`there is no section ${name}`))();
