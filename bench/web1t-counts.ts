/** Counts the n-grams of a tokenised text in memory, and writes them as a folder in Web 1T's format. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';

const LINES_PER_FILE = 10_000_000;

const program = new Command('node bench/build/web1t-counts.js')
  .argument('<folder>', 'a new folder for the counts of standard input')
  .option('--order <n>', 'length of the longest n-grams', Number, 5)
  .option('--min-word <n>', 'rarer words become <UNK>; 200 in Web 1T', Number, 1)
  .option('--min-count <n>', 'rarer n-grams are left out; 40 in Web 1T', Number, 1)
  .parse();
const [folder] = program.args;
const options = program.opts<{ order: number; minWord: number; minCount: number }>();
if (existsSync(folder)) program.error(`${folder} exists already`);
if (!Object.values(options).every((value) => Number.isInteger(value) && value > 0)) {
  program.error('each option takes a whole number above zero');
}

function count(sentences: string[][], length: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const words of sentences) {
    for (let end = length; end <= words.length; end++) {
      const ngram = words.slice(end - length, end).join(' ');
      counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
    }
  }
  return counts;
}

function write(length: number, name: string, lines: string[]): void {
  const text = `${lines.join('\n')}\n`;
  mkdirSync(join(folder, `${length}gms`), { recursive: true });
  writeFileSync(join(folder, `${length}gms`, name), name.endsWith('.gz') ? gzipSync(text) : text);
}

function countLines(sentences: string[][], length: number, least: number): string[] {
  return Array.from(count(sentences, length))
    .filter(([, times]) => times >= least)
    .map(([ngram, times]) => `${ngram}\t${times}`)
    .sort();
}

const text = readFileSync(0, 'utf8')
  .split('\n')
  .map((line) => line.split(/[ \t\r\0]/).filter(Boolean))
  .filter((words) => words.length > 0);
const frequencies = count(text, 1);
// The format has no way to spell a word that looks like a boundary.
const isListed = (word: string): boolean =>
  (frequencies.get(word) ?? 0) >= options.minWord && !/^<\/?S>$/.test(word);
const sentences = text.map((words) => [
  '<S>',
  ...words.map((word) => (isListed(word) ? word : '<UNK>')),
  '</S>',
]);

write(1, 'vocab.gz', countLines(sentences, 1, 1));
write(1, 'total', [String(sentences.reduce((total, words) => total + words.length, 0))]);
for (let length = 2; length <= options.order; length++) {
  const lines = countLines(sentences, length, options.minCount);
  const index: string[] = [];
  for (let start = 0; start < lines.length; start += LINES_PER_FILE) {
    const name = `${length}gm-${String(index.length).padStart(4, '0')}.gz`;
    write(length, name, lines.slice(start, start + LINES_PER_FILE));
    index.push(`${name}\t${lines[start].split('\t')[0]}`);
  }
  if (index.length > 0) write(length, `${length}gm.idx`, index);
}
