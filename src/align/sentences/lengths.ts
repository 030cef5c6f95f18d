/** How well the lengths of two groups of sentences fit, as a log ratio against chance. */
import type { Group } from './band.ts';
import type { Bitext, Side } from './side.ts';

export const MOST_JOINED = 5;
/** Characters added to every length, since the ratio of two short ones says little. */
const PADDING = 8;

export interface LengthFit {
  /** Target characters for each source character. */
  ratio: number;
  /** Scales the variance of the log of a group's own ratio. */
  spread: number;
}

interface Measures {
  /** By `MOST_JOINED * end + count - 1`, for the `count` sentences before `end`. */
  logs: Float32Array;
  /** Minus the log density of that, among all such runs. */
  surprises: Float32Array;
  variances: Float32Array;
}

const lengthOf = ({ offsets }: Side, start: number, end: number): number => offsets[end] - offsets[start];
/** In characters of an alphabet. A Han character says about three times as much, which the ratio shows. */
const scalesOf = (ratio: number): number[] => [Math.max(1, ratio), Math.max(1, 1 / ratio)];
const varianceAt = (length: number): number => 0.01 + 3 / (length + PADDING);
const logOf = (length: number): number => Math.log(length + PADDING);

function measure(side: Side, scale: number): Measures {
  const [logs, surprises, variances] = [0, 1, 2].map(() => new Float32Array(MOST_JOINED * (side.count + 1)));
  // Two imagined sentences of usual length keep a short text from being too sure of its own.
  let [sum, squares] = [2 * logOf(80), 2 * (logOf(80) ** 2 + 0.6)];
  for (let at = 0; at < side.count; at++) {
    const log = logOf(scale * lengthOf(side, at, at + 1));
    sum += log;
    squares += log * log;
  }
  const mean = sum / (side.count + 2);
  const variance = Math.max(0.05, squares / (side.count + 2) - mean * mean);
  for (let count = 1; count <= MOST_JOINED; count++) {
    // A sum of log-normal lengths is nearly log-normal.
    const own = Math.log1p(Math.expm1(variance) / count);
    const middle = mean + Math.log(count) + (variance - own) / 2;
    for (let end = count, at = MOST_JOINED * end + count - 1; end <= side.count; end++, at += MOST_JOINED) {
      const length = scale * lengthOf(side, end - count, end);
      logs[at] = logOf(length);
      variances[at] = varianceAt(length);
      surprises[at] = Math.log(own) / 2 + tail((logOf(length + PADDING * (count - 1)) - middle) ** 2 / own);
    }
  }
  return { logs, surprises, variances };
}

/** Student's t with five degrees of freedom, since translators add and drop whole clauses. */
const tail = (squared: number): number => 3 * Math.log(1 + squared / 5);

export type LengthScore = (row: number, column: number, sources: number, targets: number) => number;

export function lengthScorer(bitext: Bitext, { ratio, spread }: LengthFit): LengthScore {
  const [source, target] = scalesOf(ratio).map((scale, side) => measure(bitext[side], scale));
  for (const { surprises, variances } of [source, target]) {
    for (let at = 0; at < variances.length; at++) {
      variances[at] *= spread / 2;
      surprises[at] = (surprises[at] - Math.log(2 * variances[at]) / 2) / 2;
    }
  }
  return (row, column, sources, targets) => {
    const one = MOST_JOINED * row + sources - 1;
    const other = MOST_JOINED * column + targets - 1;
    const gap = source.logs[one] - target.logs[other];
    const variance = source.variances[one] + target.variances[other];
    return source.surprises[one] + target.surprises[other] - tail((gap * gap) / variance);
  };
}

/** The fit that the groups show, drawn towards an earlier one while they are few. */
export function fitLengths(
  bitexts: readonly Bitext[],
  groups: readonly Group[][],
  earlier: LengthFit,
): LengthFit {
  const lengths = bitexts.flatMap(([source, target], at) =>
    groups[at].map((group) => [
      lengthOf(source, group.sourceStart, group.sourceEnd),
      lengthOf(target, group.targetStart, group.targetEnd),
    ]),
  );
  const ratio =
    lengths.reduce((total, [, length]) => total + length, 100 * earlier.ratio) /
    lengths.reduce((total, [length]) => total + length, 100);
  const [sourceScale, targetScale] = scalesOf(ratio);
  let squares = 10;
  for (const [source, target] of lengths) {
    const [one, other] = [source * sourceScale, target * targetScale];
    squares += Math.min(6, (logOf(one) - logOf(other)) ** 2 / varianceAt((one + other) / 2));
  }
  return { ratio, spread: squares / (lengths.length + 10) };
}
