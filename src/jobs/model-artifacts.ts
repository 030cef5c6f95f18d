import { resolve } from 'node:path';
import type { Manifest } from '../model/manifest.ts';
import {
  type ByFile,
  filesOf,
  type ModelBuffers,
  nameFiles,
  type PartFields,
  type PartName,
} from '../model/parts.ts';
import { type Artifact, share } from './artifact.ts';

export type ModelArtifacts = ByFile<Artifact>;

/** Adds the files of one part, which must hold what the table of parts says. */
export function addPart<Name extends PartName>(
  files: ModelArtifacts,
  name: Name,
  ...artifacts: Artifact<PartFields[Name]>[]
): void {
  Object.assign(files, nameFiles(name, artifacts));
}

/** The files of one part, in order. */
export const artifactsOf = <Name extends PartName>(
  files: ModelArtifacts,
  name: Name,
): Artifact<PartFields[Name]>[] => filesOf(files, name) as Artifact<PartFields[Name]>[];

/** A saved model's files as the inputs of tasks. `buffers` are those that are already in memory. */
export function modelArtifacts(
  folder: string,
  { files }: Manifest,
  buffers: ModelBuffers = {},
): ModelArtifacts {
  return Object.fromEntries(
    Object.entries(files).map(([part, { name, sha256 }]) => [
      part,
      { artifact: sha256, path: resolve(folder, name), shared: buffers[part] },
    ]),
  );
}

export function buffersOf(files: ModelArtifacts): ModelBuffers {
  return Object.fromEntries(Object.entries(files).map(([part, file]) => [part, share(file).shared]));
}
