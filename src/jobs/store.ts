/** The stage store: a folder for each finished task, named by a hash of all that its results depend on. */
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from '../base/packed.ts';
import { VERSION } from '../base/version.ts';
import { writeBuffer } from '../formats/buffer-file.ts';
import type { Artifact } from './artifact.ts';
import type { Task } from './task.ts';

export function keyOf(name: string, content: string | Uint8Array): string {
  return `${name}-${createHash('sha256').update(VERSION).update(content).digest('hex').slice(0, 24)}`;
}

export function taskKey(name: string, args: unknown): string {
  const json = JSON.stringify(
    args,
    (_, value: unknown) => (value as Partial<Artifact> | null)?.artifact ?? value,
  );
  return keyOf(name, json);
}

/** The artifacts stored under `key`, if its task has finished. */
export function lookUp(store: string, key: string): Record<string, Artifact> | undefined {
  const folder = join(store, key);
  if (!existsSync(folder)) return undefined;
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, { artifact: `${key}/${name}`, path: join(folder, name) }]),
  );
}

/** Writes aside and renames, so that an interrupted task leaves nothing that looks finished. */
export function commit(store: string, key: string, files: Iterable<[string, ArrayBufferLike]>): void {
  const aside = join(store, `partial-${randomUUID()}`);
  mkdirSync(aside);
  try {
    for (const [name, buffer] of files) writeBuffer(join(aside, name), buffer);
    renameSync(aside, join(store, key));
  } catch (error) {
    rmSync(aside, { recursive: true, force: true });
    // Another run may have finished the same task first.
    if (!existsSync(join(store, key))) throw error;
  }
}

export interface Job {
  store: string;
  key: string;
  module: string;
  name: string;
  args: unknown;
}

export async function runJob({ store, key, module, name, args }: Job): Promise<void> {
  const exports = (await import(module)) as Record<string, Task<unknown, Record<string, object>>>;
  const outputs = await exports[name].run(args);
  commit(
    store,
    key,
    Object.entries(outputs).map(([file, fields]) => [file, pack(fields)]),
  );
}

export const STORE_MODULE: string = import.meta.url;
