import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAllLines } from '#internal/io/lines';
import { readGoldLinks } from '#internal/formats/corpora/links';
import { alignmentErrorRate } from 'tsuji/align';
import { lines, printRow } from '../setup.ts';
import { peer, type Setting, timed, TSUJI } from './programs.ts';

/** eflomal's own input: the numbers of lines and of words, and then each line's length and word ids. */
function numbered(text: string[]): string {
  const ids = new Map<string, number>();
  const rows = text.map((line) => {
    const words = line.match(/\S+/g) ?? [];
    return [words.length, ...words.map((word) => ids.get(word) ?? ids.set(word, ids.size).size - 1)].join(
      ' ',
    );
  });
  return `${text.length} ${ids.size}\n${rows.join('\n')}\n`;
}

/** Both directions on two cores. The peers' links are intersected, which gives them their best AER. */
export async function compareAligners({ data, work }: Setting): Promise<void> {
  const [fastAlign, eflomal] = [peer('FAST_ALIGN', 'fast_align'), peer('EFLOMAL', 'eflomal')];
  const stem = join(data, 'hansards-fr-en/train');
  const [french, english] = [await readAllLines(`${stem}.fr.gz`), await readAllLines(`${stem}.en.gz`)];
  const gold = await readGoldLinks(join(data, 'hansards-fr-en/gold.links'), french.length);
  const at = (name: string): string => join(work, `hansards.${name}`);
  writeFileSync(at('both'), french.map((line, pair) => `${line} ||| ${english[pair]}\n`).join(''));
  writeFileSync(at('fr'), numbered(french));
  writeFileSync(at('en'), numbered(english));

  const report = (name: string, seconds: number, ...files: string[]): void => {
    const [first, ...others] = files.map((file) =>
      lines(at(file))
        .slice(0, gold.length)
        .map((line) => line.match(/\S+/g) ?? ([] as string[])),
    );
    const found = first.map((links, pair) =>
      links
        .filter((link) => others.every((other) => other[pair].includes(link)))
        .map((link) => link.split('-').map(Number) as [number, number]),
    );
    printRow([name, seconds.toFixed(1), alignmentErrorRate(found, gold).aer.toFixed(1)]);
  };
  printRow(['Program', 'Seconds', 'AER'], true);
  const oneWay = ['env', 'OMP_NUM_THREADS=1', fastAlign, '-i', at('both'), '-d', '-o', '-v'];
  const ways = await Promise.all([
    timed(work, oneWay, { output: at('forward') }),
    timed(work, [...oneWay, '-r'], { output: at('reverse') }),
  ]);
  report('fast_align', Math.max(...ways.map(({ seconds }) => seconds)), 'forward', 'reverse');

  // The samplers and iterations that eflomal's own wrapper chooses for this many pairs.
  const rounds = Math.round(5000 / Math.sqrt(french.length));
  const sampling = `-m 3 -n 3 -N 0.2 -q -1 ${rounds >> 2} -2 ${rounds >> 2} -3 ${rounds}`.split(' ');
  const sampled = await timed(work, [
    eflomal,
    ...sampling,
    '-s',
    at('fr'),
    '-t',
    at('en'),
    '-f',
    at('forward'),
    '-r',
    at('reverse'),
  ]);
  report('eflomal', sampled.seconds, 'forward', 'reverse');

  const own = ['align', stem, '--from', 'fr', '--to', 'en', '--pretokenized', '--threads', '2'];
  report('tsuji', (await timed(work, [...TSUJI, ...own], { output: at('links') })).seconds, 'links');
}
