import { Worker } from 'node:worker_threads';
import { UserError } from '../../base/errors.ts';
import { reclaimScratch } from '../../base/kernel-memory.ts';
import { Refusal } from '../errors.ts';
import { type Answer, type Edition, type Order, updateFor } from './messages.ts';

export interface Assignment {
  edition: Edition;
  task: string;
  args: unknown;
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

/** A thread's successor must load the models again, so work that is nearly done may end by itself. */
const GRACE_SECONDS = 0.5;

export const stopped = (): Refusal => new Refusal(503, 'the server has stopped');
export const unwanted = (): Refusal => new Refusal(408, 'the client has gone');

interface Listener {
  /** It has room for another assignment. */
  freed(): void;
  /** It has gone, and had not begun these. */
  lost(unbegun: Assignment[]): void;
}

/** One worker, and the assignments that it holds. If anything goes wrong, only the first of them fails. */
export class Thread {
  readonly held: { assignment: Assignment; updating: boolean; isWithdrawn?: boolean }[] = [];
  // Flags such as --input-type describe the caller's entry point, and would stop a worker.
  private readonly worker = new Worker(new URL('./main.js', import.meta.url), { execArgv: [] });
  /** A worker forgets its id when it exits. */
  private readonly id = this.worker.threadId;
  private readonly known = new Map<string, Edition>();
  private readonly seconds: number;
  private listener?: Listener;
  private timer?: NodeJS.Timeout;

  constructor(seconds: number, listener: Listener) {
    this.seconds = seconds;
    this.listener = listener;
    this.worker.on('message', (answer: Answer) => this.hear(answer));
    // Answers that were on their way arrive before the exit, but may come after the error.
    let cause = new Error('the worker stopped');
    this.worker.on('error', (error: Error) => (cause = error));
    this.worker.on('exit', () => this.abandon(cause));
  }

  give(assignment: Assignment): void {
    const { edition, task, args } = assignment;
    const update = updateFor(edition, this.known.get(edition.name));
    this.known.set(edition.name, edition);
    this.worker.postMessage({ name: edition.name, update, task, args } satisfies Order);
    if (this.held.push({ assignment, updating: update !== undefined }) === 1) this.startClock();
  }

  /** Stops the assignment soon, if it is the one that is running. */
  withdraw(assignment: Assignment): void {
    if (this.held.at(0)?.assignment !== assignment) return;
    this.held[0].isWithdrawn = true;
    this.startClock();
  }

  async stop(): Promise<void> {
    this.listener = undefined;
    clearTimeout(this.timer);
    for (const { assignment } of this.held.splice(0)) assignment.reject(stopped());
    await this.worker.terminate();
  }

  private hear(answer: Answer): void {
    if (!this.listener) return;
    const [first] = this.held;
    if (answer === 'updated') {
      first.updating = false;
      return this.startClock();
    }
    if ('error' in answer) {
      const error = answer.user ? new UserError(answer.error.message) : answer.error;
      // After a fault of ours or half an update, its translators cannot be trusted.
      if (!answer.user || first.updating) return this.abandon(error);
      first.assignment.reject(error);
    } else {
      first.assignment.resolve(answer.value);
    }
    this.held.shift();
    this.startClock();
    this.listener.freed();
  }

  /** Loading a model is not counted, or a large one could never be loaded. */
  private startClock(): void {
    clearTimeout(this.timer);
    if (this.held.length === 0 || this.held[0].updating) return;
    const { isWithdrawn } = this.held[0];
    const overrun = (): Refusal => new Refusal(504, `stopped after ${this.seconds} s. Send less at a time`);
    this.timer = setTimeout(
      () => this.abandon(isWithdrawn ? unwanted() : overrun()),
      1000 * (isWithdrawn ? GRACE_SECONDS : this.seconds),
    );
  }

  private abandon(error: Error): void {
    const { listener } = this;
    const [first, ...unbegun] = this.held.splice(0).map(({ assignment }) => assignment);
    const inUse = Object.values(first?.edition.model.buffers ?? {});
    void this.stop().then(() => reclaimScratch(inUse, this.id));
    first?.reject(error);
    listener?.lost(unbegun);
  }
}
