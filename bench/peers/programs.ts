/** Finds the peers, and times programs from outside. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { BIN, type Usage } from '../measure.ts';
import { taskNamed, trainingArguments } from '../tasks.ts';

export interface Setting {
  shared: string;
  data: string;
  work: string;
}

export class MissingPeer extends Error {}

export const TSUJI = [process.execPath, BIN];

/** A file under the folder that an environment variable names. */
export function peer(variable: 'MOSES' | 'KENLM' | 'MGIZA' | 'FAST_ALIGN' | 'EFLOMAL', file: string): string {
  const path = join(process.env[variable] ?? '', file);
  if (process.env[variable] && existsSync(path)) return path;
  throw new MissingPeer(`set ${variable} to a folder that holds ${file}`);
}

/** Needs GNU time. Standard error goes to a log in `cwd`. */
export async function timed(
  cwd: string,
  command: string[],
  files: { input?: string; output?: string } = {},
): Promise<Omit<Usage, 'cpuSeconds'>> {
  const log = join(cwd, `${crypto.randomUUID()}.log`);
  const stdio = [
    openSync(files.input ?? '/dev/null', 'r'),
    openSync(files.output ?? '/dev/null', 'w'),
    openSync(log, 'w'),
  ];
  const [status] = await once(spawn('time', ['--format=\n%e %M', ...command], { cwd, stdio }), 'exit');
  stdio.forEach((file) => closeSync(file));
  const said = readFileSync(log, 'utf8');
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${said.slice(-2000)}`);
  const [seconds, kilobytes] = said.trim().split(/\s/).slice(-2).map(Number);
  return { seconds, peakMegabytes: kilobytes / 1024 };
}

export interface Served {
  /** From the start to the first line of output. */
  loadingSeconds: number;
  /** From then on. */
  perSecond: number;
  output: string[];
}

/** Sends a translator one word, and once it has answered, all of `lines`. */
export async function serve(cwd: string, [program, ...args]: string[], lines: string[]): Promise<Served> {
  const began = performance.now();
  const child = spawn(program, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  const output: string[] = [];
  const times: number[] = [];
  child.stdin.write(`${lines[0].split(' ')[0]}\n`);
  for await (const line of createInterface({ input: child.stdout })) {
    times.push(performance.now());
    if (times.length === 1) child.stdin.end(`${lines.join('\n')}\n`);
    else if (output.push(line) === lines.length) child.kill();
  }
  if (output.length !== lines.length)
    throw new Error(`${program} ${args.join(' ')} gave ${output.length} lines`);
  return {
    loadingSeconds: (times[0] - began) / 1000,
    perSecond: (1000 * lines.length) / (times[lines.length] - times[0]),
    output,
  };
}

/** Trains it, unless `--keep` has kept it. */
export async function modelOf({ data, work }: Setting, name: string, recipe: string): Promise<string> {
  const model = join(work, `${name}.${recipe}`);
  if (!existsSync(model))
    await timed(work, [...TSUJI, ...trainingArguments(data, taskNamed(name), model), '--recipe', recipe]);
  return model;
}
