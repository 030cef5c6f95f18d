import { type Packed, unpack } from '../base/packed.ts';
import { readBuffer } from '../formats/buffer-file.ts';

/** A file in the stage store that holds the packed fields `T`. */
export interface Artifact<T extends object = object> {
  /** Stands for the contents in the keys of later stages. */
  readonly artifact: string;
  readonly path: string;
  /** The contents, where `share` has put them in memory that all threads see. */
  readonly shared?: Packed<T>;
}

export function read<T extends object>(artifact: Artifact<T>): T {
  return unpack<T>(artifact.shared ?? readBuffer(artifact.path, ArrayBuffer));
}

/** Loads a large input that many tasks read, so that it is in memory once. */
export function share<T extends object>(artifact: Artifact<T>): Required<Artifact<T>> {
  return { ...artifact, shared: artifact.shared ?? readBuffer(artifact.path, SharedArrayBuffer) };
}

/** Reads one at a time, so that only one need be in memory. */
export function* readEach<T extends object>(artifacts: readonly Artifact<T>[]): Iterable<T> {
  for (const artifact of artifacts) yield read(artifact);
}
