/** The part of the grid of two texts that is searched. Cell (i, j) lies after i source and j target sentences. */

/** Sentences that translate each other, as half-open ranges. */
export interface Group {
  sourceStart: number;
  sourceEnd: number;
  targetStart: number;
  targetEnd: number;
}

export type Point = readonly [source: number, target: number];

export class Band {
  /** Row i has the columns from `lows[i]` to `highs[i]`, both included. Neither ever falls. */
  readonly lows: Int32Array;
  readonly highs: Int32Array;
  readonly size: number;
  private readonly firsts: Float64Array;

  constructor(lows: Int32Array, highs: Int32Array) {
    this.lows = lows;
    this.highs = highs;
    this.firsts = new Float64Array(lows.length);
    let size = 0;
    for (let row = 0; row < lows.length; row++) {
      this.firsts[row] = size - lows[row];
      size += highs[row] - lows[row] + 1;
    }
    this.size = size;
  }

  /** The cell's number, counted along the rows, or -1 if it is outside. */
  cell(row: number, column: number): number {
    return row < 0 || column < this.lows[row] || column > this.highs[row] ? -1 : this.firsts[row] + column;
  }
}

/**
 * All within `radius` of a way through the points, which run from (0, 0) to the last cell. Between two
 * points the way is not known, so it may stray from the straight line by `slack` columns.
 */
export function bandThrough(points: readonly Point[], radius: number, slack: number): Band {
  const [rows, columns] = points[points.length - 1];
  const lows = new Int32Array(rows + 1).fill(columns);
  const highs = new Int32Array(rows + 1);
  for (let at = 0; at < points.length; at++) {
    const [[top, left], [bottom, right]] = [points[Math.max(0, at - 1)], points[at]];
    const slope = (right - left) / (bottom - top + 1);
    for (let row = top; row <= bottom; row++) {
      const column = left + slope * (row - top);
      lows[row] = Math.min(lows[row], Math.max(left, Math.floor(column - slack)));
      highs[row] = Math.max(highs[row], Math.min(right, Math.ceil(column + slope + slack)));
    }
  }
  return new Band(
    lows.map((_, row) => Math.max(0, lows[Math.max(0, row - radius)] - radius)),
    highs.map((_, row) => Math.min(columns, highs[Math.min(rows, row + radius)] + radius)),
  );
}

export const cornersOf = (groups: readonly Group[], end: Point): Point[] => [
  [0, 0],
  ...groups.flatMap((group): Point[] => [
    [group.sourceStart, group.targetStart],
    [group.sourceEnd, group.targetEnd],
  ]),
  end,
];
