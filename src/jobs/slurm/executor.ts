import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { ResourceError } from '../../base/errors.ts';
import { range } from '../../base/lists.ts';
import { fileError } from '../../io/file-errors.ts';
import type { Artifact } from '../artifact.ts';
import { type Executor, type Job, lookUp, PARTIAL } from '../store.ts';
import { type Reply, valueOf } from '../worker.ts';
import { SCRIPT, SlurmJobs, type Status } from './commands.ts';
import { LONGEST_HIDDEN_MS, lookAfresh } from './shared-folder.ts';

const DEFAULT_WIDTH = 64;
const ATTEMPTS = 3;
/** Results are looked for in the folder. The controller serves everyone, so it is asked less often. */
const LOOK_MS = 200;
const ASK_MS = 5000;

const FORGOTTEN: Status = { state: '', hasEnded: true, isHeld: false };
const REMEDIES: Partial<Record<string, string>> = {
  OUT_OF_MEMORY: 'Give it more with --memory or SBATCH_MEM_PER_NODE',
  TIMEOUT: 'Give it longer with SBATCH_TIMELIMIT',
  PREEMPTED: 'Choose another SBATCH_PARTITION or SBATCH_QOS',
};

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
  /** When it was first seen to have ended, and how. */
  end?: { at: number; state: string };
}

export interface SlurmOptions {
  /** The most elements that are submitted together. */
  threads?: number;
  memory?: number;
  note: (message: string) => void;
  /** How often the controller is asked, and how long a result may stay hidden. */
  pace?: { askMs: number; hiddenMs: number };
}

const withoutMemory = (_: string, value: unknown): unknown =>
  (value as Partial<Artifact> | null)?.shared ? { ...(value as Artifact), shared: undefined } : value;

/** Submits the jobs that are ready together as one array, and submits again what a dead element left. */
export class SlurmExecutor implements Executor {
  private readonly jobs = new SlurmJobs(`tsuji-${randomUUID().slice(0, 13)}`);
  private readonly folder: string;
  private readonly options: SlurmOptions & Required<Pick<SlurmOptions, 'pace'>>;
  /** The largest array that Slurm has not refused. */
  private arraySize = Infinity;
  private hasToldOfHold = false;
  private waiting: Ticket[] = [];
  private elements: Element[] = [];
  private watching?: Promise<void>;
  private readonly closing = new AbortController();
  private readonly cancel = (): void => this.jobs.cancel();

  /** Every node must see `folder` at the same path. */
  constructor(folder: string, options: SlurmOptions) {
    this.folder = folder;
    this.options = { pace: { askMs: ASK_MS, hiddenMs: LONGEST_HIDDEN_MS }, ...options };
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
    while ([...((await this.jobs.statuses())?.values() ?? [])].some(({ hasEnded }) => !hasEnded))
      await sleep(5 * LOOK_MS);
    process.off('exit', this.cancel);
  }

  private async watch(): Promise<void> {
    try {
      for (let asked = performance.now(); this.waiting.length + this.elements.length > 0;) {
        await sleep(LOOK_MS, undefined, { signal: this.closing.signal });
        if (performance.now() - asked > this.options.pace.askMs) {
          await this.ask();
          asked = performance.now();
        }
        const folders = this.elements.flatMap(({ stem, tickets }) => [dirname(stem), tickets[0].job.store]);
        new Set(folders).forEach(lookAfresh);
        for (const element of this.elements) this.collect(element);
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

  private async ask(): Promise<void> {
    const statuses = await this.jobs.statuses();
    if (!statuses) return;
    for (const element of this.elements) {
      const { state, hasEnded, isHeld } = statuses.get(element.id) ?? FORGOTTEN;
      element.end = hasEnded ? (element.end ?? { at: performance.now(), state }) : undefined;
      if (!isHeld || this.hasToldOfHold) continue;
      this.hasToldOfHold = true;
      this.options.note(
        `Slurm job ${element.id} is held (${state}); waiting until it is released or cancelled`,
      );
    }
  }

  /** Slurm does not say what its MaxArraySize is when it refuses an array, so smaller ones are tried. */
  private submit(): void {
    const { waiting, options } = this;
    const width = Math.min(waiting.length, options.threads ?? DEFAULT_WIDTH);
    const shares = range(width).map((index) => waiting.filter((_, at) => at % width === index));
    while (shares.length > 0) {
      const size = Math.min(shares.length, this.arraySize);
      if (this.submitArray(shares.slice(0, size))) shares.splice(0, size);
      else if (size > 1) this.arraySize = Math.ceil(size / 2);
      else throw new ResourceError('this Slurm takes no job arrays. Ask for a MaxArraySize above 0');
    }
    this.waiting = [];
  }

  private submitArray(shares: Ticket[][]): boolean {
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
    const array = this.jobs.submit(folder, shares.length, this.options.memory);
    if (array === undefined) return false;
    shares.forEach((tickets, index) =>
      this.elements.push({ id: `${array}${index}`, stem: join(folder, `${index}`), tickets }),
    );
    return true;
  }

  private collect({ id, stem, tickets, end }: Element): void {
    while (tickets.length > 0 && lookUp(tickets[0].job.store, tickets[0].job.key)) tickets.shift()?.resolve();
    if (existsSync(`${stem}.failure`)) valueOf(deserialize(readFileSync(`${stem}.failure`)) as Reply);
    if (!end || tickets.length === 0) return;
    const isLast = tickets[0].losses + 1 === ATTEMPTS;
    // One that completed has written its results, and one that failed may have written why.
    const mayBeHidden = end.state === 'COMPLETED' || (isLast && ['FAILED', ''].includes(end.state));
    if (mayBeHidden && performance.now() - end.at < this.options.pace.hiddenMs) return;
    const what = `Slurm job ${id} ended before ${tickets[0].job.name} was done${end.state && ` (${end.state})`}`;
    if (isLast) {
      const said = existsSync(`${stem}.log`) && readFileSync(`${stem}.log`, 'utf8').trim().slice(-500);
      const guess = `Check its memory and time limits, and that every node sees ${this.folder}`;
      const advice = REMEDIES[end.state] ?? (said || guess);
      throw new ResourceError(`${what}, as did ${ATTEMPTS - 1} before it. ${advice}`);
    }
    tickets[0].losses++;
    this.options.note(`${what}; submitting it again`);
    this.waiting = this.waiting.concat(tickets.splice(0));
  }
}
