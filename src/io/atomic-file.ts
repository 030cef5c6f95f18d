import { randomUUID } from 'node:crypto';
import {
  constants,
  createWriteStream,
  lstatSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { access, open, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../base/errors.ts';
import { chunksOf } from '../base/packed.ts';
import { fileError } from './file-errors.ts';
import { grant, narrowest, type Permissions, UNLIMITED, whenNew } from './permissions.ts';

type Content = string | ArrayBufferLike | Iterable<string> | AsyncIterable<string>;

const WRITE_LENGTH = 1 << 20;
/** As Linux allows. */
const MOST_LINKS = 40;

/** Few large writes, without holding back text that is still arriving. */
async function* writesOf(content: Content): AsyncGenerator<string | Uint8Array> {
  if (typeof content === 'string') {
    yield content;
  } else if ('byteLength' in content) {
    yield* chunksOf(content);
  } else if (Symbol.asyncIterator in content) {
    yield* content;
  } else {
    let text = '';
    for (const fragment of content) {
      text += fragment;
      if (text.length < WRITE_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text;
  }
}

/** The same, but a failure to make the content is never taken for a failure to write it. */
async function* contentOf(content: Content): AsyncGenerator<string | Uint8Array> {
  try {
    yield* writesOf(content);
  } catch (error) {
    throw fileError(error, 'read', (error as NodeJS.ErrnoException).path ?? 'the input');
  }
}

/** `path` and each file that it leads to by links, in real folders. The last need not exist yet. */
export function linkChain(path: string, linksLeft: number = MOST_LINKS): string[] {
  const folder = realpathSync.native(dirname(path));
  const file = join(folder, basename(path));
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return [file];
  if (linksLeft === 0) throw new UserError(`${path} is a link that leads back to itself`);
  return [file, ...linkChain(resolve(folder, readlinkSync(file)), linksLeft - 1)];
}

function permissionsAfter(old: Stats | undefined, limit: Permissions): Permissions {
  if (!old) return whenNew(0o666, limit);
  const { mode, gid = old.gid } = narrowest(old, limit);
  return { mode, gid, uid: old.uid };
}

async function replaceFile(
  path: string,
  content: Content,
  old: Stats | undefined,
  limit: Permissions,
): Promise<void> {
  // Renaming would get round the protection of a read-only file.
  if (old) await access(path, constants.W_OK);
  const aside = join(dirname(path), `.tsuji-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(aside, { force: true });
  process.on('exit', discard);
  try {
    // An ordinary new file is left to the system, which knows the folder's defaults.
    const isOrdinary = !old && limit === UNLIMITED;
    const file = await open(aside, 'wx', isOrdinary ? 0o666 : 0o600);
    try {
      if (!isOrdinary) grant(file.fd, permissionsAfter(old, limit));
      await writeFile(file, contentOf(content));
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(aside, path);
  } finally {
    process.off('exit', discard);
    discard();
  }
}

/**
 * Writes aside and renames, so that a failure leaves the old file as it was. Links are followed and
 * permissions kept, within `limit`. Pipes, devices and `-` (standard output) are written directly.
 */
export async function writeAtomically(
  path: string,
  content: Content,
  limit: Permissions = UNLIMITED,
): Promise<void> {
  try {
    if (path === '-' || path === '/dev/stdout' || path === '/dev/stderr') {
      const stream = path === '/dev/stderr' ? process.stderr : process.stdout;
      return await pipeline(contentOf(content), stream, { end: false });
    }
    const old = statSync(path, { throwIfNoEntry: false });
    if ((old && !old.isFile()) || path.startsWith('/dev/fd/') || path.endsWith('/')) {
      return await pipeline(contentOf(content), createWriteStream(path, { flags: 'a' }));
    }
    await replaceFile(linkChain(path).at(-1) ?? path, content, old, limit);
  } catch (error) {
    throw fileError(error, 'write', path === '-' ? 'standard output' : path);
  }
}
