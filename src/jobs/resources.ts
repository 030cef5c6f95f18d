import { UserError } from '../base/errors.ts';

export const EXECUTORS = ['local', 'slurm'] as const;

/** What a run may use. None of it changes the results. */
export interface Resources {
  /** With Slurm, the most elements in a job array. */
  threads?: number;
  /** Bytes, or a size such as `4G`. With Slurm it is each element's. */
  memory?: number | string;
  executor?: (typeof EXECUTORS)[number];
}

const LEAST_MEMORY = 2 ** 28;

/** The units are powers of 1,024, as Slurm's are. */
export function parseMemory(size: number | string): number {
  const [, amount, unit = ''] = /^\s*(\d+(?:[.,]\d\d?)?)\s*([mgt])(?:i?b)?\s*$/i.exec(`${size}`) ?? [];
  const bytes =
    typeof size === 'number'
      ? size
      : Number(amount?.replace(',', '.')) * 1024 ** (2 + 'mgt'.indexOf(unit.toLowerCase()));
  if (bytes >= LEAST_MEMORY) return bytes;
  throw new UserError(`give the memory as a size of at least 256M, such as 4G or 1500M, not "${size}"`);
}

export function checkResources({
  threads,
  memory,
  executor = 'local',
}: Resources): Resources & { memory?: number } {
  if (threads !== undefined && !(Number.isInteger(threads) && threads > 0))
    throw new UserError('threads must be a whole number above 0');
  if (!EXECUTORS.includes(executor))
    throw new UserError(`the executor is ${EXECUTORS.join(' or ')}, not "${executor}"`);
  return { threads, executor, memory: memory === undefined ? undefined : parseMemory(memory) };
}
