/** Where threads wait for each other, again and again. */
export class Barrier {
  private readonly arrivals: Int32Array;
  private readonly parties: number;
  private readonly own: number;
  private due = 0;

  /** `arrivals` is a new `counter` that all of them share. This thread stands for `own` of the `parties`. */
  constructor(arrivals: Int32Array, parties: number, own: number) {
    this.arrivals = arrivals;
    this.parties = parties;
    this.own = own;
  }

  static counter(): Int32Array {
    return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  }

  /** Returns once all have called it as often. */
  meet(): void {
    const { arrivals, own } = this;
    this.due += this.parties;
    Atomics.add(arrivals, 0, own);
    Atomics.notify(arrivals, 0);
    for (let seen; (seen = Atomics.load(arrivals, 0)) < this.due;) Atomics.wait(arrivals, 0, seen);
  }
}
