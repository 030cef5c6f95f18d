import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

export const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const REPORTER = new URL('./report-usage.js', import.meta.url).href;

const cpuSecondsIn = ({ userCPUTime, systemCPUTime }: NodeJS.ResourceUsage): number =>
  (userCPUTime + systemCPUTime) / 1e6;

/** Runs the command as a user would, in a process of its own. A `quiet` one shows its output only if it fails. */
export function measure(args: string[], { quiet = false } = {}): Usage {
  const began = performance.now();
  const { status, output, stderr } = spawnSync(process.execPath, ['--import', REPORTER, BIN, ...args], {
    stdio: ['ignore', quiet ? 'ignore' : 'inherit', quiet ? 'pipe' : 'inherit', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - began) / 1000;
  const hasFoundFaults = args[0] === 'check' && status === 1 && !/^tsuji: /m.test(stderr ?? '');
  if (status !== 0 && !hasFoundFaults) throw new Error(`tsuji ${args.join(' ')} failed\n${stderr ?? ''}`);
  const usage = JSON.parse(output[3] as string) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: cpuSecondsIn(usage), peakMegabytes: usage.maxRSS / 1024 };
}

export interface Served {
  url: string;
  child: ChildProcess;
  /** What it has used so far. */
  cpuSeconds: () => Promise<number>;
}

/** Starts `tsuji serve` on a free port of loopback. It ends with this process. */
export async function serveCommand(model: string): Promise<Served> {
  const child = spawn(process.execPath, ['--import', REPORTER, BIN, 'serve', model, '--port', '0'], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  process.prependOnceListener('exit', () => child.kill('SIGKILL'));
  const [log, reports] = [child.stdio[2], child.stdio[3]] as Readable[];
  const cpuSeconds = async (): Promise<number> => {
    child.kill('SIGUSR2');
    return cpuSecondsIn(JSON.parse(String((await once(reports, 'data'))[0])) as NodeJS.ResourceUsage);
  };
  for await (const [line] of on(createInterface(log), 'line', { close: ['close'] })) {
    const url = /^Open (\S+)/.exec(line as string)?.[1];
    if (url) return { url, child, cpuSeconds };
  }
  throw new Error(`tsuji serve ${model} failed`);
}

/** The command's output. */
export function run(args: string[]): string {
  return execFileSync(process.execPath, [BIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
}
