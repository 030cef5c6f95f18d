import type { KernelMemory, Scratch } from './kernel-memory.ts';
import type { Address } from './kernels.ts';

/** The kernels take four floats at a time. */
const VECTOR = 4;

/** Scratch for the kernels. It is handed out in order, and taken back all at once. */
export class Arena {
  private readonly memory: KernelMemory;
  private readonly borrowed: Scratch[] = [];
  // What is left of the scratch that was borrowed last.
  private next: Address = 0;
  private end: Address = 0;

  constructor(memory: KernelMemory) {
    this.memory = memory;
  }

  /** The address of so many floats, with whatever their last user left in them. */
  take(length: number): Address {
    const padded = VECTOR * Math.ceil(length / VECTOR);
    if (this.next + padded > this.end) {
      const scratch = this.memory.borrow(padded);
      this.borrowed.push(scratch);
      this.next = scratch.start;
      this.end = scratch.end;
    }
    const start = this.next;
    this.next += padded;
    return start;
  }

  clear(): void {
    for (const scratch of this.borrowed.splice(0)) this.memory.giveBack(scratch);
    this.next = this.end = 0;
  }
}
