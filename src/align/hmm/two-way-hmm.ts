import type { Grid } from '../grid.ts';
import { Hmm } from './hmm.ts';

export interface TransitionFields {
  /** Bucket weights, laid out as jumps.ts says. */
  forwardJumps: Float64Array;
  reverseJumps: Float64Array;
  nullProbability: number;
}

export class TwoWayHmm {
  readonly forward: Hmm;
  readonly reverse: Hmm;

  constructor({ forwardJumps, reverseJumps, nullProbability }: TransitionFields) {
    this.forward = new Hmm(forwardJumps, nullProbability);
    this.reverse = new Hmm(reverseJumps, nullProbability);
  }

  infer({ forward, reverse, sourceLength, targetLength }: Grid): void {
    if (sourceLength === 0) return;
    this.forward.infer(forward, sourceLength, targetLength);
    this.reverse.infer(reverse, targetLength, sourceLength);
  }
}
