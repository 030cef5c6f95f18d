import { mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { packInChunks } from '../base/packed.ts';
import { fileError } from '../io/file-errors.ts';
import type { Artifact } from './artifact.ts';
import { LocalExecutor } from './local.ts';
import { checkResources, type Resources } from './resources.ts';
import { SlurmExecutor } from './slurm/executor.ts';
import { commit, type Executor, keyOf, lookUp, taskKey } from './store.ts';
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

/** `began` is a time from `performance.now()`. */
export function stageProgress(
  stage: string,
  began: number,
  counts: { done: number; total: number; reused: number; finished: boolean },
): Progress {
  const { done, total, reused } = counts;
  const seconds = (performance.now() - began) / 1000;
  const secondsLeft = done > reused ? (seconds * (total - done)) / (done - reused) : undefined;
  return { type: 'stage', stage, ...counts, seconds, secondsLeft };
}

export interface RunOptions extends Resources {
  onProgress?: (progress: Progress) => void;
}

/** Runs tasks on behalf of one named stage. */
export interface Stage {
  run<Args, O extends Outputs<O>>(task: Task<Args, O>, args: Args): Promise<Artifacts<O>>;
  /** Runs one shard for each item, side by side. */
  map<Args, O extends Outputs<O>>(task: Task<Args, O>, shards: readonly Args[]): Promise<Artifacts<O>[]>;
  /** Runs `task` on what `prepare` makes, and then deletes all that. `inputs` are all that it depends on. */
  gather<Args, O extends Outputs<O>>(
    task: Task<Args, O>,
    inputs: object,
    prepare: (scratch: Stage) => Promise<Args>,
  ): Promise<Artifacts<O>>;
  /** The same for several tasks that share their scratch files. `prepare` gives the arguments for each of `inputs`. */
  gatherAll<Args, O extends Outputs<O>>(
    task: Task<Args, O>,
    inputs: object[],
    prepare: (scratch: Stage) => Promise<Args[]>,
  ): Promise<Artifacts<O>[]>;
}

/** The size of the artifacts in `args` that a task will read for itself. */
function unsharedBytes(args: unknown): number {
  if (typeof args !== 'object' || args === null) return 0;
  const { artifact, path, shared } = args as Partial<Artifact>;
  if (artifact && path) return shared ? 0 : statSync(path).size;
  return Object.values(args).reduce((total: number, value) => total + unsharedBytes(value), 0);
}

function makeStore(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw fileError(error, 'write', folder);
  }
  return resolve(folder);
}

function finished(store: string, key: string): Record<string, Artifact> {
  const artifacts = lookUp(store, key);
  if (!artifacts) throw new Error(`the results of ${key} have gone from ${store}`);
  return artifacts;
}

/** The promise for `key` that is under way, or else a new one. */
function once<T>(running: Map<string, Promise<T>>, key: string, start: () => Promise<T>): Promise<T> {
  const promise = running.get(key) ?? start().finally(() => running.delete(key));
  running.set(key, promise);
  return promise;
}

/** Runs the stages of one run over a store, skipping every task whose results are already there. */
export class Stages {
  private readonly store: string;
  private readonly scratch: string;
  private readonly executor: Executor;
  private readonly report: (progress: Progress) => void;
  private readonly running = new Map<string, Promise<unknown>>();
  private onClosed?: () => void;

  /** Other runs may share the store, but not the folder for `scratch` files. */
  constructor(store: string, options: RunOptions = {}, scratch = store) {
    const { threads, memory, executor } = checkResources(options);
    this.store = makeStore(store);
    this.scratch = resolve(scratch);
    this.report = options.onProgress ?? (() => undefined);
    this.executor =
      executor === 'slurm'
        ? new SlurmExecutor(this.scratch, { threads, memory, note: (message) => this.note(message) })
        : new LocalExecutor(threads, memory);
  }

