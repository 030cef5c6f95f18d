import { totalmem } from 'node:os';
import { ResourceError } from '../base/errors.ts';
import { sum } from '../base/lists.ts';
import { collectGarbage } from './garbage.ts';
import { Pool } from './pool.ts';
import { type Executor, type Job, runJob, STORE_MODULE } from './store.ts';

/** Shards are cut so that a thread that works on one needs about this much. */
const SHARD_BYTES = 400e6;
/** Without a limit from the user, training leaves a fifth of the machine to others. */
const DEFAULT_SHARE = 0.8;

/** Runs jobs on this machine's threads, as many at once as fit in memory. */
export class LocalExecutor implements Executor {
  private readonly pool: Pool;
  private readonly limit: number | undefined;
  private readonly budget: number;
  /** Running jobs, with the memory and the threads that are set aside for each. */
  private readonly running = new Map<Promise<unknown>, { bytes: number; threads: number }>();
  private waiting = 0;
  private lastStart: Promise<unknown> = Promise.resolve();
  private afterCollection = 0;

  constructor(threads?: number, limit?: number) {
    this.pool = new Pool(threads);
    this.limit = limit;
    this.budget = limit ?? DEFAULT_SHARE * Math.min(totalmem(), process.constrainedMemory() || Infinity);
  }

  async run(job: Job, bytes: number, mostThreads = 1): Promise<void> {
    this.waiting++;
    const started = this.lastStart.then(async () => {
      await this.makeRoom(job.name, bytes).finally(() => this.waiting--);
      const spare = this.idleThreads() - this.waiting;
      const threads = spare > 1 && this.hasRoom(mostThreads * bytes) ? Math.min(mostThreads, spare) : 1;
      const result = this.pool.call(STORE_MODULE, runJob, { ...job, threads });
      const ended: Promise<unknown> = result.catch(() => undefined).then(() => this.running.delete(ended));
      this.running.set(ended, { bytes: SHARD_BYTES + threads * bytes, threads });
      return { result };
    });
    this.lastStart = started.catch(() => undefined);
    return (await started).result;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private idleThreads(): number {
    return this.pool.threads - sum(Array.from(this.running.values(), ({ threads }) => threads));
  }

  private hasRoom(bytes: number): boolean {
    let taken = process.memoryUsage.rss() + SHARD_BYTES + bytes;
    for (const reserved of this.running.values()) taken += reserved.bytes;
    return taken <= this.budget;
  }

  async makeRoom(step: string, bytes: number): Promise<void> {
    const { running, pool, limit, budget } = this;
    while (this.idleThreads() === 0 || (running.size > 0 && !this.hasRoom(bytes)))
      await Promise.race(running.keys());
    if (running.size > 0 || this.hasRoom(bytes)) return;
    // New threads start slowly, so they are replaced only where that may free something.
    const used = process.memoryUsage.rss();
    if (used > this.afterCollection + budget / 10 || used + bytes > budget) {
      await pool.dismiss();
      collectGarbage();
      this.afterCollection = process.memoryUsage.rss();
    }
    const needed = process.memoryUsage.rss() + bytes;
    if (limit === undefined || needed <= limit) return;
    throw new ResourceError(
      `the step "${step}" needs about ${Math.ceil(needed / 2 ** 20)}M of memory, which is more than --memory allows`,
    );
  }
}
