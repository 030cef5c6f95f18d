/** The Python Lattice Format of Moses: on each line a tuple of nodes, each a tuple of (word, score, jump). */
import { UserError } from '../../base/errors.ts';
import { type Graph, normalizeScores, tidy } from '../../lattice/graph.ts';
import {
  ArcList,
  type LatticeParser,
  type LatticeSyntax,
  quote,
  readNumber,
  readWholeNumber,
} from './syntax.ts';

const WORD = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy;
const VALUE = /[^\s,()]+/y;

class PlfParser implements LatticeParser {
  private readonly list = new ArcList();
  private line = '';
  private at = 0;
  private node = 0;

  read(line: string): void {
    if (line === '') return;
    this.line = line;
    this.tuple(() => {
      this.tuple(() => this.arc());
      this.node++;
    });
    if (this.at < line.length) throw this.expected('the end of the line');
  }

  finish(): Graph<string> {
    const { arcs } = this.list;
    const stray = arcs.find(({ to }) => to > this.node);
    if (stray) {
      const { from, to, label = '' } = stray;
      throw new UserError(
        `${quote(label)} jumps past the end: its jump is ${to - from}, and at most ${this.node - from} fits`,
      );
    }
    return arcs.length > 0 ? tidy(arcs, 0, [this.node]) : [];
  }

  private arc(): void {
    const fields: string[] = [];
    this.tuple(() =>
      fields.push(fields.length > 0 ? this.match(VALUE, 'a number') : this.match(WORD, 'a word in quotes')),
    );
    const [quoted = '', first, ...others] = fields;
    const word = quoted.slice(1, -1).replace(/\\(.)/gs, '$1');
    const name = quote(word);
    const score = readNumber(first, `the score of ${name}`);
    // Moses also wrote confusion networks this way, with probabilities and no jumps.
    const jump = readWholeNumber(others.pop() ?? (score <= 1 ? '1' : undefined), `the jump of ${name}`);
    if (jump === 0)
      throw new UserError(`${name} has a jump of 0, which makes a cycle. A jump must be 1 or more`);
    for (const other of others) readNumber(other.slice(other.indexOf('=') + 1), `a further score of ${name}`);
    this.list.add(this.node, this.node + jump, word, score);
  }

  private tuple(readItem: () => void): void {
    if (!this.take('(')) throw this.expected('"("');
    while (!this.take(')')) {
      readItem();
      if (!this.take(',') && this.line[this.at] !== ')') throw this.expected('"," or ")"');
    }
  }

  private take(character: string): boolean {
    while (this.line[this.at] === ' ' || this.line[this.at] === '\t') this.at++;
    if (this.line[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp, what: string): string {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.line)?.[0];
    if (text === undefined) throw this.expected(what);
    this.at += text.length;
    return text;
  }

  private expected(what: string): UserError {
    const found = this.at < this.line.length ? quote(this.line.slice(this.at)) : 'the end of the line';
    return new UserError(
      `expected ${what} but found ${found}. PLF has one lattice a line, such as ((('word',1.0,1),),)`,
    );
  }
}

/** Scores are left as they are written. */
export function plfSyntax(): LatticeSyntax {
  return { place: () => 'whole', parser: () => new PlfParser() };
}

/** One line, with probabilities that sum to 1 at each node: Moses expects no logs, and nobody can mistake these. */
export function formatPlf(graph: Graph<string>): string {
  const nodes: string[] = [];
  for (const { from, to, label = '*EPS*', score } of normalizeScores(graph)) {
    const probability = Number(Math.exp(score).toPrecision(7));
    nodes[from] = `${nodes[from] ?? ''}('${label.replace(/['\\]/g, '\\$&')}',${probability},${to - from}),`;
  }
  return `(${nodes.map((arcs) => `(${arcs}),`).join('')})`;
}
