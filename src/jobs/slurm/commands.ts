/** Slurm's own commands. `sbatch` takes the cluster, partition, account and time limit from the environment. */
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

/** A job in any other state may yet run, also in one that a later Slurm adds. */
const ENDINGS = new Set(
  'BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED REVOKED TIMEOUT'.split(
    ' ',
  ),
);
const HOLDS = /^(?:STOPPED|SPECIAL_EXIT)|HOLD|held/i;
/** These would hide our jobs from `squeue` and `scancel`, or keep `sbatch` from returning. */
const UNWANTED_SETTING = /^(?:SQUEUE_|SCANCEL_|SBATCH_WAIT$)/;

const environment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNWANTED_SETTING.test(name)));

export interface Status {
  /** Slurm's own word, such as `RUNNING`. */
  state: string;
  hasEnded: boolean;
  /** It waits for a person. */
  isHeld: boolean;
}

/** The jobs of one run, which share a name. An element's id is `ARRAY_INDEX`, after `CLUSTER:` if one was chosen. */
export class SlurmJobs {
  private readonly name: string;
  /** Those that have taken an array. The local one has no name. */
  private readonly clusters = new Set<string>();

  constructor(name: string) {
    this.name = name;
  }

  /**
   * `folder` holds `SCRIPT`. Gives what its elements' ids begin with, or nothing if Slurm takes no array of this
   * size. It blocks, so that an interruption cannot miss the array.
   */
  submit(folder: string, size: number, memory: number | undefined): string | undefined {
    const flags = ['--parsable', `--job-name=${this.name}`, `--array=0-${size - 1}`, '--output=/dev/null'];
    if (memory !== undefined) flags.push(`--mem=${Math.ceil(memory / 2 ** 20)}M`);
    const { error, status, stdout, stderr } = spawnSync(
      'sbatch',
      [...flags, join(folder, SCRIPT.name), process.execPath, ELEMENT, folder],
      { encoding: 'utf8', env: environment() },
    );
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT')
      throw new UserError("--executor slurm needs Slurm's sbatch, which is not on the PATH");
    if (status !== 0) {
      if (stderr?.includes('Invalid job array specification')) return undefined;
      // It may have been queued all the same, if only the reply was lost.
      this.clusters.add(process.env.SBATCH_CLUSTERS ?? '');
      throw new ResourceError(`Slurm refused a job: ${stderr?.trim() || error?.message}`);
    }
    const [array, cluster = ''] = stdout.trim().split(';');
    this.clusters.add(cluster);
    return `${cluster && `${cluster}:`}${array}_`;
  }

  /** Of the elements that Slurm still remembers. Nothing if a controller does not answer. */
  async statuses(): Promise<Map<string, Status> | undefined> {
    const statuses = new Map<string, Status>();
    const flags = ['--noheader', '--array', '--all', '--states=all', '--format=%F_%K %T %r'];
    for (const cluster of this.clusters) {
      const reply = await promisify(execFile)('squeue', [...flags, ...this.selection(cluster)], {
        env: environment(),
        maxBuffer: Infinity,
      }).catch(() => undefined);
      if (!reply) return undefined;
      for (const [, id, state, reason] of reply.stdout.matchAll(/^(\d+_\d+) (\S+)(.*)/gm)) {
        const hasEnded = ENDINGS.has(state);
        const isHeld = !hasEnded && HOLDS.test(state + reason);
        statuses.set(`${cluster && `${cluster}:`}${id}`, { state, hasEnded, isHeld });
      }
    }
    return statuses;
  }

  cancel(): void {
    for (const cluster of this.clusters)
      spawnSync('scancel', this.selection(cluster), { timeout: 20_000, env: environment() });
  }

  private selection(cluster: string): string[] {
    return [`--name=${this.name}`, ...(cluster ? [`--clusters=${cluster}`] : [])];
  }
}
