import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pack } from '../base/packed.ts';
import type { Artifact } from './artifact.ts';
import { Pool } from './pool.ts';
import { commit, keyOf, lookUp, runJob, STORE_MODULE, taskKey } from './store.ts';
import type { Artifacts, Outputs, Task } from './task.ts';

export type Progress =
  | {
      type: 'stage';
      stage: string;
      /** Tasks finished, of `total` expected; `reused` of them were already in the store. */
      done: number;
      total: number;
      reused: number;
      seconds: number;
      secondsLeft?: number;
      finished: boolean;
    }
  | { type: 'note'; message: string };

export interface RunOptions {
  threads?: number;
  onProgress?: (progress: Progress) => void;
}

/** Runs tasks on behalf of one named stage. */
export interface Stage {
  run<Args, O extends Outputs<O>>(task: Task<Args, O>, args: Args): Promise<Artifacts<O>>;
  /** Runs one shard for each item, side by side. */
  map<Args, O extends Outputs<O>>(task: Task<Args, O>, shards: readonly Args[]): Promise<Artifacts<O>[]>;
}

/** Runs the stages of a job over a store, skipping every task whose results are already there. */
export class Stages {
  private readonly store: string;
  private readonly pool: Pool;
  private readonly report: (progress: Progress) => void;
  private readonly running = new Map<string, Promise<void>>();

  constructor(store: string, { threads, onProgress = () => undefined }: RunOptions = {}) {
    this.pool = new Pool(threads);
    this.store = resolve(store);
    this.report = onProgress;
    mkdirSync(store, { recursive: true, mode: 0o700 });
  }

  /** Runs `job` over a store that is deleted afterwards. */
  static async temporary<Result>(
    options: RunOptions,
    job: (stages: Stages) => Promise<Result>,
  ): Promise<Result> {
    const store = mkdtempSync(join(tmpdir(), 'tsuji-'));
    const remove = (): void => rmSync(store, { recursive: true, force: true, maxRetries: 3 });
    process.once('exit', remove);
    const stages = new Stages(store, options);
    try {
      return await job(stages);
    } finally {
      await stages.close();
      process.off('exit', remove);
      remove();
    }
  }

  /** Stores data that comes from outside, keyed by its contents. */
  put<T extends object>(name: string, fields: T): Artifact<T> {
    const buffer = pack(fields);
    const key = keyOf(name, new Uint8Array(buffer));
    if (!lookUp(this.store, key)) commit(this.store, key, [[name, buffer]]);
    return this.finished(key)[name] as Artifact<T>;
  }

  /** Tells the user something that they should know, such as what was skipped. */
  note(message: string): void {
    this.report({ type: 'note', message });
  }

  /** Runs a task too quick to be shown as a stage. */
  async run<Args, O extends Outputs<O>>(task: Task<Args, O>, args: Args): Promise<Artifacts<O>> {
    const key = taskKey(task.name, args);
    if (!lookUp(this.store, key)) await this.execute(key, task, args);
    return this.finished(key) as Artifacts<O>;
  }

  /** `total` is how many tasks `work` expects to run; it only feeds the estimate of time left. */
  async stage<Result>(
    title: string,
    total: number,
    work: (stage: Stage) => Promise<Result>,
  ): Promise<Result> {
    const began = performance.now();
    let done = 0;
    let reused = 0;
    const report = (finished: boolean): void => {
      const seconds = (performance.now() - began) / 1000;
      const expected = finished ? done : Math.max(total, done);
      const secondsLeft = done > reused ? (seconds * (expected - done)) / (done - reused) : undefined;
      this.report({
        type: 'stage',
        stage: title,
        done,
        total: expected,
        reused,
        seconds,
        secondsLeft,
        finished,
      });
    };
    const run = async <Args, O extends Outputs<O>>(
      task: Task<Args, O>,
      args: Args,
    ): Promise<Artifacts<O>> => {
      if (lookUp(this.store, taskKey(task.name, args))) reused++;
      const artifacts = await this.run(task, args);
      done++;
      report(false);
      return artifacts;
    };
    report(false);
    const result = await work({
      run,
      map: (task, shards) => Promise.all(shards.map((args) => run(task, args))),
    });
    report(true);
    return result;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private execute(
    key: string,
    { module, name }: { module: string; name: string },
    args: unknown,
  ): Promise<void> {
    let job = this.running.get(key);
    if (!job) {
      job = this.pool
        .call(STORE_MODULE, runJob, { store: this.store, key, module, name, args })
        .finally(() => this.running.delete(key));
      this.running.set(key, job);
    }
    return job;
  }

  private finished(key: string): Record<string, Artifact> {
    const artifacts = lookUp(this.store, key);
    if (!artifacts) throw new Error(`the results of ${key} have gone from ${this.store}`);
    return artifacts;
  }
}
