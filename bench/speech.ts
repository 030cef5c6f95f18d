/** Translates a recogniser's best paths, confusion networks, lattices and oracle paths, and scores each. */
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { score } from 'tsuji/metrics';
import { measure, run } from './measure.ts';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

const program = benchCommand('node bench/build/speech.js').requiredOption('--recipe <name or file>').parse();
const { data, work } = openFolders(program);
const fisher = (name: string): string => join(data, 'fisher-es-en', name);
const references = [0, 1, 2, 3].map((nth) => lines(fisher(`test.en.${nth}`)));
const [textModel, latticeModel, networks] = ['text', 'lattice', 'test.cn'].map((name) => join(work, name));

const recipe = ['--recipe', program.opts<{ recipe: string }>().recipe];
measure([
  'train',
  fisher('train'),
  '--dev',
  fisher('dev'),
  '--from',
  'es',
  '--to',
  'en',
  '--out',
  textModel,
  ...recipe,
]);
cpSync(textModel, latticeModel, { recursive: true });
measure(['tune', latticeModel, '--dev', fisher('dev'), '--input-format', 'plf']);
writeFileSync(networks, run(['lattice', fisher('test.plf'), '--input-format', 'plf', '--to', 'cn']));

const INPUTS = {
  '1-best': [textModel, fisher('test.es')],
  '1-best, not restored': [textModel, fisher('test.es'), '--no-restore'],
  'confusion network': [latticeModel, networks, '--input-format', 'cn'],
  lattice: [latticeModel, fisher('test.plf'), '--input-format', 'plf'],
  'oracle path': [textModel, fisher('test.oracle.es')],
};
printRow(['Input', 'Plain BLEU', 'BLEU', 'Punctuation F1', 'Seconds'], true);
for (const [name, args] of Object.entries(INPUTS)) {
  const output = join(work, `${name}.txt`);
  const { seconds } = measure(['translate', ...args, '--out', output, '--threads', '1', '--no-memory']);
  const scores = [
    ...(await score(lines(output), references, { metrics: ['bleu'], lowercase: true, punctuation: false })),
    ...(await score(lines(output), references, { metrics: ['bleu', 'punctuation-f1'] })),
  ];
  printRow([name, ...scores.map((one) => one.score.toFixed(2)), seconds.toFixed(1)]);
}
