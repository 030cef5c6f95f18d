/**
 * A model on disk. Each file is named after its contents, so a new model's files can be written beside
 * the old one's, and one rename of the manifest switches from the whole of one to the whole of the other.
 */
import { createHash } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.ts';
import { bufferOf, type Loaded } from '../base/packed.ts';
import { writeAtomically } from '../io/atomic-file.ts';
import { sumOf } from '../io/checksum.ts';
import { makeFolder } from '../io/folders.ts';
import { narrowest, type Permissions } from '../io/permissions.ts';
import { readText, stampOf } from '../io/text-file.ts';
import { type Manifest, parseManifest } from '../model/manifest.ts';
import type { Model } from '../model/model.ts';
import { hasPart } from '../model/parts.ts';
import { CorrectionLog } from './correction-log.ts';
import { checkDestination } from './destination.ts';
import { loadGlossary } from './glossary-file.ts';
import { MANIFEST_FILE, modelPermissions, PART_FILE } from './model-files.ts';
import { loadParts, openParts } from './part-files.ts';

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST_FILE);
  if (!stampOf(folder)) throw new UserError(`there is no model at ${folder}`);
  if (!statSync(folder).isDirectory() || !stampOf(path))
    throw new UserError(`${folder} is not a model: it has no ${MANIFEST_FILE}`);
  return parseManifest(readText(path), path);
}

export interface LoadOptions {
  /** For work that needs only some of the parts: each is read and checked when it is first asked for. */
  lazy?: boolean;
  /** For work that needs no translator: the parts that an older format lacks are not derived. */
  asStored?: boolean;
}

/** Without its corrections and glossary. */
export async function loadUntaught(
  folder: string,
  manifest = readManifest(folder),
  { lazy, asStored }: LoadOptions = {},
): Promise<Model> {
  const model = { manifest, buffers: lazy ? openParts(folder, manifest) : await loadParts(folder, manifest) };
  if (!asStored && !hasPart(manifest.files, 'meaning'))
    await (await import('./derived-parts.ts')).addDerivedParts(folder, model);
  return model;
}

/** With all that it has been taught. Corrections that cannot be read are named on standard error. */
export async function loadModel(
  folder: string,
  manifest = readManifest(folder),
  options?: LoadOptions,
): Promise<Model> {
  const model = await loadUntaught(folder, manifest, options);
  const log = new CorrectionLog(folder, manifest);
  for (const warning of log.warnings) console.warn(warning);
  return { ...model, corrections: log.list(), struck: log.struck(), glossary: loadGlossary(folder) };
}

export const openModel = (folder: string, manifest?: Manifest): Promise<Model> =>
  loadModel(folder, manifest, { lazy: true });

export const loadAsStored = (folder: string): Promise<Model> =>
  loadModel(folder, undefined, { asStored: true });

export async function saveManifest(
  folder: string,
  manifest: Manifest,
  limit?: Permissions,
): Promise<Manifest> {
  await writeAtomically(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`, limit);
  return manifest;
}

/** The files allow no more than those that they replace, nor than `ofCorpus`. */
export async function saveModel(
  folder: string,
  description: Omit<Manifest, 'files'>,
  parts: Iterable<[part: string, file: Loaded<object>]>,
  ofCorpus: Permissions,
): Promise<Manifest> {
  checkDestination(folder, description);
  const limit = narrowest(modelPermissions(folder), ofCorpus);
  makeFolder(folder, limit);
  const manifest: Manifest = { ...description, files: {} };
  for (const [part, file] of parts) {
    const buffer = bufferOf(file);
    const sha256 = sumOf(buffer, createHash('sha256'));
    const name = `${part}-${sha256.slice(0, 16)}.bin`;
    await writeAtomically(join(folder, name), buffer, limit);
    manifest.files[part] = { name, bytes: buffer.byteLength, sha256 };
  }
  await saveManifest(folder, manifest, limit);
  const current = Object.values(manifest.files).map(({ name }) => name);
  for (const name of readdirSync(folder)) {
    if (PART_FILE.test(name) && !current.includes(name)) rmSync(join(folder, name), { force: true });
  }
  return manifest;
}
