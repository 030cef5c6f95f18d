import type { Random } from '../base/random.ts';
import type { TuningProblem } from './problem.ts';

const RESTARTS = 3;
const STEPS_PER_FEATURE = 15;
/** The first steps move a typical candidate's score by this share of the scores' own spread. */
const FIRST_STEP = 0.5;
/**
 * The cost, in points of the metric on one sentence, of moving a weight by as much as that whole spread.
 * It is shared among the sentences, so the smaller the dev set, the closer the weights stay to the start.
 */
const RESTRAINT = 200;

/** A point holds weights and then every candidate's score. Both are linear, so a step needs no dot products. */
interface Vertex {
  point: Float64Array;
  value: number;
}

class Simplex {
  private readonly problem: TuningProblem;
  private readonly start: Float64Array;
  /** By feature: the change of weight that moves scores by their own spread. */
  private readonly units: Float64Array;
  private vertices: Vertex[] = [];
  private readonly sum: Float64Array;
  private spares: Vertex[];

  constructor(problem: TuningProblem, start: Float64Array) {
    this.problem = problem;
    this.start = start;
    this.units = problem.units(start);
    this.sum = new Float64Array(start.length + problem.size);
    this.spares = [this.vertexAt(start), this.vertexAt(start)];
  }

  /** Climbs from a new simplex around `weights`, and returns the best weights found. */
  climb(weights: Float64Array, size: number, random: Random): Float64Array {
    const { varying } = this.problem;
    const corners = varying.map((axis) =>
      weights.map((weight, feature) =>
        feature === axis ? weight + (random.next() < 0.5 ? -size : size) * this.units[axis] : weight,
      ),
    );
    this.vertices = [weights, ...corners].map((corner) => this.vertexAt(corner));
    this.sum.fill(0);
    for (const { point } of this.vertices)
      for (let at = 0; at < point.length; at++) this.sum[at] += point[at];
    for (let step = 0; step < STEPS_PER_FEATURE * varying.length; step++) {
      this.vertices.sort((a, b) => b.value - a.value);
      if (this.vertices[0].value - this.vertices[varying.length].value < 1e-3) break;
      this.moveWorst();
    }
    return this.vertices
      .reduce((best, vertex) => (vertex.value > best.value ? vertex : best))
      .point.slice(0, weights.length);
  }

  private moveWorst(): void {
    const { vertices, spares } = this;
    const [best, nextWorst, worst] = [
      vertices[0],
      vertices[vertices.length - 2],
      vertices[vertices.length - 1],
    ];
    const reflected = this.project(spares[0], 1);
    if (reflected > best.value) return this.replaceWorst(this.project(spares[1], 2) > reflected ? 1 : 0);
    if (reflected > nextWorst.value) return this.replaceWorst(0);
    const contracted = this.project(spares[1], reflected > worst.value ? 0.5 : -0.5);
    if (contracted > Math.max(reflected, worst.value)) return this.replaceWorst(1);
    for (const vertex of vertices.slice(1)) {
      for (let at = 0; at < this.sum.length; at++) {
        const shift = (best.point[at] - vertex.point[at]) / 2;
        vertex.point[at] += shift;
        this.sum[at] += shift;
      }
      vertex.value = this.evaluate(vertex.point);
    }
  }

  /** Puts `vertex` on the line from the worst vertex through the centre of the others, `factor` times as far again. */
  private project(vertex: Vertex, factor: number): number {
    const { sum, vertices } = this;
    const worst = vertices[vertices.length - 1].point;
    const share = (1 + factor) / (vertices.length - 1);
    const { point } = vertex;
    for (let at = 0; at < sum.length; at++) point[at] = share * sum[at] - (share + factor) * worst[at];
    return (vertex.value = this.evaluate(point));
  }

  private replaceWorst(spare: number): void {
    const { sum, vertices, spares } = this;
    const last = vertices.length - 1;
    const [gone, come] = [vertices[last].point, spares[spare].point];
    for (let at = 0; at < sum.length; at++) sum[at] += come[at] - gone[at];
    [vertices[last], spares[spare]] = [spares[spare], vertices[last]];
  }

  private vertexAt(weights: Float64Array): Vertex {
    const point = new Float64Array(this.sum.length);
    point.set(weights);
    this.problem.modelScores(weights, point.subarray(weights.length));
    return { point, value: this.evaluate(point) };
  }

  private evaluate(point: Float64Array): number {
    const { problem, start, units } = this;
    let distance = 0;
    for (const feature of problem.varying)
      distance += ((point[feature] - start[feature]) / units[feature]) ** 2;
    return (
      problem.evaluateScores(point.subarray(start.length)) - (RESTRAINT * distance) / problem.sentences.length
    );
  }
}

/** Downhill simplex (Nelder and Mead 1965), restarted as it collapses. */
export function simplex(problem: TuningProblem, start: Float64Array, random: Random): Float64Array {
  if (problem.varying.length === 0) return start;
  const search = new Simplex(problem, start);
  let weights = start;
  for (let restart = 0; restart < RESTARTS; restart++)
    weights = search.climb(weights, FIRST_STEP / (1 + restart), random);
  for (let feature = 0; feature < start.length; feature++)
    if (!problem.varying.includes(feature)) weights[feature] = start[feature];
  return weights;
}
