/** What phrase tables, rule tables, reordering tables and glue grammars share: `source ||| target ||| scores`. */
import { errorAt, type UserError } from '../../base/errors.ts';
import { splitWords } from '../../lm/split-words.ts';
import { readLines } from '../../io/lines.ts';

/** Moses raises every lower log score to this, which is also what an unknown word costs. */
export const LOWEST_SCORE = -100;

export interface TableLine {
  source: string[];
  target: string[];
  /** Natural logs. */
  scores: number[];
  /** Perhaps links, and then counts. */
  rest: string[];
  fail: (problem: string) => UserError;
}

function parseLine(line: string, scoreCount: number, fail: TableLine['fail']): TableLine {
  const [source, target, values, ...rest] = line.split('|||');
  if (values === undefined)
    throw fail('expected "source ||| target ||| scores". Only text tables can be read');
  // With one LF at its end, such a file is a single line, whose later rules would pass for further fields.
  if ([values, ...rest].some((field) => /\r\S/.test(field)))
    throw fail('the lines end with CR alone. Save the file with LF or CRLF line ends');
  const scores = splitWords(values).map((text) => {
    const probability = Number(text);
    if (!(probability >= 0 && probability < Infinity))
      throw fail(`expected a score such as 0.25, not "${text.slice(0, 30)}"`);
    return Math.max(LOWEST_SCORE, Math.log(probability));
  });
  if (scores.length !== scoreCount)
    throw fail(`there are ${scores.length} scores, but moses.ini has ${scoreCount}`);
  return { source: splitWords(source), target: splitWords(target), scores, rest, fail };
}

/** In batches, without the blank lines. */
export async function* readTableLines(path: string, scoreCount: number): AsyncGenerator<TableLine[]> {
  let first = 1;
  for await (const lines of readLines(path)) {
    const offset = first;
    first += lines.length;
    yield lines.flatMap((line, at) =>
      /\S/.test(line) ? parseLine(line, scoreCount, (problem) => errorAt(path, offset + at, problem)) : [],
    );
  }
}

/** Nine digits bring a 32-bit log back as it was, but for logs near zero. */
export function formatScores(logs: Float32Array): string {
  return Array.from(logs, (log) => Number(Math.exp(log).toPrecision(9))).join(' ');
}
