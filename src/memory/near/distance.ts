/** Edit distance from one sequence to many, 32 rows of the table at a time (Myers 1999, with Hyyrö's blocks). */
export class DistanceFrom {
  private readonly length: number;
  private readonly blocks: number;
  /** By symbol, its row of `places`. Row 0 is for the symbols that the sequence lacks. */
  private readonly rows: Uint16Array;
  /** A row has a bit for each place at which its symbol stands. */
  private readonly places: Int32Array;
  private readonly rises: Int32Array;
  private readonly falls: Int32Array;

  /** A negative symbol equals nothing. `rows` has a zero for each symbol, and is the caller's to clear again. */
  constructor(symbols: readonly number[], rows: Uint16Array) {
    this.length = symbols.length;
    this.blocks = Math.ceil(symbols.length / 32);
    this.rows = rows;
    this.places = new Int32Array((symbols.length + 1) * this.blocks);
    this.rises = new Int32Array(this.blocks);
    this.falls = new Int32Array(this.blocks);
    symbols.forEach((symbol, at) => {
      if (symbol < 0) return;
      rows[symbol] ||= at + 1;
      this.places[rows[symbol] * this.blocks + (at >> 5)] |= 1 << at;
    });
  }

  to(other: Int32Array | Uint16Array, start: number, end: number): number {
    const { blocks, rows, places, rises, falls } = this;
    for (let block = 0; block < blocks; block++) {
      rises[block] = -1;
      falls[block] = 0;
    }
    const last = (this.length - 1) & 31;
    let distance = this.length;
    for (let at = start; at < end; at++) {
      const row = rows[other[at]] * blocks;
      let gains = 0;
      let losses = 0;
      let gainCarry = 1;
      let lossCarry = 0;
      for (let block = 0; block < blocks; block++) {
        const rise = rises[block];
        const equal = places[row + block] | lossCarry;
        const level = ((((equal & rise) + rise) | 0) ^ rise) | equal | falls[block];
        gains = falls[block] | ~(level | rise);
        losses = level & rise;
        const gainsBelow = (gains << 1) | gainCarry;
        rises[block] = (losses << 1) | lossCarry | ~(level | gainsBelow);
        falls[block] = gainsBelow & level;
        gainCarry = gains >>> 31;
        lossCarry = losses >>> 31;
      }
      distance += ((gains >>> last) & 1) - ((losses >>> last) & 1);
    }
    return distance;
  }
}
