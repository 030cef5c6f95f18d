/**
 * Ways through a band. A step pairs a group of sentences, or skips one sentence of either side. A way's
 * score is the sum of its steps', in natural logs.
 */
import type { Band, Group } from './band.ts';

/** How many source and target sentences a group has. */
export type Shape = readonly [source: number, target: number];

export interface Pairings {
  shapes: readonly Shape[];
  /** Of the group of a shape that ends at a cell. It is asked row by row, and may be minus infinity. */
  score: (row: number, column: number, shape: number) => number;
}

export interface LikelyGroup extends Group {
  /** The share of all ways, by weight, that have it. */
  probability: number;
}

/** The last step of a best way. */
const [PAIRED, SOURCE_SKIPPED, TARGET_SKIPPED] = [0, 1, 2];

const groupAt = (row: number, column: number, [sources, targets]: Shape): Group => ({
  sourceStart: row - sources,
  sourceEnd: row,
  targetStart: column - targets,
  targetEnd: column,
});

/** The best way, where a gap is of one side. It needs a byte for each cell, and so suits a wide band. At most 16 shapes. */
export function bestWay(
  band: Band,
  { shapes, score }: Pairings,
  { open: skip, extend: skipMore }: Omit<Gap, 'shape'>,
): { groups: Group[]; score: number } {
  const { lows, highs } = band;
  const width = highs[highs.length - 1] + 1;
  const depth = Math.max(...shapes.map(([sources]) => sources)) + 1;
  // The last few rows: the best score in any state, and with the source skipped.
  const best = new Float64Array(depth * width);
  const sourceSkipped = new Float64Array(width).fill(-Infinity);
  // Two bits for the best state, one for each side whose skip goes on from another, and the shape.
  const trail = new Uint8Array(band.size);
  for (let row = 0, cell = 0; row < lows.length; row++) {
    const here = (row % depth) * width;
    const above = ((row + depth - 1) % depth) * width;
    let targetSkipped = -Infinity;
    for (let column = lows[row]; column <= highs[row]; column++, cell++) {
      let paired = cell === 0 ? 0 : -Infinity;
      let marks = 0;
      for (let shape = 0; shape < shapes.length; shape++) {
        const top = row - shapes[shape][0];
        const left = column - shapes[shape][1];
        if (top < 0 || left < lows[top] || left > highs[top]) continue;
        const total = best[(top % depth) * width + left] + score(row, column, shape);
        if (total <= paired) continue;
        paired = total;
        marks = shape << 4;
      }
      const down = row > 0 && column <= highs[row - 1] ? best[above + column] + skip : -Infinity;
      const across = column > lows[row] ? best[here + column - 1] + skip : -Infinity;
      if (sourceSkipped[column] + skipMore > down) marks |= 4 * SOURCE_SKIPPED;
      if (targetSkipped + skipMore > across) marks |= 4 * TARGET_SKIPPED;
      sourceSkipped[column] = Math.max(down, sourceSkipped[column] + skipMore);
      targetSkipped = Math.max(across, targetSkipped + skipMore);
      const most = (best[here + column] = Math.max(paired, sourceSkipped[column], targetSkipped));
      trail[cell] =
        marks | (most === paired ? PAIRED : most === targetSkipped ? TARGET_SKIPPED : SOURCE_SKIPPED);
    }
  }
  const groups: Group[] = [];
  for (let row = lows.length - 1, column = width - 1, skipping = 0; row + column > 0;) {
    const marks = trail[band.cell(row, column)];
    const state = skipping || marks & 3;
    skipping = marks & (4 * state) ? state : 0;
    if (state === SOURCE_SKIPPED) row--;
    else if (state === TARGET_SKIPPED) column--;
    else {
      const group = groupAt(row, column, shapes[marks >> 4]);
      groups.push(group);
      [row, column] = [group.sourceStart, group.targetStart];
    }
  }
  return { groups: groups.reverse(), score: best[((lows.length - 1) % depth) * width + width - 1] };
}

function logAdd(one: number, other: number): number {
  const gap = Math.abs(one - other);
  // The gap is not a number where both are impossible.
  return gap < 30 ? Math.max(one, other) + Math.log1p(Math.exp(-gap)) : Math.max(one, other);
}

