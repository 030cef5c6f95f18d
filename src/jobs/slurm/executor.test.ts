/** Stand-ins for Slurm's commands, which keep to what its manual says of their options and environment. */
import { chmodSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../../../test/support/files.ts';
import { range } from '../../base/lists.ts';
import { commit } from '../store.ts';
import { SlurmExecutor } from './executor.ts';

const COMMANDS = {
  sbatch: `
for flag; do case $flag in --array=*) last=\${flag##*-};; esac; done
if [ "$last" -ge "\${MAX_ARRAY_SIZE:-1001}" ]; then
  echo 'sbatch: error: Batch job submission failed: Invalid job array specification' >&2; exit 1
fi
echo $((last + 1)) >>arrays
id=$(($(wc -l <arrays)))
for index in $(seq 0 "$last"); do echo "\${id}_$index"; done >>elements
echo "$id\${SBATCH_CLUSTERS:+;\${SBATCH_CLUSTERS##*,}}"`,
  squeue: `
echo >>asked
[ -z "$SQUEUE_PARTITION$SQUEUE_USERS" ] || exit 0
for needed in --all --states=all \${SBATCH_CLUSTERS:+--clusters=\${SBATCH_CLUSTERS##*,}}; do
  case " $* " in *" $needed "*) ;; *) exit 0;; esac
done
[ -z "$SBATCH_CLUSTERS" ] || echo "CLUSTER: \${SBATCH_CLUSTERS##*,}"
sed "s/$/ $(cat state)/" elements`,
  scancel: `[ -n "$SCANCEL_PARTITION" ] || echo "$*" >>cancelled; echo 'CANCELLED None' >state`,
};

function cluster(state, env = {}, hiddenMs = 100_000) {
  const path = scratch({ state });
  for (const [name, script] of Object.entries(COMMANDS)) {
    writeFileSync(path(name), `#!/bin/sh\ncd "$(dirname "$0")"\n${script}\n`);
    chmodSync(path(name), 0o700);
  }
  for (const [name, value] of Object.entries({ ...env, PATH: path() + delimiter + process.env.PATH }))
    vi.stubEnv(name, value);
  const notes = [];
  const executor = new SlurmExecutor(path(), {
    note: (note) => notes.push(note),
    pace: { askMs: 0, hiddenMs },
  });
  onTestFinished(() => executor.close().finally(() => vi.unstubAllEnvs()));
  const lines = (name) =>
    existsSync(path(name)) ? readFileSync(path(name), 'utf8').split('\n').slice(0, -1) : [];
  return {
    executor,
    notes,
    lines,
    run: (key) => executor.run({ store: path(), key, module: '', name: 'count', args: {} }),
    finish: (key) => commit(path(), key, []),
    /** Until the executor has acted on what Slurm says of this state. */
    async stay(next = state) {
      writeFileSync(path('next'), next);
      renameSync(path('next'), path('state'));
      const { length } = lines('asked');
      await vi.waitUntil(() => lines('asked').length >= length + 2, { timeout: 100_000 });
    },
  };
}

it('sees and cancels its jobs in a hidden partition of another cluster, whatever filters are set', async () => {
  const filters = { SQUEUE_PARTITION: 'gpu', SQUEUE_USERS: 'nobody', SCANCEL_PARTITION: 'gpu' };
  const slurm = cluster('PENDING Priority', { ...filters, SBATCH_CLUSTERS: 'near,far' });
  const done = slurm.run('a');
  await slurm.stay();
  slurm.finish('a');
  await done;
  await slurm.executor.close();
  expect([slurm.lines('arrays'), slurm.notes]).toEqual([['1'], []]);
  expect(slurm.lines('cancelled')).toEqual([expect.stringMatching(/^--name=tsuji-\S+ --clusters=far$/)]);
});

it('waits for a job that is held or stopped, and says so once', async () => {
  const slurm = cluster('PENDING launch failed requeued held');
  const done = slurm.run('a');
  await slurm.stay();
  expect(slurm.notes).toEqual([expect.stringContaining('1_0 is held')]);
  for (const state of ['STOPPED', 'REQUEUE_HOLD', 'SPECIAL_EXIT']) await slurm.stay(`${state} None`);
  slurm.finish('a');
  await done;
  expect([slurm.lines('arrays'), slurm.notes.length]).toEqual([['1'], 1]);
});

it('splits an array that is over MaxArraySize', async () => {
  const slurm = cluster('RUNNING None', { MAX_ARRAY_SIZE: '3' });
  const keys = range(10).map(String);
  const done = Promise.all(keys.map(slurm.run));
  await slurm.stay();
  keys.forEach(slurm.finish);
  await done;
  expect([slurm.lines('arrays'), slurm.notes]).toEqual([['3', '3', '3', '1'], []]);
});

it('says so if arrays are turned off', async () => {
  await expect(cluster('', { MAX_ARRAY_SIZE: '0' }).run('a')).rejects.toThrow('MaxArraySize above 0');
});

it("waits for a completed job's result to show", async () => {
  const slurm = cluster('COMPLETED None');
  const done = slurm.run('a');
  await slurm.stay();
  slurm.finish('a');
  await done;
  expect([slurm.lines('arrays'), slurm.notes]).toEqual([['1'], []]);
});

it.each([
  ['TIMEOUT TimeLimit', 'SBATCH_TIMELIMIT'],
  ['OUT_OF_MEMORY OutOfMemory', '--memory'],
  ['COMPLETED None', 'every node sees'],
])('stops after three jobs that end in %s, with the remedy', async (state, remedy) => {
  const slurm = cluster(state, {}, 0);
  await expect(slurm.run('a')).rejects.toThrow(remedy);
  expect(slurm.lines('arrays')).toHaveLength(3);
});
