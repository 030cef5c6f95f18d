/** HTK's Standard Lattice Format, as HTK, SRILM, PocketSphinx and Kaldi's converter write it. */
import { UserError } from '../../base/errors.ts';
import { type Graph, tidy } from '../../lattice/graph.ts';
import type { ReadOptions } from '../../io/text-file.ts';
import { type Fields, readFields, shortName, unescapeWord } from './slf-fields.ts';
import {
  ArcList,
  Headings,
  type LatticeParser,
  type LatticeSyntax,
  logOfProbability,
  readNumber,
  readWholeNumber,
  refuseOversize,
} from './syntax.ts';

const HEADINGS = 'V U N L SUBLAT base lmname lmscale acscale wdpenalty start end'.split(' ');
const BEFORE_START = -1;

type SlfOptions = ReadOptions & { acousticScale?: number };

interface Node {
  word?: string;
  time?: number;
  acoustic: number;
}

function numberIn(fields: Fields, name: string): number | undefined {
  return fields.has(name) ? readNumber(fields.get(name), `${name}=`) : undefined;
}

/** Turns the scores of a lattice with this header into natural logs, on the language model's scale. */
class Scales {
  readonly acoustic: number;
  readonly wordPenalty: number;
  private readonly base: number;
  private readonly others: [name: string, scale: number][];

  constructor(header: Fields, acousticScale?: number) {
    this.base = numberIn(header, 'base') ?? Math.E;
    if (this.base < 0 || this.base === 1)
      throw new UserError(`base=${this.base} is not a base of logarithms`);
    const scale = (name: string): number => numberIn(header, name) ?? 1;
    // Dividing keeps the order of the paths, and makes their posteriors meaningful.
    const divisor = scale('lmscale') > 0 ? scale('lmscale') : 1;
    this.acoustic = acousticScale ?? scale('acscale') / divisor;
    this.wordPenalty = numberIn(header, 'wdpenalty') ? this.log(header, 'wdpenalty') / divisor : 0;
    this.others = [
      ['l', scale('lmscale') / divisor],
      ['n', scale('ngscale') / divisor],
      ['r', scale('prscale') / divisor],
    ];
  }

  log(fields: Fields, name: string): number {
    const value = numberIn(fields, name);
    if (value === undefined) return 0;
    return this.base === 0 ? logOfProbability(value) : value * Math.log(this.base);
  }

  score(link: Fields): number {
    return this.others.reduce(
      (sum, [name, scale]) => sum + scale * this.log(link, name),
      this.acoustic * this.log(link, 'a'),
    );
  }
}

class SlfParser implements LatticeParser {
  private readonly options: SlfOptions;
  private readonly header: Fields = new Map();
  private scales = new Scales(this.header);
  private readonly nodes = new Map<number, Node>();
  private readonly list = new ArcList();
  private readonly links: { posterior?: number; hasAcoustic: boolean }[] = [];

  constructor(options: SlfOptions) {
    this.options = options;
  }

  read(line: string): void {
    const fields = readFields(line);
    if (fields.has('SUBLAT') || (fields.has('I') && fields.has('L'))) {
      throw new UserError('it has sub-lattices, which belong to grammars. Expand them with HBuild');
    }
    const written = fields.get('W');
    const word = written && unescapeWord(written, this.options.encoding);
    if (fields.has('J')) {
      this.list.add(this.nodeIn(fields, 'S'), this.nodeIn(fields, 'E'), word, this.scales.score(fields));
      this.links.push({ posterior: numberIn(fields, 'p'), hasAcoustic: fields.has('a') });
    } else if (fields.has('I')) {
      const node = { word, time: numberIn(fields, 't'), acoustic: this.scales.log(fields, 'a') };
      refuseOversize(this.nodes.set(this.nodeIn(fields, 'I'), node).size, 0);
    } else {
      for (const [name, value] of fields) this.header.set(name, value);
      refuseOversize(numberIn(this.header, 'N') ?? 0, numberIn(this.header, 'L') ?? 0);
      this.scales = new Scales(this.header, this.options.acousticScale);
    }
  }