  /** Runs `work` over a store that is deleted afterwards. */
  static async temporary<Result>(
    options: RunOptions,
    work: (stages: Stages) => Promise<Result>,
    parent = tmpdir(),
  ): Promise<Result> {
    const stages = Stages.temporaryIn(parent, options);
    try {
      return await work(stages);
    } finally {
      await stages.close();
    }
  }

  /** Closing it deletes its store. */
  static temporaryIn(parent: string, options: RunOptions): Stages {
    const store = mkdtempSync(join(parent, 'tsuji-'));
    const remove = (): void => {
      process.off('exit', remove);
      rmSync(store, { recursive: true, force: true, maxRetries: 3 });
    };
    process.once('exit', remove);
    const stages = new Stages(store, options);
    stages.onClosed = remove;
    return stages;
  }

  /** Stores data that comes from outside, keyed by its contents. */
  put<T extends object>(name: string, fields: T): Artifact<T> {
    const key = keyOf(name, packInChunks(fields));
    if (!lookUp(this.store, key)) commit(this.store, key, [[name, fields]]);
    return finished(this.store, key)[name] as Artifact<T>;
  }

  /** Tells the user something that they should know, such as what was skipped. */
  note(message: string): void {
    this.report({ type: 'note', message });
  }

  /** Runs a task too quick to be shown as a stage. */
  run<Args, O extends Outputs<O>>(task: Task<Args, O>, args: Args): Promise<Artifacts<O>> {
    return this.execute(this.store, taskKey(task.name, args), task, args);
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
      const expected = finished ? done : Math.max(total, done);
      this.report(stageProgress(title, began, { done, total: expected, reused, finished }));
    };
    const over = (store: string): Stage => {
      const counted = async <T>(key: string, make: () => Promise<T>): Promise<T> => {
        if (lookUp(store, key)) reused++;
        const artifacts = await make();
        done++;
        report(false);
        return artifacts;
      };
      const run: Stage['run'] = (task, args) => {
        const key = taskKey(task.name, args);
        return counted(key, () => this.execute(store, key, task, args));
      };
      const gatherAll: Stage['gatherAll'] = async (task, inputs, prepare) => {
        const keys = inputs.map((one) => taskKey(task.name, one));
        const folder = join(this.scratch, `scratch-${keys[0]}`);
        let prepared: ReturnType<typeof prepare> | undefined;
        const make = async (key: string, nth: number): Promise<Record<string, Artifact>> => {
          if (!lookUp(store, key)) {
            await once(this.running, join(folder, key), async () => {
              prepared ??= prepare(over(makeStore(folder)));
              return this.execute(store, key, task, (await prepared)[nth]);
            });
          }
          return finished(store, key);
        };
        const results = await Promise.all(keys.map((key, nth) => counted(key, () => make(key, nth))));
        rmSync(folder, { recursive: true, force: true });
        return results as never;
      };
      return {
        run,
        map: (task, shards) => Promise.all(shards.map((args) => run(task, args))),
        gather: async (task, inputs, prepare) =>
          (await gatherAll(task, [inputs], async (scratch) => [await prepare(scratch)]))[0],
        gatherAll,
      };
    };
    report(false);
    const result = await work(over(this.store));
    report(true);
    return result;
  }

  /** Call before this process loads large artifacts itself, while no task is running. */
  async makeRoomFor(step: string, artifacts: object): Promise<void> {
    await this.executor.makeRoom?.(step, unsharedBytes(artifacts));
  }

  async close(): Promise<void> {
    await this.executor.close();
    this.onClosed?.();
  }

  private async execute<Args, O extends Outputs<O>>(
    store: string,
    key: string,
    { module, name, growth, mostThreads }: Task<Args, O>,
    args: Args,
  ): Promise<Artifacts<O>> {
    if (!lookUp(store, key)) {
      await once(this.running, join(store, key), () =>
        this.executor.run(
          { store, key, module, name, args },
          growth && growth * unsharedBytes(args),
          mostThreads,
        ),
      );
    }
    return finished(store, key) as Artifacts<O>;
  }
}
