import { errorAt } from '../base/errors.ts';
import { inputName, type ReadOptions, streamText } from './text-file.ts';

const MAX_LINE_LENGTH = 16_000_000;

/** Without the CR of a CRLF, or the byte-order mark that joining files leaves at the start of a line. */
function trimLine(line: string): string {
  return line.slice(line.startsWith('\ufeff') ? 1 : 0, line.endsWith('\r') ? -1 : undefined);
}

/**
 * The lines of a file, gzipped or not, in batches as they arrive; `-` is standard input.
 * Only LF or CRLF ends a line: real corpora hold bare CRs and U+2028 inside sentences. A file that
 * turns out to have no LF at all is cut at each CR.
 */
export async function* readLines(path: string, options: ReadOptions = {}): AsyncIterable<string[]> {
  let linesRead = 0;
  let unfinished = '';
  for await (const text of streamText(path, options)) {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH) {
      const problem = `the line is longer than ${MAX_LINE_LENGTH / 1e6} million characters`;
      throw errorAt(inputName(path), linesRead + 1, `${problem}. Put each sentence on a line of its own`);
    }
    unfinished = lines.pop() ?? '';
    linesRead += lines.length;
    if (lines.length > 0) yield lines.map(trimLine);
  }
  if (unfinished) yield linesRead === 0 ? trimLine(unfinished).split('\r') : [trimLine(unfinished)];
}

export async function readAllLines(path: string, options: ReadOptions = {}): Promise<string[]> {
  const all: string[] = [];
  for await (const lines of readLines(path, options)) for (const line of lines) all.push(line);
  return all;
}
