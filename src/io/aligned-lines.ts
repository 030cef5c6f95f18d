/** Files whose lines belong together one by one: the sides of a corpus, or translations and references. */
import { UserError } from '../base/errors.ts';
import { PackedLines } from '../base/lines.ts';
import { readLines } from './lines.ts';
import { inputName, type ReadOptions } from './text-file.ts';

/** The lines of a file that should hold one segment on each. */
export async function readSegments(path: string, options: ReadOptions): Promise<PackedLines> {
  const lines = new PackedLines();
  for await (const batch of readLines(path, options)) for (const line of batch) lines.push(line);
  // An editor may have added one LF to a file whose lines end in CR. Only a reader of the whole can tell.
  return lines.length === 1 ? new PackedLines(lines.at(0).split('\r')) : lines;
}

/**
 * Refuses texts of unequal length. Surplus blank lines at the end are dropped only if all the texts stop
 * at the same line, for otherwise they could hide a missing one.
 */
export function alignLines(paths: readonly string[], texts: PackedLines[]): PackedLines[] {
  const other = texts.findIndex((lines) => lines.length !== texts[0].length);
  if (other < 0) return texts;
  const ends = texts.map((lines) => lines.filledLength);
  if (ends.every((end) => end === ends[0])) {
    const length = Math.min(...texts.map((lines) => lines.length));
    return texts.map((lines) => lines.filter((_, line) => line < length));
  }
  const count = (index: number): string =>
    `${inputName(paths[index])} has ${texts[index].length} line${texts[index].length === 1 ? '' : 's'}`;
  throw new UserError(`${count(0)} but ${count(other)}. The files must match line for line`);
}

export function refuseRepeatedInput(paths: readonly string[]): void {
  if (paths.indexOf('-') !== paths.lastIndexOf('-')) {
    throw new UserError('standard input (-) can stand for only one file');
  }
}

export async function readAlignedLines(
  paths: readonly string[],
  options: ReadOptions,
): Promise<PackedLines[]> {
  refuseRepeatedInput(paths);
  const texts: PackedLines[] = [];
  for (const path of paths) texts.push(await readSegments(path, options));
  return alignLines(paths, texts);
}
