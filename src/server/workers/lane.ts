import type { Writable } from 'node:stream';
import { type Assignment, stopped, Thread, unwanted } from './thread.ts';

/** The reply that someone waits for. It closes early if they hang up. */
export type Client = Pick<Writable, 'destroyed' | 'once' | 'off'>;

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

  run(order: Omit<Assignment, 'resolve' | 'reject'>, client?: Client): Promise<unknown> {
    if (client?.destroyed) return Promise.reject(unwanted());
    let withdraw: () => void;
    return new Promise((resolve, reject) => {
      const assignment = { ...order, resolve, reject };
      withdraw = () => this.withdraw(assignment);
      client?.once('close', withdraw);
      this.waiting.push(assignment);
      this.dispatch();
    }).finally(() => client?.off('close', withdraw));
  }

  async close(): Promise<void> {
    for (const assignment of this.waiting.splice(0)) assignment.reject(stopped());
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }

  /** Stopping a thread would delay all else that it holds, so only one that holds nothing else is stopped. */
  private withdraw(assignment: Assignment): void {
    const at = this.waiting.indexOf(assignment);
    if (at >= 0) this.waiting.splice(at, 1)[0].reject(unwanted());
    else if (this.options.depth === 1) for (const thread of this.threads) thread.withdraw(assignment);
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
