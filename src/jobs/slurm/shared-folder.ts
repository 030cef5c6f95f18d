import { opendirSync } from 'node:fs';

/** An NFS client believes for up to a minute that a name is missing from a folder (`acdirmax` in nfs(5)). */
export const LONGEST_HIDDEN_MS = 65_000;

/** Opening a folder makes the client ask the server whether it has changed, unless it is mounted with `nocto`. */
export function lookAfresh(folder: string): void {
  try {
    opendirSync(folder).closeSync();
  } catch {
    // Whatever needs the folder will say what is wrong with it.
  }
}
