/** One model in three decoders: exported, cut down to the input, and imported again. */
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '#internal/base/lists';
import { writeAtomically } from '#internal/io/atomic-file';
import { readLines } from '#internal/io/lines';
import { loadModel } from '#internal/store/model-folder';
import { escapeWord } from '#internal/formats/moses/export/escape';
import { partOf } from '#internal/model/parts';
import { TextModel } from '#internal/text/text-model';
import type { Manifest } from 'tsuji';
import { score } from 'tsuji/metrics';
import { type Curve, plotCurves } from '../curves.ts';
import { lines, printRow } from '../setup.ts';
import { stemOf, taskNamed } from '../tasks.ts';
import { modelOf, peer, serve, type Served, type Setting, timed, TSUJI } from './programs.ts';

interface Trial {
  model: string;
  /** Holds moses.ini with a binary language model, and `imported`. */
  folder: string;
  input: string[];
  references: string[];
}

/** The lines of a table in whose source side every run of words is found in the input. */
async function* rulesFor(input: string[], table: string): AsyncIterable<string> {
  const runs = new Set(['']);
  for (const words of input.map((line) => line.split(' ')))
    words.forEach((_, start) =>
      words
        .slice(start, start + 7)
        .forEach((_, more) => runs.add(words.slice(start, start + more + 1).join(' '))),
    );
  const isUsable = (rule: string): boolean =>
    rule
      .slice(0, rule.indexOf(' |||'))
      .split('[X]')
      .every((run) => runs.has(run.trim()));
  for await (const rules of readLines(table))
    yield rules
      .filter(isUsable)
      .map((rule) => `${rule}\n`)
      .join('');
}

async function prepare(setting: Setting, name: string, recipe: string, count: number): Promise<Trial> {
  const buildBinary = peer('MOSES', 'bin/build_binary');
  const { data, work } = setting;
  const task = taskNamed(name);
  const model = await modelOf(setting, name, recipe);
  const { buffers } = await loadModel(model);
  const tokens = async (side: 'source' | 'target', language: string): Promise<string[]> => {
    const text = await TextModel.load(partOf(buffers, side));
    const spell = task.pretokenized ? String : escapeWord;
    const test = ['test', 'dev']
      .flatMap((set) => lines(stemOf(data, task, `${set}.${language}`)))
      .slice(0, count);
    return test.map((line) =>
      text
        .read(line)
        .map((token) => spell(token.text))
        .join(' '),
    );
  };
  const [input, references] = [await tokens('source', task.from), await tokens('target', task.to)];
  const [whole, folder] = [`${model}.exported`, `${model}.filtered`];
  if (!existsSync(join(folder, 'imported'))) {
    if (!existsSync(whole)) await timed(work, [...TSUJI, 'export', model, '--out', whole]);
    cpSync(whole, folder, { recursive: true, filter: (path) => !path.endsWith('-table') });
    for (const table of readdirSync(whole).filter((file) => file.endsWith('-table')))
      await writeAtomically(join(folder, table), rulesFor(input, join(whole, table)));
    await timed(folder, [
      ...TSUJI,
      'import',
      'moses.ini',
      '--from',
      task.from,
      '--to',
      task.to,
      '--out',
      'imported',
    ]);
    await timed(folder, [buildBinary, 'lm.arpa', 'lm.bin']);
    writeFileSync(
      join(folder, 'moses.ini'),
      readFileSync(join(folder, 'moses.ini'), 'utf8').replace('lm.arpa', 'lm.bin'),
    );
  }
  return { model, folder, input, references };
}

interface Result extends Served {
  meanScore: number;
}

/** Each line has the model score and then the translation, after `skip` other fields. */
function scored(served: Served, separator: string, skip: number, offset = 0): Result {
  const fields = served.output.map((line) => line.trim().split(separator).slice(skip));
  const meanScore = sum(fields.map(([total]) => Number(total))) / fields.length + offset;
  return { ...served, meanScore, output: fields.map(([, ...words]) => words.join(' ')) };
}

