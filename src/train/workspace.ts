import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ResourceError, UserError } from '../base/errors.ts';
import { fileError } from '../io/file-errors.ts';
import { namesIn } from '../io/folders.ts';
import { checkResources } from '../jobs/resources.ts';
import { type RunOptions, Stages } from '../jobs/stages.ts';
import { PARTIAL } from '../jobs/store.ts';
import { refuseOverwrite } from '../store/destination.ts';

/** Marks the folder as ours, and holds the id of the process that is using it. */
const OWNER = 'tsuji-training.pid';

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

const inUseHere = new Set<string>();

function claim(folder: string): void {
  const owner = join(folder, OWNER);
  if (existsSync(owner)) {
    const pid = Number(readFileSync(owner, 'utf8'));
    if (pid === process.pid ? inUseHere.has(folder) : isRunning(pid)) {
      throw new UserError(`process ${pid} is already training this model. If it is not, delete ${owner}`);
    }
  } else if (!namesIn(folder).every((name) => /-[0-9a-f-]{24,}$/.test(name))) {
    throw new UserError(
      `${folder} holds other files, and training needs that name for its work. Choose another --out`,
    );
  }
  try {
    mkdirSync(dirname(folder), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder))
      if (name.startsWith(PARTIAL)) rmSync(join(folder, name), { recursive: true, force: true });
    writeFileSync(owner, String(process.pid));
  } catch (error) {
    throw fileError(error, 'write', folder);
  }
  inUseHere.add(folder);
}

/**
 * Runs `work` over a stage store beside the model. The store holds the user's text, so it is deleted
 * unless the work stops for a reason that a second try could get past. A `cache` is used instead, and kept.
 */
export async function inWorkspace<Result>(
  out: string,
  options: RunOptions & { cache?: string },
  work: (stages: Stages) => Promise<Result>,
): Promise<Result> {
  const folder = `${resolve(out)}.training`;
  checkResources(options);
  if (options.cache) refuseOverwrite(options.cache);
  claim(folder);
  let resumable = false;
  let stages: Stages | undefined;
  try {
    stages = new Stages(options.cache ?? folder, options, folder);
    return await work(stages);
  } catch (error) {
    resumable = !(error instanceof UserError) || error instanceof ResourceError;
    if (error instanceof ResourceError)
      error.message += '. Finished stages are kept, and the same command resumes';
    throw error;
  } finally {
    await stages?.close();
    inUseHere.delete(folder);
    rmSync(resumable ? join(folder, OWNER) : folder, { recursive: true, force: true });
  }
}
