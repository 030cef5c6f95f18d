import { withRoom } from '../../../base/lists.ts';
import { EditTable } from './edit-table.ts';

// The search is greedy, so scores agree with sacreBLEU's only under its limits and its order of preference.
const LONGEST_BLOCK = 10;
const FURTHEST_MATCH = 50;
const MOST_TRIALS = 1000;

/** Counts insertions, deletions, substitutions and shifts of blocks (Snover et al. 2006). */
export class EditCounter {
  private readonly table = new EditTable();
  private words = new Int32Array(0);
  private shifted = new Int32Array(0);
  private length = 0;
  private trials = 0;
  /** The best shift so far, and the distance that it leaves. Its length is 0 while none gains anything. */
  private readonly best = { distance: 0, start: 0, length: 0, target: 0 };

  count(hypothesis: Int32Array, reference: Int32Array): number {
    if (hypothesis.length === 0 || reference.length === 0) return hypothesis.length + reference.length;
    const { table, best } = this;
    this.length = hypothesis.length;
    this.words = withRoom(this.words, this.length);
    this.shifted = withRoom(this.shifted, this.length);
    this.words.set(hypothesis);
    this.trials = 0;
    table.reset(this.length, reference);
    for (let shifts = 0; ; shifts++) {
      const distance = (best.distance = table.align(this.words));
      best.length = 0;
      this.tryBlocks(reference);
      if (best.length === 0 || this.trials >= MOST_TRIALS) return shifts + distance;
      this.shift(best.start, best.length, best.target);
      [this.words, this.shifted] = [this.shifted, this.words];
    }
  }

  /** A block may move to where the reference has the same words, if there is an error at both places. */
  private tryBlocks(reference: Int32Array): void {
    const { words } = this;
    const { hypothesisErrors, referenceErrors, partners } = this.table;
    for (let start = 0; start < this.length; start++) {
      const end = Math.min(reference.length, start + FURTHEST_MATCH + 1);
      for (let match = Math.max(0, start - FURTHEST_MATCH); match < end; match++) {
        if (words[start] !== reference[match]) continue;
        const longest = Math.min(LONGEST_BLOCK, this.length - start, reference.length - match);
        let wrongHere = 0;
        let wrongThere = 0;
        for (let last = 0; last < longest && words[start + last] === reference[match + last]; last++) {
          wrongHere |= hypothesisErrors[start + last];
          wrongThere |= referenceErrors[match + last];
          const isThere = partners[match] >= start && partners[match] <= start + last;
          if (wrongHere && wrongThere && !isThere) this.tryTargets(start, last + 1, match);
          if (this.trials >= MOST_TRIALS) return;
        }
      }
    }
  }

  /** Prefers the greater gain, then the longer block, the earlier block and the earlier target. */
  private tryTargets(start: number, length: number, match: number): void {
    const { table, best } = this;
    for (let after = match - 1, previous = -1; after < match + length; after++) {
      const target = after < 0 ? 0 : table.partners[after] + 1;
      if (target === previous) continue;
      previous = target;
      this.trials++;
      this.shift(start, length, target);
      const distance = table.distance(this.shifted, Math.min(start, target));
      if (distance === best.distance && best.length === 0) continue;
      const advantage =
        best.distance - distance || length - best.length || best.start - start || best.target - target;
      if (advantage <= 0) continue;
      best.distance = distance;
      best.start = start;
      best.length = length;
      best.target = target;
    }
  }

  /** Writes `shifted`. A target beyond the block is a position counted before the block is taken out. */
  private shift(start: number, length: number, target: number): void {
    const { words, shifted } = this;
    const landing = target > start + length ? target - length : Math.min(target, this.length - length);
    for (let at = 0; at < this.length - length; at++) {
      shifted[at < landing ? at : at + length] = words[at < start ? at : at + length];
    }
    for (let at = 0; at < length; at++) shifted[landing + at] = words[start + at];
  }
}
