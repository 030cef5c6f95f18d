import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { withFile } from './buffer-file.ts';
import { fileError } from './file-errors.ts';
import { grant, type Permissions, PRIVATE, whenNew } from './permissions.ts';

/** What file managers, file servers and version control leave in a folder that its user takes for empty. */
const CLUTTER =
  /^(?:\.DS_Store|\._.*|\.localized|Icon\r|(?:eh)?thumbs\.db|desktop\.ini|\.directory|@eaDir|lost\+found|\.(?:git)?keep)$/i;

const SET_GROUP = 0o2000;

/** The names in a folder, but for clutter. A folder that does not exist has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !CLUTTER.test(name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw fileError(error, 'read', folder);
  }
}

/** A folder that is there already is left as it is. */
export function makeFolder(folder: string, limit: Permissions): void {
  if (existsSync(folder)) return;
  try {
    mkdirSync(dirname(resolve(folder)), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: PRIVATE.mode });
    const wanted = whenNew(0o777, limit);
    // A team's folder passes its group on.
    const mode = wanted.mode | (statSync(folder).mode & SET_GROUP);
    withFile(folder, 'r', (file) => grant(file, { ...wanted, mode }));
  } catch (error) {
    throw fileError(error, 'write', folder);
  }
}

/** Hidden files, Office's lock files and the debris of macOS archives. */
const IGNORED = /^(?:\.|~\$|__MACOSX$)/;

/** Links to folders are not followed, since they can run in a circle. */
export function filesUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !IGNORED.test(name))
      .flatMap((entry) =>
        entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
      );
  } catch (error) {
    throw fileError(error, 'read', folder);
  }
}
