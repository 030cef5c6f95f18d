/** What an array of lines and `Lines` have in common. */
export interface LineList extends Iterable<string> {
  readonly length: number;
  at(index: number): string | undefined;
  filter(test: (line: string, index: number) => unknown): LineList;
  findIndex(test: (line: string, index: number) => unknown): number;
}

/** Line breaks and indentation are layout, not text. */
export const oneLine = (text: string): string => text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' ').trim();

const BLOCK_LINES = 256;

/** Lines kept as bytes, since the JavaScript heap holds only a few gigabytes. They are quickest read in order. */
export class PackedLines implements LineList {
  private readonly blocks: Uint8Array[] = [];
  private unsealed: string[] = [];
  private opened = { block: -1, lines: [] as string[] };

  constructor(...lists: Iterable<string>[]) {
    for (const lines of lists) for (const line of lines) this.push(line);
  }

  get length(): number {
    return this.blocks.length * BLOCK_LINES + this.unsealed.length;
  }

  push(line: string): void {
    if (this.unsealed.push(line) < BLOCK_LINES) return;
    this.blocks.push(new TextEncoder().encode(JSON.stringify(this.unsealed)));
    this.unsealed = [];
  }

  /** `index` must be below `length`. */
  at(index: number): string {
    const block = Math.floor(index / BLOCK_LINES);
    if (block === this.blocks.length) return this.unsealed[index % BLOCK_LINES];
    if (block !== this.opened.block)
      this.opened = { block, lines: JSON.parse(new TextDecoder().decode(this.blocks[block])) as string[] };
    return this.opened.lines[index % BLOCK_LINES];
  }

  filter(test: (line: string, index: number) => unknown): PackedLines {
    const kept = new PackedLines();
    for (let index = 0; index < this.length; index++)
      if (test(this.at(index), index)) kept.push(this.at(index));
    return kept;
  }

  /** The index of the first line that passes, or -1. */
  findIndex(test: (line: string, index: number) => unknown): number {
    for (let index = 0; index < this.length; index++) if (test(this.at(index), index)) return index;
    return -1;
  }

  /** How many lines there are without the blank ones at the end. */
  get filledLength(): number {
    let { length } = this;
    while (length > 0 && !this.at(length - 1).trim()) length--;
    return length;
  }

  *[Symbol.iterator](): Iterator<string> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }
}

/** The line, from 1, on which an offset lies. */
export const lineAt = (text: string, offset: number): number =>
  text.slice(0, offset).split(/\r\n?|\n/).length;
