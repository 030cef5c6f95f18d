import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { errorAt } from '../../../base/errors.ts';
import { readSegments } from '../../../io/aligned-lines.ts';
import { inputName, type ReadOptions } from '../../../io/text-file.ts';
import type { Table } from './table.ts';

/** Rarest in prose first, which settles a tie. */
const SEPARATORS = ['\t', '|', ';', ','];
const SAMPLE_LINES = 500;

export function parseLines(lines: Iterable<string>, options: Options): Readable {
  const withLineEnds = function* (): Generator<string> {
    for (const line of lines) yield `${line}\n`;
  };
  return Readable.from(withLineEnds()).pipe(
    parse({ record_delimiter: '\n', relax_column_count: true, ...options }),
  );
}

/** The separator that cuts the most rows into one same number of cells, and that number. */
function findSeparator(lines: readonly string[], choices: string[]): { separator: string; width: number } {
  const rows = lines
    .slice(0, SAMPLE_LINES)
    .join('\n')
    .replace(/(?<=^|[\t|;,] ?)(?:"[^"]*")+(?= ?[\t|;,]|$)/gm, 'cell')
    .split('\n');
  let best = { separator: choices[choices.length - 1], width: 1, votes: 0 };
  for (const separator of choices) {
    const widths = rows.map((row) => row.split(separator).length).filter((width) => width > 1);
    for (const width of new Set(widths)) {
      const votes = widths.filter((other) => other === width).length;
      if (votes > best.votes) best = { separator, width, votes };
    }
  }
  return best;
}

export async function readCsv(path: string, options: ReadOptions): Promise<Table> {
  return csvTable(path, [...(await readSegments(path, options))]);
}

export async function csvTable(path: string, lines: readonly string[]): Promise<Table> {
  const name = inputName(path);
  // Excel's way to name the separator.
  const declared = /^"?sep=(.)"?$/i.exec(lines[0] ?? '')?.[1];
  const { separator, width } = findSeparator(lines, declared ? [declared] : SEPARATORS);
  const rows: string[][] = [];
  const starts = [declared ? 2 : 1];
  const read = async (relaxed: boolean): Promise<boolean> => {
    rows.length = 0;
    starts.length = 1;
    const keep = (row: string[]): null => {
      const breaks = row.join('').split('\n').length - 1;
      // Among stray marks, a cell of several lines has swallowed the rows below it.
      if (relaxed && breaks > 0) throw new CsvError('CSV_QUOTE_NOT_CLOSED', 'a cell runs on');
      starts.push(starts[rows.length] + breaks + 1);
      rows.push(row);
      return null;
    };
    const options = {
      delimiter: separator,
      ltrim: separator !== '\t',
      relax_quotes: relaxed,
      on_record: keep,
    };
    try {
      await finished(parseLines(declared ? lines.slice(1) : lines, options).resume());
      return true;
    } catch (error) {
      if (error instanceof CsvError) return false;
      throw error;
    }
  };
  if (!(await read(false))) {
    const strictEnd = starts[rows.length];
    // People type quotation marks inside a cell without doubling them.
    if (!(await read(true))) {
      const problem =
        'a quotation mark is not closed. Put marks round the whole cell, and double those inside it';
      throw errorAt(name, Math.max(strictEnd, starts[rows.length]), problem);
    }
  }
  return {
    name,
    rowCount: rows.length,
    row: (index) => rows[index],
    line: (index) => starts[index],
    punctuation: separator === '\t' ? undefined : { separator, width },
  };
}
