import { mix } from './hash.ts';

/** Seeded random numbers, the same on every machine: a counter passed through the hash. */
export class Random {
  private readonly key: number;
  private counter = 0;

  /** Further seeds give independent streams, such as one for each shard. */
  constructor(...seeds: number[]) {
    this.key = seeds.reduce(mix, 1);
  }

  /** Uniform in [0, 1). */
  next(): number {
    const counter = this.counter++ | 0;
    return (mix(mix(mix(counter, this.key), 0), this.key) >>> 0) / 2 ** 32;
  }

  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
