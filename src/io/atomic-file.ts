import { randomUUID } from 'node:crypto';
import { constants, createWriteStream, fstatSync, rmSync, type Stats, statSync } from 'node:fs';
import { access, open, readlink, realpath, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../base/errors.ts';
import { chunksOf } from '../base/packed.ts';
import { fileError } from './file-errors.ts';
import { inputName } from './text-file.ts';

type Content = string | ArrayBufferLike | Iterable<string> | AsyncIterable<string>;

const WRITE_LENGTH = 1 << 20;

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

/** Where `path` leads, even by links to a file that does not exist yet. */
async function followLinks(path: string): Promise<string> {
  const folder = await realpath(dirname(path));
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? join(folder, basename(path)) : followLinks(resolve(folder, link));
}

async function replaceFile(path: string, content: Content, old: Stats | undefined): Promise<void> {
  // Renaming would get round the protection of a read-only file.
  if (old) await access(path, constants.W_OK);
  const aside = join(dirname(path), `.tsuji-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(aside, { force: true });
  process.on('exit', discard);
  try {
    const file = await open(aside, 'wx', old?.mode);
    try {
      if (old) {
        // Only root may give a file away, and some file systems have no owners or modes.
        await file.chown(old.uid, old.gid).catch(() => undefined);
        await file.chmod(old.mode).catch(() => undefined);
      }
      await writeFile(file, writesOf(content));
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
 * permissions kept. Pipes, devices and `-` (standard output) are written directly.
 */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  try {
    if (path === '-' || path === '/dev/stdout' || path === '/dev/stderr') {
      const stream = path === '/dev/stderr' ? process.stderr : process.stdout;
      return await pipeline(writesOf(content), stream, { end: false });
    }
    const old = statSync(path, { throwIfNoEntry: false });
    if ((old && !old.isFile()) || path.startsWith('/dev/fd/') || path.endsWith('/')) {
      return await pipeline(writesOf(content), createWriteStream(path, { flags: 'a' }));
    }
    await replaceFile(await followLinks(path), content, old);
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}

/** The same for every name of one regular file; nothing for anything else. */
function identity(path: string, standardStream: number): string | undefined {
  try {
    const stats =
      path === '-' ? fstatSync(standardStream, { bigint: true }) : statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    // Whoever opens the path reports what is wrong with it.
    return undefined;
  }
}

/** Throws if `output` is one of `inputs` under any name. `-` is standard output or input. */
export function refuseOverwrite(output: string, inputs: readonly string[]): void {
  const written = identity(output, 1);
  const input = written && inputs.find((path) => identity(path, 0) === written);
  if (input) {
    throw new UserError(
      `writing ${output} would replace the input (${inputName(input)}). Choose another name`,
    );
  }
}
