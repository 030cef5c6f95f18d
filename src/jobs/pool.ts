import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { type Call, type Reply, valueOf, WORKER_MODULE } from './worker.ts';

/** Calls exported functions on worker threads, or on this thread when one thread is asked for. */
export class Pool {
  readonly threads: number;
  private workers?: Piscina<Call, Reply>;
  private lastInline: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(threads: number = availableParallelism()) {
    this.threads = threads;
  }

  /** `module` is the URL of the module that exports `action` under its own name. */
  async call<Args, Result>(
    module: string,
    action: (args: Args) => Result | Promise<Result>,
    args: Args,
  ): Promise<Result> {
    this.closing.signal.throwIfAborted();
    if (this.threads === 1) return this.inline(() => action(args));
    const { Piscina } = await import('piscina');
    this.closing.signal.throwIfAborted();
    this.workers ??= new Piscina({
      filename: new URL('./worker-entry.cjs', import.meta.url).href,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: Infinity,
      // Flags such as --input-type describe the caller's entry point, and would stop a worker.
      execArgv: [],
    });
    return valueOf(
      await this.workers.run({ worker: WORKER_MODULE, module, name: action.name, args }),
    ) as Result;
  }

  /** Calls that are still waiting fail, and none is running afterwards. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.lastInline;
    await this.dismiss();
  }

  /** Ends the threads, and so frees all that they held. The next call starts new ones. */
  async dismiss(): Promise<void> {
    const { workers } = this;
    this.workers = undefined;
    // Piscina reports a reply that was already on its way as an error, which would end the process.
    await workers?.on('error', () => undefined).destroy();
  }

  /** One call at a time, as on a worker, and with a turn of the event loop between calls. */
  private inline<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    const result = this.lastInline.then(async () => {
      await new Promise(setImmediate);
      this.closing.signal.throwIfAborted();
      return action();
    });
    this.lastInline = result.catch(() => undefined);
    return result;
  }
}
