import { availableParallelism } from 'node:os';
import { range } from '../../base/lists.ts';
import { Refusal } from '../errors.ts';
import { type Client, Lane } from './lane.ts';
import type { Edition } from './messages.ts';
import type { TaskName, TASKS } from './tasks.ts';

export interface WorkerOptions {
  threads?: number;
  /** How many requests of each kind, short and long, may wait. */
  queue: number;
  /** The seconds that a long request may run. */
  timeout: number;
}

/** In characters, times the translations that are wanted of them. */
const LONGEST_SHORT = 2000;
const SHORT_SECONDS = 30;
const SHORT_DEPTH = 4;

type Args<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** Long assignments have threads of their own, so that a sentence never waits for a book. */
export class Workers {
  private readonly threads: number;
  private readonly short: Lane;
  private readonly long: Lane;

  constructor({ threads = availableParallelism(), queue, timeout }: WorkerOptions) {
    this.threads = threads;
    this.short = new Lane({ threads, queue, depth: SHORT_DEPTH, seconds: Math.min(timeout, SHORT_SECONDS) });
    this.long = new Lane({ threads, queue, depth: 1, seconds: timeout });
  }

  run<Name extends TaskName>(
    edition: Edition,
    task: Name,
    args: Args<Name>,
    size: number,
    client?: Client,
  ): Promise<Result<Name>> {
    const lane = size <= LONGEST_SHORT ? this.short : this.long;
    if (lane.isFull) return Promise.reject(new Refusal(503, 'the queue is full. Try again soon'));
    return lane.run({ edition, task, args }, client) as Promise<Result<Name>>;
  }

  /** Shows that a model can translate, and spares the first requests the wait. */
  async prepare(edition: Edition): Promise<void> {
    await Promise.all(
      range(this.threads).map(() => this.short.run({ edition, task: 'warmUp', args: undefined })),
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.short.close(), this.long.close()]);
  }
}
