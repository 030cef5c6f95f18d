/**
 * Node reserves 10 GB of addresses for each WebAssembly memory, so that it need not check each access. Under
 * `ulimit -v` that soon fails. Node's remedy is a flag, which takes effect only when a process starts.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';

const FLAG = '--disable-wasm-trap-handler';
/** Only Linux has this file. */
const LIMITS = '/proc/self/limits';
/** Room for a thousand such memories. */
const AMPLE_BYTES = 1e13;

export function lacksAddressSpace(): boolean {
  if (!existsSync(LIMITS) || process.env.NODE_OPTIONS?.includes(FLAG)) return false;
  const [, bytes = Infinity] = /^Max address space +(\d+)/m.exec(readFileSync(LIMITS, 'utf8')) ?? [];
  return Number(bytes) < AMPLE_BYTES;
}

/** Runs this command again with the flag, which the processes that it starts inherit. Returns its exit status. */
export async function rerunInLessAddressSpace(): Promise<number> {
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    stdio: 'inherit',
    env: { ...process.env, NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${FLAG}` },
  });
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  return status ?? 128 + constants.signals[signal];
}
