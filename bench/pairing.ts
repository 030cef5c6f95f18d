/** How rightly and how fast `tsuji pair` aligns sentences. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { range } from '#internal/base/lists';
import { Random } from '#internal/base/random';
import { pairDocuments } from 'tsuji';
import { measure } from './measure.ts';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

/** The sentences of each side that belong together. Either side may have none. */
type Group = [string[], string[]];

interface Article {
  sides: string[][];
  gold: Group[];
}

const program = benchCommand('node bench/build/pairing.js')
  .option('--split <name>', 'dev or test', 'test')
  .option('--no-speed', 'measure only accuracy')
  .parse();
const { data, work } = openFolders(program);
const { split, speed } = program.opts<{ split: string; speed: boolean }>();

const tidy = (text: string): string => text.replace(/[ \t\r]+/g, ' ').trim();

function textberg(name: string): Article {
  const stem = join(data, 'textberg-de-fr', name);
  const sides = [lines(`${stem}.de`), lines(`${stem}.fr`)];
  const gold = lines(`${stem}.defr`).map(
    (line) =>
      line
        .split(':')
        .map((list, side) => (JSON.parse(list) as number[]).map((at) => sides[side][at])) as Group,
  );
  return { sides, gold };
}

function readSides(corpus: string, part: string, languages: string[]): string[][] {
  return languages.map((language) => {
    const path = join(data, corpus, `${part}.${language}`);
    return (
      part === 'train'
        ? gunzipSync(readFileSync(`${path}.gz`))
            .toString()
            .trimEnd()
            .split('\n')
        : lines(path)
    ).map(tidy);
  });
}

/** Joins a tenth of the sentences to the next and drops a twentieth, each on a side chosen by chance. */
function damaged(sides: string[][]): Article {
  const random = new Random(1);
  const gold: Group[] = [];
  for (let at = 0; at < sides[0].length;) {
    const [chance, side] = [random.next(), random.below(2)];
    const group = sides.map((own) => own.slice(at, at + (chance < 0.1 ? 2 : 1))) as Group;
    at += group[0].length;
    group[side] = chance >= 0.95 ? [] : [group[side].join(' ')];
    gold.push(group);
  }
  return { sides: [0, 1].map((side) => gold.flatMap((group) => group[side])), gold };
}

const f1 = (precision: number, recall: number): string =>
  ((2 * precision * recall) / (precision + recall)).toFixed(3);

/** A pair is right only if both its sides are exactly a gold group's. Vecalign's precision also judges each unmatched sentence. */
async function accuracy(name: string, articles: Article[], [from, to]: string[]): Promise<void> {
  const count = { gold: 0, pairs: 0, right: 0, unmatched: 0, rightlyUnmatched: 0 };
  for (const { sides, gold } of articles) {
    const [original, translation] = sides.map((own) => ({ name, bytes: Buffer.from(own.join('\n')) }));
    const { pairs, leftOut } = await pairDocuments(original, translation, { from, to, inputFormat: 'text' });
    const keys = new Set(gold.map((group) => group.map((own) => tidy(own.join(' '))).join('\t')));
    const unmatched = leftOut.filter(({ reason }) => reason === 'unmatched');
    count.gold += gold.filter((group) => group.every(({ length }) => length > 0)).length;
    count.pairs += pairs.length;
    count.right += pairs.filter(({ source, target }) => keys.has(`${source}\t${target}`)).length;
    count.unmatched += unmatched.length;
    count.rightlyUnmatched += unmatched.filter(({ side, text }) =>
      keys.has(side === 'original' ? `${text}\t` : `\t${text}`),
    ).length;
  }
  const [precision, recall] = [count.right / count.pairs, count.right / count.gold];
  const withUnmatched = (count.right + count.rightlyUnmatched) / (count.pairs + count.unmatched);
  printRow([
    name,
    count.gold,
    precision.toFixed(3),
    recall.toFixed(3),
    f1(precision, recall),
    f1(withUnmatched, recall),
  ]);
}

printRow(['Text', 'Gold pairs', 'Precision', 'Recall', 'F1', 'F1 with unmatched'], true);
const articles = split === 'dev' ? ['dev'] : range(7).map((nth) => `test${nth}`);
await accuracy('textberg-de-fr', articles.map(textberg), ['de', 'fr']);
for (const corpus of ['bible-en-zu', 'kyoto-ja-en', 'tatoeba-zh-en', 'tatoeba-ar-en']) {
  const languages = corpus.split('-').slice(1);
  await accuracy(corpus, [damaged(readSides(corpus, split, languages))], languages);
}

if (speed) {
  console.log();
  printRow(['Sentences', 'Seconds', 'Peak MB'], true);
  const sides = readSides('kyoto-ja-en', 'train', ['ja', 'en']);
  for (const size of [2500, 10_000, 40_000]) {
    const paths = damaged(sides.map((own) => own.slice(0, size))).sides.map((own, side) => {
      const path = join(work, `side-${side}.txt`);
      writeFileSync(path, own.join('\n'));
      return path;
    });
    const options = [
      '--from',
      'ja',
      '--to',
      'en',
      '--input-format',
      'text',
      '--out',
      join(work, 'pairs.tsv'),
    ];
    const { seconds, peakMegabytes } = measure(['pair', ...paths, ...options]);
    printRow([size, seconds.toFixed(1), peakMegabytes.toFixed(0)]);
  }
}
