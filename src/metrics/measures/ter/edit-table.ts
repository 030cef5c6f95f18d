import { withRoom } from '../../../base/lists.ts';

/** Cells further than this from the diagonal are not searched, as in sacreBLEU. */
const BAND = 25;
const UNREACHED = 2 ** 30;

/** Levenshtein distances from the first `row` words of a hypothesis to the first `column` of a reference. */
export class EditTable {
  // Where the last `align` found errors (1), and the hypothesis word at or before each reference word.
  hypothesisErrors = new Uint8Array(0);
  referenceErrors = new Uint8Array(0);
  partners = new Int32Array(0);
  private reference: Int32Array = new Int32Array(0);
  private length = 0;
  private cells = new Int32Array(0);
  private trialCells = new Int32Array(0);

  /** Prepares for hypotheses of `length` words. */
  reset(length: number, reference: Int32Array): void {
    const size = (length + 1) * (reference.length + 1);
    this.length = length;
    this.reference = reference;
    this.cells = withRoom(this.cells, size).fill(UNREACHED, 0, size);
    this.trialCells = withRoom(this.trialCells, size).fill(UNREACHED, 0, size);
    for (let column = 0; column <= reference.length; column++) this.cells[column] = column;
    this.hypothesisErrors = withRoom(this.hypothesisErrors, length);
    this.referenceErrors = withRoom(this.referenceErrors, reference.length);
    this.partners = withRoom(this.partners, reference.length);
  }

  /** The distance. Ties go to substitution, then to dropping a word of the hypothesis. */
  align(words: Int32Array): number {
    const { cells, reference, hypothesisErrors, referenceErrors, partners } = this;
    const distance = this.fillRows(cells, words, 0);
    const width = reference.length + 1;
    for (let row = this.length, column = reference.length; row > 0 || column > 0;) {
      const cell = row * width + column;
      const error = row > 0 && column > 0 && words[row - 1] === reference[column - 1] ? 0 : 1;
      if (row > 0 && column > 0 && cells[cell] === cells[cell - width - 1] + error) {
        hypothesisErrors[--row] = referenceErrors[--column] = error;
        partners[column] = row;
      } else if (row > 0 && cells[cell] === cells[cell - width] + 1) {
        hypothesisErrors[--row] = 1;
      } else {
        referenceErrors[--column] = 1;
        partners[column] = row - 1;
      }
    }
    return distance;
  }

  /** The distance of words whose first `shared` are those last aligned. */
  distance(words: Int32Array, shared: number): number {
    const { cells, trialCells } = this;
    const width = this.reference.length + 1;
    for (let cell = shared * width; cell < (shared + 1) * width; cell++) trialCells[cell] = cells[cell];
    return this.fillRows(trialCells, words, shared);
  }

  private fillRows(cells: Int32Array, words: Int32Array, lastFilled: number): number {
    const { reference, length } = this;
    const width = reference.length + 1;
    const slope = reference.length / length;
    // A steep diagonal needs a wider band, or neighbouring rows would not meet.
    const band = slope / 2 > BAND ? Math.ceil(slope / 2 + BAND) : BAND;
    for (let row = lastFilled + 1; row <= length; row++) {
      const word = words[row - 1];
      const diagonal = Math.floor(row * slope);
      const end = row === length ? width : Math.min(width, diagonal + band);
      const start = row * width;
      if (diagonal <= band) cells[start] = row;
      let column = Math.max(1, diagonal - band);
      let left = cells[start + column - 1];
      let aboveLeft = cells[start - width + column - 1];
      for (; column < end; column++) {
        const above = cells[start - width + column];
        left = Math.min(aboveLeft + (word === reference[column - 1] ? 0 : 1), Math.min(above, left) + 1);
        cells[start + column] = left;
        aboveLeft = above;
      }
    }
    return cells[(length + 1) * width - 1];
  }
}
