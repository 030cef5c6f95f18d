/** The stage store: a folder for each finished task, named by a hash of all that its results depend on. */
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD } from '../base/build.ts';
import { packInChunks } from '../base/packed.ts';
import { writeChunks } from '../io/buffer-file.ts';
import { fileError } from '../io/file-errors.ts';
import type { Artifact } from './artifact.ts';
import type { Task } from './task.ts';

export function keyOf(name: string, content: Iterable<string | Uint8Array>): string {
  const hash = createHash('sha256').update(BUILD);
  for (const chunk of content) hash.update(chunk);
  return `${name}-${hash.digest('hex').slice(0, 24)}`;
}

export function taskKey(name: string, args: unknown): string {
  const json = JSON.stringify(
    args,
    (_, value: unknown) => (value as Partial<Artifact> | null)?.artifact ?? value,
  );
  return keyOf(name, [json]);
}

/** The artifacts stored under `key`, if its task has finished. */
export function lookUp(store: string, key: string): Record<string, Artifact> | undefined {
  const folder = join(store, key);
  if (!existsSync(folder)) return undefined;
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, { artifact: `${key}/${name}`, path: join(folder, name) }]),
  );
}

/** Begins the name of whatever is of no use once its run has stopped. */
export const PARTIAL = 'partial-';

/** Writes aside and renames, so that an interrupted task leaves nothing that looks finished. */
export function commit(store: string, key: string, files: Iterable<[name: string, fields: object]>): void {
  const aside = join(store, `${PARTIAL}${randomUUID()}`);
  try {
    // It holds the user's text, and a cache may be a folder that anyone can read.
    mkdirSync(aside, { mode: 0o700 });
    for (const [name, fields] of files) writeChunks(join(aside, name), packInChunks(fields));
    renameSync(aside, join(store, key));
  } catch (error) {
    rmSync(aside, { recursive: true, force: true });
    // Another run may have finished the same task first.
    if (!existsSync(join(store, key))) throw fileError(error, 'write', store);
  }
}

/** One call of a task, whose results go into `store` under `key`. It is plain data, so it can run anywhere. */
export interface Job {
  store: string;
  key: string;
  module: string;
  name: string;
  args: unknown;
  threads?: number;
}

export async function runJob({ store, key, module, name, args, threads }: Job): Promise<void> {
  const exports = (await import(module)) as Record<string, Task<unknown, Record<string, object>>>;
  commit(store, key, Object.entries(await exports[name].run(args, threads)));
}

/** Runs jobs, here or elsewhere. */
export interface Executor {
  /** `bytes` is the memory that the job needs on account of its inputs' size. */
  run(job: Job, bytes: number, mostThreads?: number): Promise<void>;
  /** Frees memory in this process if `bytes` more would not fit, or else refuses. */
  makeRoom?(step: string, bytes: number): Promise<void>;
  /** Jobs that are still waiting fail, and none is running afterwards. */
  close(): Promise<void>;
}

export const STORE_MODULE: string = import.meta.url;
