/**
 * A model on disk. Each file is named after its contents, so a new model's files can be written beside
 * the old one's, and one rename of the manifest switches from the whole of one to the whole of the other.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { shareWithKernels } from '../base/kernel-memory.ts';
import { bufferOf, type Loaded } from '../base/packed.ts';
import { writeAtomically } from '../io/atomic-file.ts';
import { readSummed, sumOf } from '../io/checksum.ts';
import { readText } from '../io/text-file.ts';
import { type Manifest, MODEL_KIND, parseManifest } from '../model/manifest.ts';
import type { Model } from '../model/model.ts';
import type { ModelBuffers } from '../model/parts.ts';
import { CorrectionLog, CORRECTIONS_FILE } from './correction-log.ts';

const MANIFEST = 'manifest.json';
/** The names that `saveModel` gives. No other file in the folder is ever touched. */
const OWN_FILE = /^[a-z0-9-]+-[0-9a-f]{16}\.bin$|^\.tsuji-[0-9a-f-]+\.tmp$/;

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  if (!existsSync(folder)) throw new UserError(`there is no model at ${folder}`);
  if (!existsSync(path)) throw new UserError(`${folder} is not a model: it has no ${MANIFEST}`);
  return parseManifest(readText(path), path);
}

/** Reads the files that have these names into shared memory, and refuses a damaged one. */
export async function loadParts(
  folder: string,
  { files }: Manifest,
  parts = Object.keys(files),
): Promise<ModelBuffers> {
  const buffers: ModelBuffers = {};
  for (const [part, { name, sha256 }] of Object.entries(files)) {
    if (!parts.includes(part)) continue;
    const path = join(folder, name);
    if (!existsSync(path)) throw new UserError(`the model ${folder} is damaged: ${name} is missing`);
    const buffer = new SharedArrayBuffer(statSync(path).size);
    if ((await readSummed(path, 0, buffer, createHash('sha256'))) !== sha256) {
      throw new UserError(`the model ${folder} is damaged: ${name} does not match its checksum`);
    }
    buffers[part] = shareWithKernels(buffer);
  }
  return buffers;
}

export async function loadModel(folder: string, manifest = readManifest(folder)): Promise<Model> {
  const buffers = await loadParts(folder, manifest);
  return { manifest, buffers, corrections: new CorrectionLog(folder, manifest).list() };
}

/** Throws unless `folder` is absent, empty or a model. */
export function checkDestination(folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory())
    throw new UserError(`${folder} is a file, not a model folder. Choose another --out`);
  const manifest = join(folder, MANIFEST);
  const isModel = existsSync(manifest)
    ? readText(manifest).includes(`"${MODEL_KIND}"`)
    : readdirSync(folder).every((name) => OWN_FILE.test(name) || name === CORRECTIONS_FILE);
  if (!isModel) throw new UserError(`${folder} holds other files, and is not a model. Choose another --out`);
}

export async function saveManifest(folder: string, manifest: Manifest): Promise<Manifest> {
  await writeAtomically(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}

export async function saveModel(
  folder: string,
  description: Omit<Manifest, 'files'>,
  parts: Iterable<[part: string, file: Loaded<object>]>,
): Promise<Manifest> {
  checkDestination(folder);
  mkdirSync(folder, { recursive: true });
  const manifest: Manifest = { ...description, files: {} };
  for (const [part, file] of parts) {
    const buffer = bufferOf(file);
    const sha256 = sumOf(buffer, createHash('sha256'));
    const name = `${part}-${sha256.slice(0, 16)}.bin`;
    await writeAtomically(join(folder, name), buffer);
    manifest.files[part] = { name, bytes: buffer.byteLength, sha256 };
  }
  await saveManifest(folder, manifest);
  const current = Object.values(manifest.files).map(({ name }) => name);
  for (const name of readdirSync(folder)) {
    if (OWN_FILE.test(name) && !current.includes(name)) rmSync(join(folder, name), { force: true });
  }
  return manifest;
}

export function modelPaths(folder: string, { files }: Manifest): string[] {
  return [MANIFEST, CORRECTIONS_FILE, ...Object.values(files).map(({ name }) => name)].map((name) =>
    join(folder, name),
  );
}
