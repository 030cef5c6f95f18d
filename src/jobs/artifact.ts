import { shareWithKernels } from '../base/kernel-memory.ts';
import { type Loaded, PackedReader, unpack } from '../base/packed.ts';
import type { Sequences } from '../base/sequences.ts';
import { readBuffer } from '../io/buffer-file.ts';

/** A file in the stage store that holds the packed fields `T`. */
export interface Artifact<T extends object = object> {
  /** Stands for the contents in the keys of later stages. */
  readonly artifact: string;
  readonly path: string;
  /** The contents, where `share` has put them in memory that all threads see. */
  readonly shared?: Loaded<T>;
}

export function read<T extends object>(artifact: Artifact<T>): T {
  return unpack<T>(artifact.shared ?? readBuffer(artifact.path, ArrayBuffer));
}

/** Loads a large input that many tasks read, so that it is in memory once. */
export function share<T extends object>(artifact: Artifact<T>): Required<Artifact<T>> {
  return {
    ...artifact,
    shared: artifact.shared ?? shareWithKernels(readBuffer(artifact.path, SharedArrayBuffer)),
  };
}

/** Reads one at a time, so that only one need be in memory. */
export function* readEach<T extends object>(artifacts: readonly Artifact<T>[]): Iterable<T> {
  for (const artifact of artifacts) yield read(artifact);
}

/** For a task that needs only some of a large input. */
export function open<T extends object>({ path }: Artifact<T>): PackedReader<T> {
  return new PackedReader((offset, length) => readBuffer(path, ArrayBuffer, offset, length));
}

/** The sequences from `start` up to `end`, numbered from 0, and where their items lie in the whole. */
export function readRange(
  artifact: Artifact<Sequences>,
  { start, end }: { start: number; end: number },
): Sequences & { offset: number } {
  const file = open(artifact);
  const starts = file.slice('starts', start, end + 1);
  const [offset] = starts;
  const items = file.slice('items', offset, starts[end - start]);
  return { items, starts: starts.map((at) => at - offset), offset };
}

/** The sequence at `index` of each. */
export function readAcross(artifacts: readonly Artifact<Sequences>[], index: number): Int32Array[] {
  return artifacts.map((artifact) => readRange(artifact, { start: index, end: index + 1 }).items);
}
