/** What the benchmarks share. */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';

export interface Folders {
  shared: string;
  keep?: string;
}

export function benchCommand(name: string): Command {
  return new Command(name)
    .option(
      '--shared <folder>',
      'holds data/ and baselines/',
      fileURLToPath(new URL('../../../shared', import.meta.url)),
    )
    .option('--keep <folder>', 'keep the models and translations here');
}

/** The folder of corpora, and one to work in. */
export function openFolders(program: Command): { data: string; work: string } {
  const { shared, keep } = program.opts<Folders>();
  const data = join(shared, 'data');
  if (!existsSync(data)) program.error(`${shared} has no data folder. See docs/benchmarks.md`);
  const work = keep ?? mkdtempSync(join(tmpdir(), 'tsuji-bench-'));
  mkdirSync(work, { recursive: true });
  if (!keep) process.once('exit', () => rmSync(work, { recursive: true, force: true }));
  return { data, work };
}

export const lines = (path: string): string[] => readFileSync(path, 'utf8').replace(/\n$/, '').split('\n');

/** Prints a Markdown table row by row, so that a long run shows what it has. */
export function printRow(cells: (string | number)[], isHeader = false): void {
  console.log(`| ${cells.join(' | ')} |`);
  if (isHeader) printRow(cells.map(() => '---'));
}
