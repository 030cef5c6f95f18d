import { IntList } from '../base/lists.ts';
import { FIRST_GAP } from '../rules/rule-table.ts';
import type { CompactForests } from './compact-forest.ts';
import { NONE } from './forest.ts';

/** A derivation's score along a line through weight space. */
interface Line {
  intercept: number;
  slope: number;
}

/** Finds every derivation of one forest that is the best somewhere on a stretch of a line through weight space. */
export class ForestEnvelope {
  private readonly forests: CompactForests;
  private readonly firstEdge: number;
  private readonly intercepts: Float64Array;
  private readonly slopes: Float64Array;
  private readonly inside: Float64Array;
  private readonly bestEdges: Int32Array;
  private readonly words = new IntList();
  private readonly values: Float64Array;

  constructor(forests: CompactForests, index: number, weights: Float64Array, direction: Float64Array) {
    const { edgeStarts, heads, values, featureCount } = forests;
    this.forests = forests;
    this.firstEdge = edgeStarts[index];
    this.intercepts = new Float64Array(edgeStarts[index + 1] - this.firstEdge);
    this.slopes = new Float64Array(this.intercepts.length);
    for (let edge = 0, at = this.firstEdge * featureCount; edge < this.slopes.length; edge++) {
      let intercept = 0;
      let slope = 0;
      for (let feature = 0; feature < featureCount; feature++, at++) {
        intercept += weights[feature] * values[at];
        slope += direction[feature] * values[at];
      }
      this.intercepts[edge] = intercept;
      this.slopes[edge] = slope;
    }
    this.inside = new Float64Array(heads[edgeStarts[index + 1] - 1] + 1);
    this.bestEdges = new Int32Array(this.inside.length);
    this.values = new Float64Array(featureCount);
  }

  /** Whatever beats two lines of the envelope where they meet lies between them (Eisner and Severance 1976). */
  trace(reach: number, visit: (words: Int32Array, values: Float64Array) => void): void {
    const between = (left: Line, right: Line): void => {
      if (right.slope - left.slope < 1e-9) return;
      const step = (left.intercept - right.intercept) / (right.slope - left.slope);
      const middle = this.bestAt(step);
      if (middle.intercept + step * middle.slope < left.intercept + step * left.slope + 1e-7) return;
      visit(this.words.view(), this.values);
      between(left, middle);
      between(middle, right);
    };
    const [left, right] = [-reach, reach].map((step) => {
      const line = this.bestAt(step);
      visit(this.words.view(), this.values);
      return line;
    });
    between(left, right);
  }

  /** Leaves the best derivation in `words` and `values`. */
  private bestAt(step: number): Line {
    const { heads, firstTails, secondTails } = this.forests;
    const { inside, intercepts, slopes, firstEdge } = this;
    inside.fill(-Infinity);
    for (let own = 0, edge = firstEdge; own < slopes.length; own++, edge++) {
      let score = intercepts[own] + step * slopes[own];
      if (firstTails[edge] !== NONE) score += inside[firstTails[edge]];
      if (secondTails[edge] !== NONE) score += inside[secondTails[edge]];
      if (score <= inside[heads[edge]]) continue;
      inside[heads[edge]] = score;
      this.bestEdges[heads[edge]] = edge;
    }
    const line = { intercept: 0, slope: 0 };
    this.words.length = 0;
    this.values.fill(0);
    this.read(inside.length - 1, line);
    return line;
  }

  private read(node: number, line: Line): void {
    const { firstTails, secondTails, values, featureCount, patternStarts, patterns } = this.forests;
    const edge = this.bestEdges[node];
    line.intercept += this.intercepts[edge - this.firstEdge];
    line.slope += this.slopes[edge - this.firstEdge];
    for (let feature = 0; feature < featureCount; feature++)
      this.values[feature] += values[edge * featureCount + feature];
    for (let at = patternStarts[edge]; at < patternStarts[edge + 1]; at++) {
      if (patterns[at] >= 0) this.words.push(patterns[at]);
      else this.read((patterns[at] === FIRST_GAP ? firstTails : secondTails)[edge], line);
    }
  }
}