/** A way to leave sentences without a partner: one of each side that the shape has, again and again. */
export interface Gap {
  shape: Shape;
  /** The scores of its first step, and of each further one. */
  open: number;
  extend: number;
}

export interface Beliefs {
  /** In order of their ends. Those over a half cannot overlap or cross. */
  groups: LikelyGroup[];
  /** By side and sentence, the probability that it is in a gap. */
  skipped: [Float64Array, Float64Array];
}

/** Sums over all ways, forward and backward. It gives the groups that are more likely than `least`. */
export function weighWays(
  band: Band,
  { shapes, score }: Pairings,
  gaps: readonly Gap[],
  least: number,
): Beliefs {
  const { lows, highs, size } = band;
  const scores = new Float32Array(size * shapes.length).fill(-Infinity);
  // The weight of the ways to a cell: of all, and of those whose last step is in each gap.
  const reaching = new Float64Array(size);
  const inGap = new Float64Array(size * gaps.length).fill(-Infinity);
  // Any way may open a gap, so one that is in it already needs only the rest of what going on weighs.
  const onward = gaps.map(({ open, extend }) => Math.log(Math.exp(extend) - Math.exp(open)));
  const startOf = (row: number, column: number, shape: Shape): number =>
    band.cell(row - shape[0], column - shape[1]);
  for (let row = 0, cell = 0; row < lows.length; row++) {
    for (let column = lows[row]; column <= highs[row]; column++, cell++) {
      let total = cell === 0 ? 0 : -Infinity;
      for (let shape = 0, at = cell * shapes.length; shape < shapes.length; shape++, at++) {
        const start = startOf(row, column, shapes[shape]);
        if (start < 0) continue;
        scores[at] = score(row, column, shape);
        total = logAdd(total, reaching[start] + scores[at]);
      }
      for (let gap = 0, at = cell * gaps.length; gap < gaps.length; gap++, at++) {
        const start = startOf(row, column, gaps[gap].shape);
        if (start < 0) continue;
        inGap[at] = logAdd(reaching[start] + gaps[gap].open, inGap[start * gaps.length + gap] + onward[gap]);
        total = logAdd(total, inGap[at]);
      }
      reaching[cell] = total;
    }
  }

  const groups: LikelyGroup[] = [];
  const skipped: Beliefs['skipped'] = [
    new Float64Array(lows.length - 1),
    new Float64Array(highs[lows.length - 1]),
  ];
  // The same from a cell to the end, divided by the weight of all ways.
  const leaving = new Float64Array(size).fill(-Infinity);
  const goingOn = new Float64Array(size * gaps.length).fill(-Infinity);
  leaving[size - 1] = -reaching[size - 1];
  for (let row = lows.length - 1, cell = size - 1; row >= 0; row--) {
    for (let column = highs[row]; column >= lows[row]; column--, cell--) {
      for (let gap = 0, at = cell * gaps.length; gap < gaps.length; gap++, at++) {
        const { shape, open } = gaps[gap];
        const start = startOf(row, column, shape);
        if (start < 0) continue;
        const rest = logAdd(goingOn[at], leaving[cell]);
        leaving[start] = logAdd(leaving[start], open + rest);
        goingOn[start * gaps.length + gap] = onward[gap] + rest;
        const probability = Math.exp(inGap[at] + rest);
        if (shape[0] > 0) skipped[0][row - 1] += probability;
        if (shape[1] > 0) skipped[1][column - 1] += probability;
      }
      for (let shape = 0, at = cell * shapes.length; shape < shapes.length; shape++, at++) {
        if (scores[at] === -Infinity) continue;
        const start = startOf(row, column, shapes[shape]);
        const rest = scores[at] + leaving[cell];
        leaving[start] = logAdd(leaving[start], rest);
        if (reaching[start] + rest > Math.log(least))
          groups.push({
            ...groupAt(row, column, shapes[shape]),
            probability: Math.exp(reaching[start] + rest),
          });
      }
    }
  }
  return { groups: groups.reverse(), skipped };
}
