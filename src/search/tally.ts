/** Adds up feature values. A search wants only the weighted total; a replay also asks for the values. */
export class Tally {
  total = 0;
  values: Float64Array | undefined = undefined;
  private readonly weights: Float64Array;

  constructor(weights: Float64Array) {
    this.weights = weights;
  }

  add(feature: number, value: number): void {
    this.total += this.weights[feature] * value;
    if (this.values !== undefined) this.values[feature] += value;
  }

  /** What a value would add. */
  weigh(feature: number, value: number): number {
    return this.weights[feature] * value;
  }

  /** Returns the total and starts again from zero. */
  take(): number {
    const { total } = this;
    this.total = 0;
    return total;
  }
}
