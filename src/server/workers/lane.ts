import { Refusal } from '../errors.ts';
import { type Assignment, Thread } from './thread.ts';

export interface LaneOptions {
  threads: number;
  /** How many assignments a thread holds at once. With more than one, it never waits for the next. */
  depth: number;
  /** How many more may wait. */
  queue: number;
  /** How long an assignment may run. */
  seconds: number;
}

/** A queue, and the threads that serve it. They are started as they are needed. */
export class Lane {
  private readonly options: LaneOptions;
  private readonly waiting: Assignment[] = [];
  private threads: Thread[] = [];

  constructor(options: LaneOptions) {
    this.options = options;
  }

  get isFull(): boolean {
    const { threads, depth, queue } = this.options;
    const held = this.threads.reduce((total, thread) => total + thread.held.length, 0);
    return held + this.waiting.length >= threads * depth + queue;
  }

  run(assignment: Omit<Assignment, 'resolve' | 'reject'>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ ...assignment, resolve, reject });
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    for (const assignment of this.waiting.splice(0))
      assignment.reject(new Refusal(503, 'the server has stopped'));
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const thread = this.leastBusy();
      if (thread.held.length >= this.options.depth) return;
      thread.give(this.waiting.shift() as Assignment);
    }
  }

  private leastBusy(): Thread {
    const { threads, options } = this;
    const best = threads.reduce((a, b) => (b.held.length < a.held.length ? b : a), threads[0]);
    if (best?.held.length === 0 || threads.length === options.threads) return best;
    const thread: Thread = new Thread(options.seconds, {
      freed: () => this.dispatch(),
      lost: (unbegun) => {
        this.threads = this.threads.filter((other) => other !== thread);
        this.waiting.unshift(...unbegun);
        this.dispatch();
      },
    });
    threads.push(thread);
    return thread;
  }
}
