import { hashRange, tableSize } from '../base/hash.ts';
import { NONE } from '../forest/forest.ts';

/** Finds the hypotheses of one beam that have equal states. */
export class Recombination {
  /** Open addressing; hypotheses of earlier beams count as empty slots. */
  private slots = new Int32Array(64);
  private readonly stride: number;

  /** A state is `stride` integers. */
  constructor(stride: number) {
    this.stride = stride;
  }

  /** Call between sentences. */
  clear(): void {
    this.slots.fill(NONE);
  }

  /** The hypothesis from `firstNode` on that has the state of `fresh`. If there is none, `fresh` joins the beam. */
  add(states: Int32Array, firstNode: number, fresh: number): number {
    if (3 * (fresh - firstNode) > this.slots.length) {
      this.slots = new Int32Array(tableSize(4 * (fresh - firstNode))).fill(NONE);
      for (let node = firstNode; node < fresh; node++)
        this.slots[this.slotFor(states, firstNode, node)] = node;
    }
    const slot = this.slotFor(states, firstNode, fresh);
    if (this.slots[slot] < firstNode) this.slots[slot] = fresh;
    return this.slots[slot];
  }

  private slotFor(states: Int32Array, firstNode: number, node: number): number {
    const { slots, stride } = this;
    const own = node * stride;
    const mask = slots.length - 1;
    for (let slot = hashRange(states, own, own + stride) & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] < firstNode) return slot;
      const other = slots[slot] * stride;
      let same = 0;
      while (same < stride && states[own + same] === states[other + same]) same++;
      if (same === stride) return slot;
    }
  }
}
