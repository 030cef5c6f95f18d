import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from './files.ts';

const succeeds = (script) => spawnSync('sh', ['-c', script]).status === 0;

export const canRunSlurm =
  process.getuid?.() === 0 &&
  ['slurmctld', 'slurmd', 'sbatch', 'munged'].every((name) => succeeds(`command -v ${name}`)) &&
  succeeds('unshare --uts true');

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => `${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export async function startSlurm() {
  const folder = mkdtempSync(join(tmpdir(), 'slurm-'));
  const script = spawn(
    'bash',
    [join(projectRoot, 'scripts/local-slurm.sh'), folder, ...(await freePorts(3))],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const ended = once(script, 'exit');
  const [said] = await Promise.race([once(script.stdout, 'data'), ended]);
  if (`${said}`.trim() !== 'ready') throw new Error('Slurm did not start');
  const env = { ...process.env, SLURM_CONF: join(folder, 'slurm.conf') };
  return {
    env,
    command: (name, ...args) => execFileSync(name, args, { env, encoding: 'utf8' }).trim(),
    finishedJobs: () => readFileSync(join(folder, 'jobs.log'), 'utf8'),
    async stop() {
      script.stdin.end();
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}
