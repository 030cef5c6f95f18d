import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export interface Usage {
  seconds: number;
  peakMegabytes: number;
}

export const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const REPORTER = new URL('./report-usage.js', import.meta.url).href;

/** Runs the command as a user would, in a process of its own. */
export function measure(args: string[]): Usage {
  const began = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', REPORTER, BIN, ...args], {
    stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`tsuji ${args.join(' ')} failed`);
  const { maxRSS } = JSON.parse(output[3] as string) as NodeJS.ResourceUsage;
  return { seconds: (performance.now() - began) / 1000, peakMegabytes: maxRSS / 1024 };
}

/** The command's output. */
export function run(args: string[]): string {
  return execFileSync(process.execPath, [BIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
}
