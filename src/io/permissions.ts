/** Who may read a file, so that what is made of a user's text is never more readable than that text. */
import { existsSync, fchmodSync, fchownSync, fstatSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';

/** The most that a file may allow. */
export interface Permissions {
  mode: number;
  /** The group that `mode` speaks of. Without it, any will do. */
  gid?: number;
  /** The owner to give the file to, where the system allows that. */
  uid?: number;
}

const [OWNER, GROUP, OTHERS] = [0o700, 0o070, 0o007];
/** Each for the group and for others. */
const [READ, ENTER] = [0o044, 0o011];

export const UNLIMITED: Permissions = { mode: 0o777 };
export const PRIVATE: Permissions = { mode: OWNER };

/** A mode that is safe whichever group the file has: it treats the group and others alike. */
export function forAnyGroup(mode: number): number {
  const common = (mode >> 3) & mode & OTHERS;
  return (mode & OWNER) | (common << 3) | common;
}

const singlesOutGroup = ({ mode }: Permissions): boolean => (mode & GROUP) >> 3 !== (mode & OTHERS);

/** What all of them allow, with the first owner that is named. */
export function narrowest(...all: Permissions[]): Permissions {
  const mode = all.reduce((common, one) => common & one.mode, UNLIMITED.mode);
  const uid = all.find((one) => one.uid !== undefined)?.uid;
  const groups = new Set(all.filter(singlesOutGroup).flatMap(({ gid }) => gid ?? []));
  return groups.size > 1 ? { mode: forAnyGroup(mode), uid } : { mode, gid: [...groups][0], uid };
}

/** Open to its owner, and to whoever has the `right` to this file or folder. */
function openTo({ mode, gid }: Stats, right: number): Permissions {
  return { mode: OWNER | (mode & right & GROUP ? GROUP : 0) | (mode & right & OTHERS ? OTHERS : 0), gid };
}

/** The real path of `path`, or of the nearest folder above it that exists. */
const nearestReal = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : nearestReal(dirname(path));

/** The folders above `path` that are not also above `out`, and so do not guard it. */
function foldersApart(path: string, out: string): string[] {
  const folder = dirname(path);
  const isShared = folder === path || join(out, sep).startsWith(join(folder, sep));
  return isShared ? [] : [folder, ...foldersApart(folder, out)];
}

/** The limit for what is made of `inputs` and written at `out`. Nobody else could read what came down a pipe. */
export function asPrivateAs(inputs: readonly string[], out: string): Permissions {
  const destination = nearestReal(resolve(out));
  const limits = inputs.flatMap((path) => {
    const stats =
      path === '-' || path.startsWith('/dev/fd/') ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() && !stats?.isDirectory()) return PRIVATE;
    const folders = foldersApart(realpathSync(path), destination);
    return [openTo(stats, READ), ...folders.map((folder) => openTo(statSync(folder), ENTER))];
  });
  return limits.reduce((common, limit) => narrowest(common, limit), UNLIMITED);
}

/** The limit for a file that joins or succeeds `paths`: their readers and their owner. */
export function sameAs(paths: readonly string[]): Permissions {
  const found = paths.flatMap((path) => statSync(path, { throwIfNoEntry: false }) ?? []);
  return narrowest(...found.map(({ mode, gid, uid }) => ({ mode: mode | OWNER, gid, uid })));
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function ifAllowed(change: () => void): void {
  try {
    change();
  } catch {
    // The file stays private, as it was made.
  }
}

/** Opens up an open file or folder that was made private. If it cannot have its group, no other group gains. */
export function grant(file: number, { mode, gid = -1, uid = -1 }: Permissions): void {
  ifAllowed(() => fchownSync(file, -1, gid));
  const hasGroup = gid === -1 || fstatSync(file).gid === gid;
  ifAllowed(() => fchmodSync(file, hasGroup ? mode : forAnyGroup(mode)));
  ifAllowed(() => fchownSync(file, uid, -1));
}

/** What something new gets: the `usual` mode, less the umask, within `limit`. */
export function whenNew(usual: 0o666 | 0o777, limit: Permissions): Permissions {
  return { ...limit, mode: usual & limit.mode & ~process.umask() };
}