const beamFor = (pops: number): number => Math.round(3 * Math.sqrt(pops));

type Decoder = (trial: Trial, pops: number) => Promise<Result>;

const tsuji: Decoder = async ({ folder, input }, pops) => {
  const path = join(folder, 'imported/manifest.json');
  const manifest = JSON.parse(readFileSync(path, 'utf8')) as Manifest;
  Object.assign(manifest.recipe.search, { pops, beam: beamFor(pops) });
  writeFileSync(path, JSON.stringify(manifest));
  const command = [...TSUJI, 'translate', 'imported'];
  // Scores come with confidences and feature values, which the peers are not asked for.
  const { meanScore } = scored(await serve(folder, [...command, '--nbest', '1'], input), '\t', 1);
  return { ...(await serve(folder, [...command, '--threads', '1'], input)), meanScore };
};

function moses(program: string, ...flags: string[]): Decoder {
  return async ({ folder, input }, pops) => {
    const ini = readFileSync(join(folder, 'moses.ini'), 'utf8');
    const weight = (name: string): number => Number(new RegExp(`^${name}0= (\\S+)`, 'm').exec(ini)?.[1]);
    // In chart search Moses counts the sentence's two markers as words and as rules.
    const offset = ini.includes('max-chart-span') ? 2 * (weight('WordPenalty') - weight('PhrasePenalty')) : 0;
    const search = ['-cube-pruning-pop-limit', `${pops}`, '-stack', `${beamFor(pops)}`];
    const command = [
      peer('MOSES', `bin/${program}`),
      '-f',
      'moses.ini',
      '-threads',
      '1',
      '-v',
      '0',
      '-output-hypo-score',
    ];
    return scored(await serve(folder, [...command, ...search, ...flags], input), ' ', 0, offset);
  };
}

async function sweep(
  trial: Trial,
  title: string,
  decoders: [name: string, Decoder, pops: number[]][],
): Promise<void> {
  printRow(['Program', 'Pops', 'Mean model score', 'BLEU', 'Sentences/s', 'Loading s'], true);
  const curves: Curve[] = [];
  for (const [name, decode, limits] of decoders) {
    const points: Curve['points'] = [];
    for (const pops of limits) {
      const { meanScore, output, perSecond, loadingSeconds } = await decode(trial, pops);
      const [bleu] = await score(output, [trial.references], { metrics: ['bleu'], tokenize: 'none' });
      printRow([
        name,
        pops,
        meanScore.toFixed(4),
        bleu.score.toFixed(2),
        perSecond.toFixed(1),
        loadingSeconds.toFixed(2),
      ]);
      points.push([perSecond, bleu.score]);
    }
    curves.push({ name, points });
  }
  writeFileSync(`${trial.model}.svg`, plotCurves(title, 'Sentences a second', 'BLEU', curves));
}

export async function comparePhraseDecoders(setting: Setting, name: string, count: number): Promise<void> {
  const trial = await prepare(setting, name, 'baseline', count);
  await sweep(trial, `Phrase search on ${name}`, [
    ['tsuji', tsuji, [25, 50, 100, 200, 400, 800]],
    ['Moses2', moses('moses2'), [25, 100, 400, 1000]],
    ['Moses', moses('moses'), [100]],
  ]);
  const raw = lines(stemOf(setting.data, taskNamed(name), `test.${taskNamed(name).from}`)).slice(0, 1);
  const { loadingSeconds } = await serve(
    setting.work,
    [...TSUJI, 'translate', trial.model, '--threads', '1'],
    raw,
  );
  console.log(
    `\nFrom start to first translation with the whole model, on raw text: ${loadingSeconds.toFixed(2)} s`,
  );
}

export async function compareChartDecoders(setting: Setting, name: string, count: number): Promise<void> {
  await sweep(await prepare(setting, name, 'ntt', count), `Chart search on ${name}`, [
    ['tsuji', tsuji, [25, 50, 100, 200, 400]],
    ['Moses2', moses('moses2'), [25, 100, 400]],
    ['Moses', moses('moses'), [25, 100, 400]],
  ]);
}
