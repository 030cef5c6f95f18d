/** SRILM's word meshes, as its wlat-format page defines them. */
import { UserError } from '../../base/errors.ts';
import type { Graph } from '../../lattice/graph.ts';
import {
  ArcList,
  Headings,
  type LatticeParser,
  type LatticeSyntax,
  logOfProbability,
  quote,
  readNumber,
  readWholeNumber,
  refuseOversize,
  splitFields,
} from './syntax.ts';

const HEADINGS = ['name', 'numaligns', 'posterior', 'version', 'initial', 'final'];
const BODY = ['align', 'reference', 'hyps', 'info', 'time', 'node'];

class MeshParser implements LatticeParser {
  private readonly list = new ArcList();
  private readonly positions = new Set<number>();
  private declared?: number;
  private total = 1;

  read(line: string): void {
    const [written, value, ...fields] = splitFields(line);
    const keyword = written.toLowerCase();
    if (keyword === 'align') {
      const position = readWholeNumber(value, 'the position');
      if (this.positions.has(position)) throw new UserError(`position ${position} is given twice`);
      if (position >= (this.declared ?? Infinity)) {
        throw new UserError(`position ${position} is past the end, as numaligns is ${this.declared}`);
      }
      this.positions.add(position);
      this.list.addColumn(position, fields, (posterior) => logOfProbability(posterior / this.total));
    } else if (keyword === 'numaligns') {
      this.declared = readWholeNumber(value, 'numaligns');
      refuseOversize(this.declared + 1, 0);
    } else if (keyword === 'posterior') {
      this.total = readNumber(value, 'the total posterior') || 1;
    } else if (keyword === 'node') {
      throw new UserError('this is a word lattice, not a mesh. Have SRILM write a mesh or an HTK lattice');
    } else if (!HEADINGS.includes(keyword) && !BODY.includes(keyword)) {
      throw new UserError(
        `no line of a mesh begins with ${quote(written)}. A column reads "align 0 word 1.0"`,
      );
    }
  }

  finish(): Graph<string> {
    for (let position = 0; position < (this.declared ?? this.positions.size); position++) {
      if (!this.positions.has(position)) throw new UserError(`the line "align ${position}" is missing`);
    }
    return this.list.arcs.sort((a, b) => a.from - b.from);
  }
}

export function meshSyntax(): LatticeSyntax {
  const headings = new Headings();
  return {
    place(line) {
      if (line === '' || line.startsWith('#')) return 'ignored';
      const keyword = splitFields(line)[0].toLowerCase();
      if (HEADINGS.includes(keyword)) return headings.heading(keyword);
      return BODY.includes(keyword) ? headings.body() : 'inside';
    },
    parser: () => new MeshParser(),
  };
}
