import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { errorAt } from '../../../base/errors.ts';
import type { PackedLines } from '../../../base/lines.ts';
import { FloatList, range } from '../../../base/lists.ts';
import { readSegments } from '../../../io/aligned-lines.ts';
import { inputName, type ReadOptions } from '../../../io/text-file.ts';
import { PackedRows } from './packed-rows.ts';
import type { Table } from './table.ts';

/** Rarest in prose first, which settles a tie. */
const SEPARATORS = ['\t', '|', ';', ','];
const SAMPLE_LINES = 500;
/** In characters. */
const CHUNK_LENGTH = 1 << 14;

export function parseLines(lines: Iterable<string>, options: Options): Readable {
  const withLineEnds = function* (): Generator<string> {
    let text = '';
    for (const line of lines) {
      text += `${line}\n`;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text;
  };
  return Readable.from(withLineEnds()).pipe(
    parse({ record_delimiter: '\n', relax_column_count: true, ...options }),
  );
}

/** The separator that cuts the most rows into one same number of cells, and that number. */
function findSeparator(lines: PackedLines, choices: string[]): { separator: string; width: number } {
  const rows = range(Math.min(lines.length, SAMPLE_LINES))
    .map((index) => lines.at(index))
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
  return csvTable(path, await readSegments(path, options));
}

export async function csvTable(path: string, lines: PackedLines): Promise<Table> {
  const name = inputName(path);
  // Excel's way to name the separator.
  const declared = /^"?sep=(.)"?$/i.exec(lines.length > 0 ? lines.at(0) : '')?.[1];
  const { separator, width } = findSeparator(lines, declared ? [declared] : SEPARATORS);
  const body = declared ? lines.filter((_, index) => index > 0) : lines;
  let [rows, starts, line] = [new PackedRows(), new FloatList(), 0];
  const read = async (relaxed: boolean): Promise<boolean> => {
    [rows, starts, line] = [new PackedRows(), new FloatList(), declared ? 2 : 1];
    const keep = (row: string[]): null => {
      const breaks = row.join('').split('\n').length - 1;
      // Among stray marks, a cell of several lines has swallowed the rows below it.
      if (relaxed && breaks > 0) throw new CsvError('CSV_QUOTE_NOT_CLOSED', 'a cell runs on');
      starts.push(line);
      line += breaks + 1;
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
      await finished(parseLines(body, options).resume());
      return true;
    } catch (error) {
      if (error instanceof CsvError) return false;
      throw error;
    }
  };
  if (!(await read(false))) {
    const strictEnd = line;
    // People type quotation marks inside a cell without doubling them.
    if (!(await read(true))) {
      const problem =
        'a quotation mark is not closed. Put marks round the whole cell, and double those inside it';
      throw errorAt(name, Math.max(strictEnd, line), problem);
    }
  }
  return {
    ...rows.toTable(name),
    line: (index) => starts.items[index],
    punctuation: separator === '\t' ? undefined : { separator, width },
  };
}
