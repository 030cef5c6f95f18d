/** The confusion networks of Moses: a column of words and scores on each line, and a blank line to end. */
import type { Graph } from '../../lattice/graph.ts';
import { ArcList, type LatticeSyntax, splitFields } from './syntax.ts';

/** Scores are left as they are written. */
export function cnSyntax(): LatticeSyntax {
  return {
    place: (line) => (line === '' ? 'last' : 'inside'),
    parser() {
      const list = new ArcList();
      let columns = 0;
      return {
        read(line) {
          if (line !== '') list.addColumn(columns++, splitFields(line), (score) => score);
        },
        finish: () => list.arcs,
      };
    },
  };
}

/** Lines that each end in a line feed. An empty network gets a column, as Moses stops reading at one without. */
export function formatCn(network: Graph<string>): string {
  const columns: string[][] = [];
  for (const { from, label = '*EPS*', score } of network) {
    (columns[from] ??= []).push(`${label} ${Number(Math.exp(score).toPrecision(7))}`);
  }
  return columns.map((column) => `${column.join(' ')}\n`).join('') || '*EPS* 1\n';
}
