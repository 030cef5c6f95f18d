/** Reading the files of a model's parts, each checked against the manifest. */
import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { shareWithKernels } from '../base/kernel-memory.ts';
import { fillFrom } from '../io/buffer-file.ts';
import { readSummed, sumOf } from '../io/checksum.ts';
import { stampOf } from '../io/text-file.ts';
import type { Manifest } from '../model/manifest.ts';
import type { ModelBuffers } from '../model/parts.ts';

type PartFile = Manifest['files'][string];

const damaged = (folder: string, sign: string): UserError =>
  new UserError(`the model ${folder} is damaged: ${sign}`);

function pathOf(folder: string, { name }: PartFile): string {
  const path = join(folder, name);
  if (!stampOf(path)) throw damaged(folder, `${name} is missing`);
  return path;
}

function accept(
  folder: string,
  entry: PartFile,
  buffer: SharedArrayBuffer,
  sum: string,
): ModelBuffers[string] {
  if (sum !== entry.sha256) throw damaged(folder, `${entry.name} does not match its checksum`);
  return shareWithKernels(buffer);
}

const unread = new FinalizationRegistry<Set<number>>((files) => files.forEach((file) => closeSync(file)));

/**
 * Each part is read and checked when it is first asked for. Its file is held open until then, so a retraining
 * that deletes it does no harm.
 */
export function openParts(folder: string, { files }: Manifest): ModelBuffers {
  const [buffers, held]: [ModelBuffers, Set<number>] = [{}, new Set()];
  unread.register(buffers, held);
  for (const [part, entry] of Object.entries(files)) {
    const path = pathOf(folder, entry);
    const file = openSync(path, 'r');
    held.add(file);
    const get = (): ModelBuffers[string] => {
      const buffer = fillFrom(file, path, new SharedArrayBuffer(fstatSync(file).size));
      const value = accept(folder, entry, buffer, sumOf(buffer, createHash('sha256')));
      Object.defineProperty(buffers, part, { value });
      held.delete(file);
      closeSync(file);
      return value;
    };
    Object.defineProperty(buffers, part, { get, enumerable: true, configurable: true });
  }
  return buffers;
}

/** Reads and checks these parts at once, without holding up this thread. */
export async function loadParts(
  folder: string,
  { files }: Manifest,
  parts = Object.keys(files),
): Promise<ModelBuffers> {
  const buffers: ModelBuffers = {};
  for (const [part, entry] of Object.entries(files)) {
    if (!parts.includes(part)) continue;
    const path = pathOf(folder, entry);
    const buffer = new SharedArrayBuffer(statSync(path).size);
    buffers[part] = accept(folder, entry, buffer, await readSummed(path, 0, buffer, createHash('sha256')));
  }
  return buffers;
}
