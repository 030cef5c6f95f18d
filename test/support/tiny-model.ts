import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { train } from '../../src/index.ts';
import { projectRoot, scratch } from './files.ts';

const MESSAGES = [
  ['impossibile aprire %s', 'cannot open %s'],
  ['impossibile aprire %s adesso', 'cannot open %s now'],
  ['impossibile leggere %s', 'cannot read %s'],
  ['errore grave', 'fatal error %d'],
  ['pago 1.000 euro', 'I pay 1,000 euros'],
  ['sono 1.000 euro', 'it is 1,000 euros'],
  ['binario 7', 'platform 9'],
  ['Salve, amico!', 'Hi there, pal!'],
  ['Salve, amico!', 'Hello,   friend!'],
  ['Salve, amico!', 'Hello,   friend!'],
  ['Salve, amico!', 'Greetings, mate!'],
];

/** The start of the bundled Italian-English sample, with a few program messages. Too small to be tuned on. */
export const TINY_PAIRS = [
  ...readFileSync(join(projectRoot, 'sample/train.tsv'), 'utf8')
    .split('\n')
    .slice(0, 300)
    .map((line) => line.split('\t')),
  ...MESSAGES,
];

export const tsv = (pairs) => pairs.map((pair) => `${pair.join('\t')}\n`).join('');

/** Trains an untuned model, and returns its folder. */
export async function tinyModel(
  recipe,
  { pairs = TINY_PAIRS, from = 'it', to = 'en', out = undefined } = {},
) {
  const path = scratch({ 'train.tsv': tsv(pairs), 'dev.tsv': 'zzz\tyyy\n' });
  const tuning = { rounds: 1 };
  const folder = out ?? path('model');
  await train({
    corpus: path('train.tsv'),
    dev: path('dev.tsv'),
    from,
    to,
    out: folder,
    recipe: { tuning, ...recipe },
    threads: 1,
  });
  return folder;
}

export const RECIPES = {
  phrase: { extends: 'baseline' },
  chart: {
    extends: 'ntt',
    alignments: [{ type: 'hmm' }],
    source: { case: 'truecase' },
    target: { case: 'truecase' },
  },
  'plain, reranked': {
    extends: 'irst',
    source: { numbers: 'keep' },
    target: { numbers: 'keep' },
    rerank: { size: 20, tuning: { rounds: 1 } },
  },
  segmented: {
    extends: 'baseline',
    segmentation: { segmenters: [{ type: 'words' }, { type: 'characters' }] },
  },
};
