import { FloatList, IntList } from '../base/lists.ts';
import type { TuningProblem } from './problem.ts';

/** How far to step past the last point at which anything changes. */
const OVERSHOOT = 0.01;
/** An interval narrower than this is rounding error. */
const NARROWEST = 1e-7;

/** Exact search for the best score along a line through weight space (Och 2003). */
export class LineSearch {
  private readonly problem: TuningProblem;
  // Along the line, a candidate scores its intercept plus the step times its slope.
  private readonly intercepts: Float64Array;
  private readonly slopes: Float64Array;
  // The steps at which one candidate takes over from another.
  private readonly crossings = new FloatList();
  private readonly losers = new IntList();
  private readonly winners = new IntList();
  private readonly contenders = new IntList();

  constructor(problem: TuningProblem, weights: Float64Array) {
    this.problem = problem;
    this.intercepts = problem.modelScores(weights);
    this.slopes = new Float64Array(problem.size);
  }

  /** Moves `weights` to the best point within `reach` along `direction`; returns the score there. */
  improve(weights: Float64Array, direction: Float64Array, reach = Infinity): number {
    const { problem, intercepts, slopes, crossings } = this;
    problem.modelScores(direction, slopes);
    crossings.length = this.losers.length = this.winners.length = 0;
    const totals = problem.totals(problem.sentences.map((sentence) => this.traceEnvelope(sentence)));

    const steps = crossings.items;
    const order = new Int32Array(crossings.length).map((_, at) => at).sort((a, b) => steps[a] - steps[b]);
    let best = { step: 0, score: -Infinity };
    for (let at = 0; at <= order.length; at++) {
      const low = Math.max(-reach, at > 0 ? steps[order[at - 1]] : -Infinity);
      const high = Math.min(reach, at < order.length ? steps[order[at]] : Infinity);
      if (high - low > NARROWEST) {
        const score = problem.metric.score(totals);
        const step =
          low < 0 && high > 0
            ? 0
            : low === -Infinity
              ? high - OVERSHOOT
              : high === Infinity
                ? low + OVERSHOOT
                : (low + high) / 2;
        if (score > best.score || (score === best.score && Math.abs(step) < Math.abs(best.step)))
          best = { step, score };
      }
      if (at === order.length) break;
      problem.addStatistics(totals, this.losers.items[order[at]], -1);
      problem.addStatistics(totals, this.winners.items[order[at]], 1);
    }

    const { step, score } = best;
    direction.forEach((value, feature) => (weights[feature] += step * value));
    if (step !== 0) for (let at = 0; at < intercepts.length; at++) intercepts[at] += step * slopes[at];
    return score;
  }

  /** Records the sentence's crossings, and returns its best candidate before the first. */
  private traceEnvelope(sentence: number): number {
    const { intercepts, slopes, contenders } = this;
    const { starts } = this.problem.candidates;
    let left = starts[sentence];
    let right = left;
    contenders.length = 0;
    for (let line = left; line < starts[sentence + 1]; line++) {
      const slope = slopes[line];
      if (slope < slopes[left] || (slope === slopes[left] && intercepts[line] > intercepts[left]))
        left = line;
      if (slope > slopes[right] || (slope === slopes[right] && intercepts[line] > intercepts[right]))
        right = line;
      contenders.push(line);
    }
    if (slopes[left] < slopes[right]) this.traceBetween(left, right, 0, contenders.length);
    return left;
  }

  /** Only a line that passes above the point where two lines of the envelope meet can come between them. */
  private traceBetween(left: number, right: number, from: number, to: number): void {
    const { intercepts, slopes, contenders } = this;
    const step = (intercepts[left] - intercepts[right]) / (slopes[right] - slopes[left]);
    const floor = intercepts[left] + step * slopes[left] + 1e-9;
    const start = contenders.length;
    let top = -1;
    let topHeight = floor;
    for (let at = from; at < to; at++) {
      const line = contenders.items[at];
      const height = intercepts[line] + step * slopes[line];
      if (height <= floor || slopes[line] <= slopes[left] || slopes[line] >= slopes[right]) continue;
      contenders.push(line);
      if (height > topHeight) {
        top = line;
        topHeight = height;
      }
    }
    if (top < 0) {
      this.crossings.push(step);
      this.losers.push(left);
      this.winners.push(right);
      return;
    }
    const end = contenders.length;
    this.traceBetween(left, top, start, end);
    this.traceBetween(top, right, start, end);
  }
}
