import type { Artifact } from './artifact.ts';

/** A task's results by file name. Each is packed, so its typed arrays must be top-level fields. */
export type Outputs<O> = { [Name in keyof O]: object };

export type Artifacts<O extends Outputs<O>> = { [Name in keyof O]: Artifact<O[Name]> };

/** One shard of a stage: a pure function from JSON settings and artifacts to new artifacts. */
export interface Task<Args, O extends Outputs<O>> {
  /** A worker finds the task as the export `name` of the module at this URL. */
  readonly module: string;
  readonly name: string;
  /** It may keep so many `threads` busy, which must not change its results. */
  readonly run: (args: Args, threads?: number) => O | Promise<O>;
  /** Bytes of memory for each byte of the inputs that are not shared. 0 for a task that reads a slice of them. */
  readonly growth: number;
  /** It gets more than one only while they would be idle. */
  readonly mostThreads: number;
}

export function defineTask<Args, O extends Outputs<O>>(
  module: string,
  name: string,
  run: Task<Args, O>['run'],
  { growth = 3, mostThreads = 1 } = {},
): Task<Args, O> {
  return { module, name, run, growth, mostThreads };
}
