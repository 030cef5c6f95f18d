import { once } from 'node:events';
import { fstatSync, statSync } from 'node:fs';
import { spreadsheetLines } from '../base/spreadsheet-cells.ts';
import { segmentKey } from '../memory/pairs.ts';
import type { Correction } from '../store/correction-log.ts';

/** Writes one line for each item to standard output, waiting while the reader is behind. */
export async function printLines(lines: Iterable<string>): Promise<void> {
  let text = '';
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < 1 << 16) continue;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
    text = '';
  }
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function printJson(value: unknown): Promise<void> {
  return printLines([JSON.stringify(value, null, 2)]);
}

/** A file may be opened in a spreadsheet. A program that reads a pipe, and a terminal, get the very text. */
export function tableLines(rows: string[][], out = '-'): string[] {
  const isFile =
    out === '-' ? fstatSync(1).isFile() : (statSync(out, { throwIfNoEntry: false })?.isFile() ?? true);
  return isFile ? spreadsheetLines(rows) : rows.map((row) => row.join('\t'));
}

export const printCorrections = (pairs: readonly Correction[]): Promise<void> =>
  printLines(
    tableLines(
      pairs.map(({ number, time, source, target }) => [
        `${number}`,
        time,
        segmentKey(source),
        segmentKey(target),
      ]),
    ),
  );
