import { PackedLines } from '../../../base/lines.ts';
import type { Table } from './table.ts';

/** Rows of cells, kept outside the JavaScript heap. They are quickest read in order. */
export class PackedRows {
  private readonly rows = new PackedLines();

  get length(): number {
    return this.rows.length;
  }

  push(cells: readonly string[]): void {
    this.rows.push(JSON.stringify(cells));
  }

  toTable(name: string): Table {
    return { name, rowCount: this.length, row: (index) => JSON.parse(this.rows.at(index)) as string[] };
  }
}
