import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { ResourceError } from '../../base/errors.ts';
import { range } from '../../base/lists.ts';
import { fileError } from '../../io/file-errors.ts';
import type { Artifact } from '../artifact.ts';
import { type Executor, type Job, lookUp, PARTIAL } from '../store.ts';
import { type Reply, valueOf } from '../worker.ts';
import { cancelAll, liveElements, SCRIPT, submitArray } from './commands.ts';

const DEFAULT_WIDTH = 64;
const ATTEMPTS = 3;
/** Results are looked for in the folder. The controller serves everyone, so it is asked less often. */
const LOOK_MS = 200;
const ASK_MS = 5000;

interface Ticket {
  job: Job;
  /** How often an element has died while it ran this job. */
  losses: number;
  resolve: () => void;
  reject: (error: unknown) => void;
}

interface Element {
  id: string;
  /** Its files' path, but for the extension. */
  stem: string;
  /** In the order that it runs them. */
  tickets: Ticket[];
}

export interface SlurmOptions {
  /** The most elements in an array. */
  threads?: number;
  memory?: number;
  note: (message: string) => void;
}

const withoutMemory = (_: string, value: unknown): unknown =>
  (value as Partial<Artifact> | null)?.shared ? { ...(value as Artifact), shared: undefined } : value;

/** Submits the jobs that are ready together as one array, and submits again what a dead element left. */
export class SlurmExecutor implements Executor {
  private readonly name = `tsuji-${randomUUID().slice(0, 13)}`;
  private readonly folder: string;
  private readonly options: SlurmOptions;
  private waiting: Ticket[] = [];
  private elements: Element[] = [];
  private watching?: Promise<void>;
  private readonly closing = new AbortController();
  private readonly cancel = (): void => cancelAll(this.name);

  /** Every node must see `folder` at the same path. */
  constructor(folder: string, options: SlurmOptions) {
    this.folder = folder;
    this.options = options;
    process.prependListener('exit', this.cancel);
  }

  run(job: Job): Promise<void> {
    return new Promise((resolve, reject) => {
      this.closing.signal.throwIfAborted();
      this.waiting.push({ job, losses: 0, resolve, reject });
      this.watching ??= this.watch();
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.watching;
    this.cancel();
    // A dying job could still write to a folder that is about to be deleted.
    while ((await liveElements(this.name))?.size) await sleep(5 * LOOK_MS);
    process.off('exit', this.cancel);
  }

  private async watch(): Promise<void> {
    try {
      for (let asked = performance.now(); this.waiting.length + this.elements.length > 0;) {
        await sleep(LOOK_MS, undefined, { signal: this.closing.signal });
        const mayAsk = performance.now() - asked > ASK_MS;
        const live = mayAsk ? await liveElements(this.name) : undefined;
        if (mayAsk) asked = performance.now();
        for (const element of this.elements) this.collect(element, live?.has(element.id) === false);
        this.elements = this.elements.filter(({ tickets }) => tickets.length > 0);
        if (this.waiting.length > 0) this.submit();
      }
    } catch (error) {
      for (const { reject } of [...this.waiting, ...this.elements.flatMap(({ tickets }) => tickets)])
        reject(error);
      this.closing.abort(error);
    }
    this.watching = undefined;
  }

  private submit(): void {
    const { waiting, options } = this;
    const size = Math.min(waiting.length, options.threads ?? DEFAULT_WIDTH);
    const shares = range(size).map((index) => waiting.filter((_, at) => at % size === index));
    const folder = join(this.folder, `${PARTIAL}${randomUUID()}`);
    try {
      mkdirSync(folder, { mode: 0o700 });
      writeFileSync(join(folder, SCRIPT.name), SCRIPT.text);
      shares.forEach((tickets, index) => {
        const jobs = tickets.map(({ job }) => job);
        writeFileSync(join(folder, `${index}.json`), JSON.stringify(jobs, withoutMemory));
      });
    } catch (error) {
      throw fileError(error, 'write', this.folder);
    }
    const array = submitArray(this.name, folder, size, options.memory);
    shares.forEach((tickets, index) =>
      this.elements.push({ id: `${array}_${index}`, stem: join(folder, `${index}`), tickets }),
    );
    this.waiting = [];
  }

  private collect({ id, stem, tickets }: Element, hasEnded: boolean): void {
    while (tickets.length > 0 && lookUp(tickets[0].job.store, tickets[0].job.key)) tickets.shift()?.resolve();
    if (existsSync(`${stem}.failure`)) valueOf(deserialize(readFileSync(`${stem}.failure`)) as Reply);
    if (!hasEnded || tickets.length === 0) return;
    const what = `Slurm job ${id} ended before ${tickets[0].job.name} was done`;
    if (++tickets[0].losses === ATTEMPTS) {
      const said = existsSync(`${stem}.log`) && readFileSync(`${stem}.log`, 'utf8').trim().slice(-500);
      const guess = `Check its memory and time limits, and that every node sees ${this.folder}`;
      throw new ResourceError(`${what}, as did ${ATTEMPTS - 1} before it. ${said || guess}`);
    }
    this.options.note(`${what}; submitting it again`);
    this.waiting = this.waiting.concat(tickets.splice(0));
  }
}
