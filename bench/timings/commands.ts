/** Each command, in a process of its own. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from '../measure.ts';
import { amount, printTimes, type Setting, SIZES, type Timed, write, writeSides } from './setting.ts';

/** The arguments for a corpus: its stem, its two files and its number of lines. */
type Arguments = (stem: string, source: string, target: string, count: number) => string[];

/** Too few pairs cannot be trained on. */
const FEWEST_PAIRS = 200;
const quietly = (args: string[]): Timed[1] => measure(args, { quiet: true });

export function timeCommands(setting: Setting): void {
  const { model, from, to, work, test, train } = setting;
  const languages = ['--from', from, '--to', to];
  const time = (title: string, sizes: number[], args: Arguments, sides = test): void => {
    const [small, large] = sizes.map((size): Timed => {
      const stem = writeSides(setting, `${sides === test ? 'test' : 'train'}-${size}`, sides, size);
      const count = Math.min(size, sides.source.length);
      return [amount(count, 'line'), quietly(args(stem, `${stem}.${from}`, `${stem}.${to}`, count))];
    });
    printTimes(`\`${title}\``, small, large);
  };
  const searching = (title: string, args: Arguments): void =>
    time(title, [SIZES.small, SIZES.searched], args);
  const reading = (title: string, args: Arguments, small = SIZES.small): void =>
    time(title, [small, SIZES.bulk], args, train);
  const once = (input: string, args: string[]): void => printTimes(`\`${args[0]}\``, [input, quietly(args)]);

  once('', ['--help']);
  once('', ['info', model]);
  time('translate', [1, 3 * SIZES.searched], (_, source) => ['translate', model, source]);
  searching('translate --json', (_, source) => ['translate', model, source, '--json']);
  searching('evaluate', (stem) => ['evaluate', model, stem]);
  searching('analyze', (_, source) => ['analyze', model, source]);
  reading('check', (_, source, target) => ['check', source, target, ...languages]);
  reading('check --model', (_, source, target) => ['check', source, target, '--model', model]);
  reading('translate --out .xlf', (stem, source) => ['translate', model, source, '--out', `${stem}.xlf`]);
  reading('merge', (stem, source) => ['merge', source, `${stem}.xlf`, '--out', `${stem}.merged`]);
  once('1 line', ['memory', model, test.source[0]]);
  searching('learn', (stem) => {
    cpSync(model, `${stem}.pupil`, { recursive: true });
    return ['learn', `${stem}.pupil`, stem];
  });
  reading('pair', (_, source, target) => ['pair', source, target, ...languages, '--input-format', 'text']);
  reading('score', (_, source, target) => ['score', source, target]);
  reading('compare', (_, source, target) => ['compare', source, target, '--reference', target]);
  reading('tokenize', (_, source) => ['tokenize', source, '--language', from]);
  reading('segment', (_, source) => ['segment', source, '--language', from, '--segmenter', 'affixes']);
  reading('align', (stem) => ['align', stem, ...languages]);
  reading('lm train', (stem, _, target) => ['lm', 'train', target, '--out', `${stem}.lm`]);
  reading('lm score', (stem, _, target) => ['lm', 'score', `${stem}.lm`, target]);
  reading('lattice', (...[, , , count]) => {
    const arcs = (line: string): string[] =>
      (line.match(/\p{L}+/gu) ?? []).map((word) => `(('${word}',-0.2,1),('${word}s',-1.7,1),),`);
    const lattices = train.source.slice(0, count).map((line) => `(${arcs(line).join('')})`);
    return ['lattice', write(setting, 'lattices', lattices), '--input-format', 'plf', '--to', 'cn'];
  });

  const dev = ['--dev', writeSides(setting, 'dev', test, 30)];
  const training = [...languages, ...dev, '--recipe', 'baseline'];
  reading(
    'train --recipe baseline',
    (stem) => ['train', stem, ...training, '--out', `${stem}.model`],
    FEWEST_PAIRS,
  );
  const [few, trained] = [join(work, `train-${FEWEST_PAIRS}`), join(work, `train-${SIZES.bulk}.model`)];
  const pairs = `model of ${amount(Math.min(SIZES.bulk, train.source.length), 'line')}`;
  once(pairs, ['tune', trained, ...dev]);
  once(pairs, ['export', trained, '--out', join(work, 'moses')]);
  once(pairs, ['import', join(work, 'moses/moses.ini'), ...languages, '--out', join(work, 'imported')]);
  const variants = write(setting, 'variants.json', [
    JSON.stringify(
      [3, 5].map((order) => ({ name: `order-${order}`, recipe: { extends: 'baseline', lm: { order } } })),
    ),
  ]);
  once(amount(FEWEST_PAIRS, 'line'), [
    'ablate',
    few,
    ...languages,
    ...dev,
    '--test',
    dev[1],
    '--out',
    join(work, 'ablated'),
    '--variants',
    variants,
  ]);
}
