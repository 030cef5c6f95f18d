import { resolve } from 'node:path';
import type { Manifest } from '../model/manifest.ts';
import type { ModelBuffers } from '../model/model.ts';
import { type Artifact, share } from './artifact.ts';

/** A model's files by role. */
export type ModelArtifacts = Record<string, Artifact>;

/** A saved model's files as the inputs of tasks. `buffers` are those that are already in memory. */
export function modelArtifacts(
  folder: string,
  { files }: Manifest,
  buffers: ModelBuffers = {},
): ModelArtifacts {
  return Object.fromEntries(
    Object.entries(files).map(([role, { name, sha256 }]) => [
      role,
      { artifact: sha256, path: resolve(folder, name), shared: buffers[role] },
    ]),
  );
}

export function buffersOf(files: ModelArtifacts): ModelBuffers {
  return Object.fromEntries(Object.entries(files).map(([role, file]) => [role, share(file).shared]));
}
