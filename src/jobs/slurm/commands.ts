/** Slurm's own commands. They take the partition, account and time limit from the environment. */
import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { ResourceError, UserError } from '../../base/errors.ts';

/** The paths come as arguments, so no shell or file name pattern of Slurm's ever reads them. */
export const SCRIPT = {
  name: 'element.sh',
  text: '#!/bin/sh\nexec "$1" "$2" "$3" "$SLURM_ARRAY_TASK_ID" >"$3/$SLURM_ARRAY_TASK_ID.log" 2>&1\n',
};
const ELEMENT = fileURLToPath(new URL('./element.js', import.meta.url));

/** `folder` holds `SCRIPT`. Returns the array's id. It blocks, so that an interruption cannot miss the array. */
export function submitArray(name: string, folder: string, size: number, memory: number | undefined): string {
  const flags = ['--parsable', `--job-name=${name}`, `--array=0-${size - 1}`, '--output=/dev/null'];
  if (memory !== undefined) flags.push(`--mem=${Math.ceil(memory / 2 ** 20)}M`);
  const { error, status, stdout, stderr } = spawnSync(
    'sbatch',
    [...flags, join(folder, SCRIPT.name), process.execPath, ELEMENT, folder],
    { encoding: 'utf8' },
  );
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT')
    throw new UserError("--executor slurm needs Slurm's sbatch, which is not on the PATH");
  if (status !== 0) throw new ResourceError(`Slurm refused a job: ${stderr.trim() || error?.message}`);
  return stdout.trim().split(';')[0];
}

/** Elements that have not ended, as `ARRAY_INDEX`. Nothing if the controller does not answer. */
export async function liveElements(name: string): Promise<Set<string> | undefined> {
  const states = '--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,COMPLETING';
  return promisify(execFile)('squeue', [
    '--noheader',
    '--array',
    `--name=${name}`,
    states,
    '--format=%F_%K',
  ]).then(
    ({ stdout }) => new Set(stdout.match(/\S+/g)),
    () => undefined,
  );
}

export function cancelAll(name: string): void {
  spawnSync('scancel', [`--name=${name}`], { timeout: 20_000 });
}
