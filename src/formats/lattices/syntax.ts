/** What the lattice formats share. Parsers throw a UserError that says what is wrong; the reader adds where. */
import { UserError } from '../../base/errors.ts';
import type { Graph, GraphArc } from '../../lattice/graph.ts';

const MOST_ARCS = 500_000;
const MOST_NODES = 100_000;
/** As in Moses. Recognisers round small posteriors to zero, which must not cut a lattice in two. */
const LEAST_LOG_PROBABILITY = -100;
/** Far past any real score, and far from overflowing in a sum. */
const LARGEST_NUMBER = 1e30;

/** Reads one lattice. */
export interface LatticeParser {
  read(line: string): void;
  finish(): Graph<string>;
}

/**
 * A line begins a lattice, goes on with it, ends it, or is a `whole` one. A line that is `ignored` belongs to
 * none, and neither does a `separator`, which ends the lattice before it, if there is one.
 */
export type Place = 'first' | 'inside' | 'last' | 'whole' | 'ignored' | 'separator';

/** Reads one file. Lattices are told apart without parsing them, so a bad one cannot disturb the next. */
export interface LatticeSyntax {
  /** Is called once for each line, in order. Lines come trimmed. */
  place(line: string): Place;
  parser(): LatticeParser;
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 30 ? `${text.slice(0, 30)}…` : text);
}

/** Splits at spaces and tabs alone: other white space can be part of a word. */
export function splitFields(line: string): string[] {
  return line.split(/[ \t]+/);
}

export function isWholeNumber(text: string): boolean {
  return /^\d{1,15}$/.test(text);
}

export function readWholeNumber(text: string | undefined, what: string): number {
  if (text === undefined) throw new UserError(`${what} is missing`);
  if (!isWholeNumber(text)) throw new UserError(`${what} is ${quote(text)}. It must be a whole number`);
  return Number(text);
}

export function readNumber(text: string | undefined, what: string): number {
  if (!text) throw new UserError(`${what} is missing`);
  if (Math.abs(Number(text)) <= LARGEST_NUMBER) return Number(text);
  throw new UserError(`${what} is ${quote(text)}. It must be a finite number, such as 0.25`);
}

export function logOfProbability(probability: number): number {
  if (probability < 0) throw new UserError(`the probability ${probability} is negative`);
  return Math.max(LEAST_LOG_PROBABILITY, Math.log(probability));
}

export function refuseOversize(nodes: number, arcs: number): void {
  if (nodes <= MOST_NODES && arcs <= MOST_ARCS) return;
  const [limit, unit] = nodes > MOST_NODES ? [MOST_NODES, 'nodes'] : [MOST_ARCS, 'arcs'];
  throw new UserError(
    `it has more than ${limit.toLocaleString('en')} ${unit}. Prune it, or cut the recording into utterances`,
  );
}

/** The arcs of a lattice being read, which is refused as soon as it grows too large. */
export class ArcList {
  readonly arcs: GraphArc<string>[] = [];
  readonly nodes = new Set<number>();

  add(from: number, to: number, label: string | undefined, score: number): void {
    refuseOversize(this.nodes.add(from).add(to).size, this.arcs.push({ from, to, label, score }));
  }

  /** A column of a confusion network, from words and numbers in turn. */
  addColumn(position: number, fields: string[], toScore: (value: number) => number): void {
    if (fields.length === 0) this.add(position, position + 1, undefined, 0);
    for (let at = 0; at < fields.length; at += 2) {
      const value = readNumber(fields[at + 1], `the score of ${quote(fields[at])}`);
      this.add(position, position + 1, fields[at], toScore(value));
    }
  }
}

/** Tells lattices apart where each is a header and a body: a heading begins one if it repeats or follows a body. */
export class Headings {
  private readonly seen = new Set<string>();
  private inBody = false;

  heading(name: string): Place {
    const first = this.inBody || this.seen.has(name);
    if (first) this.reset();
    this.seen.add(name);
    return first ? 'first' : 'inside';
  }

  body(): Place {
    this.inBody = true;
    return 'inside';
  }

  reset(): void {
    this.seen.clear();
    this.inBody = false;
  }
}
