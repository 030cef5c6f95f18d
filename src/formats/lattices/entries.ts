import { errorAt, UserError } from '../../base/errors.ts';
import type { Graph } from '../../lattice/graph.ts';
import type { LatticeParser, LatticeSyntax } from './syntax.ts';

/** One lattice of a file, or what is wrong with it. */
export class Entry {
  graph: Graph<string> = [];
  error?: UserError;
  private readonly file: string;
  private readonly number: number;
  private readonly firstLine: number;

  constructor(file: string, number: number, firstLine: number) {
    this.file = file;
    this.number = number;
    this.firstLine = firstLine;
  }

  /** Runs `step` unless the lattice is already refused. A UserError from it refuses this lattice alone. */
  attempt(step: () => void, line: number = this.firstLine): void {
    if (this.error) return;
    try {
      step();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.error = errorAt(this.file, line, `lattice ${this.number}: ${error.message}`);
      this.graph = [];
    }
  }
}

/** Deals lines out to lattices, and gives each lattice as soon as it is known to be complete. */
export async function* readEntries(
  file: string,
  batches: AsyncIterable<string[]>,
  syntax: LatticeSyntax,
): AsyncIterable<Entry[]> {
  const complete: Entry[] = [];
  let open: { entry: Entry; parser: LatticeParser } | undefined;
  const close = (): void => {
    if (!open) return;
    const { entry, parser } = open;
    entry.attempt(() => (entry.graph = parser.finish()));
    complete.push(entry);
    open = undefined;
  };
  let lineNumber = 0;
  let count = 0;
  for await (const lines of batches) {
    for (const untrimmed of lines) {
      lineNumber++;
      const line = untrimmed.trim();
      const place = syntax.place(line);
      if (place === 'first' || place === 'whole' || place === 'separator') close();
      if (place === 'ignored' || place === 'separator') continue;
      const { entry, parser } = (open ??= {
        entry: new Entry(file, ++count, lineNumber),
        parser: syntax.parser(),
      });
      entry.attempt(() => {
        if (line.includes('\r'))
          throw new UserError('its lines end in CR alone. Save the file with LF or CRLF');
        parser.read(line);
      }, lineNumber);
      if (place === 'last' || place === 'whole') close();
    }
    yield complete.splice(0);
  }
  close();
  yield complete;
}