  finish(): Graph<string> {
    const { arcs } = this.list;
    const declared = numberIn(this.header, 'L') ?? arcs.length;
    if (declared !== arcs.length) {
      throw new UserError(
        `its header says L=${declared} but it has ${arcs.length} links. It may be cut short`,
      );
    }
    if (arcs.length === 0 && this.nodes.size === 0) return [];
    this.completeArcs();
    const start = this.terminal('start');
    const end = this.terminal('end');
    const label = this.nodes.get(start)?.word;
    if (label === undefined) return tidy(arcs, start, [end]);
    return tidy([{ from: BEFORE_START, to: start, label, score: 0 }, ...arcs], BEFORE_START, [end]);
  }

  private nodeIn(fields: Fields, name: string): number {
    const node = readWholeNumber(fields.get(name), `the node ${name}=`);
    const count = numberIn(this.header, 'N') ?? Infinity;
    if (node >= count) throw new UserError(`${name}=${node} is past the end, as the header says N=${count}`);
    return node;
  }

  /** Gives each link what its end node holds, and settles its score. */
  private completeArcs(): void {
    const { arcs } = this.list;
    const byPosteriors =
      this.options.acousticScale === undefined &&
      this.links.every(({ posterior }) => posterior !== undefined);
    const leaving = new Map<number, number>();
    arcs.forEach(({ from }, at) =>
      leaving.set(from, (leaving.get(from) ?? 0) + (this.links[at].posterior ?? 0)),
    );
    arcs.forEach((arc, at) => {
      const { posterior = 0, hasAcoustic } = this.links[at];
      const node = this.nodes.get(arc.to);
      arc.label ??= node?.word;
      if (!hasAcoustic) arc.score += this.scales.acoustic * (node?.acoustic ?? 0);
      if (arc.label !== undefined && arc.label !== '!NULL') arc.score += this.scales.wordPenalty;
      // A product of posteriors would count each shared stretch again; a link's share of its node does not.
      if (byPosteriors) arc.score = logOfProbability(posterior / Math.abs(leaving.get(arc.from) || 1));
    });
  }

  /** The node that the header names, or else the only one that fits, or else the earliest or latest that does. */
  private terminal(side: 'start' | 'end'): number {
    if (this.header.has(side)) return this.nodeIn(this.header, side);
    const { arcs, nodes: linked } = this.list;
    const inner = new Set(arcs.map(({ from, to }) => (side === 'start' ? to : from)));
    const candidates = [...(arcs.length > 0 ? linked : this.nodes.keys())].filter((node) => !inner.has(node));
    // Without a candidate there is a cycle, which tidying reports.
    if (candidates.length < 2) return candidates[0] ?? 0;
    const rank = (node: number): number => (side === 'start' ? 1 : -1) * (this.nodes.get(node)?.time ?? NaN);
    const best = candidates.reduce((best, node) => (rank(node) < rank(best) ? node : best));
    const rival = candidates.find((node) => node !== best && !(rank(best) < rank(node)));
    if (rival === undefined) return best;
    throw new UserError(
      `nodes ${best} and ${rival} could both be its ${side}. Name one in the header with ${side}=`,
    );
  }
}

export function slfSyntax(options: SlfOptions): LatticeSyntax {
  const headings = new Headings();
  let inSublattice = false;
  return {
    place(line) {
      // A master lattice file names each lattice in quotes, and ends it with a full stop.
      if (line === '' || line.startsWith('#') || line.startsWith('"')) return 'ignored';
      if (line === '.') {
        const place = inSublattice ? 'ignored' : 'separator';
        inSublattice = false;
        headings.reset();
        return place;
      }
      const name = shortName(/^\w+(?==)/.exec(line)?.[0] ?? '');
      inSublattice ||= name === 'SUBLAT';
      if (HEADINGS.includes(name)) return headings.heading(name);
      return name === 'I' || name === 'J' ? headings.body() : 'inside';
    },
    parser: () => new SlfParser(options),
  };
}
