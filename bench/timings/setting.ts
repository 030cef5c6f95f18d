/** What the sections of the table share. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Usage } from '../measure.ts';
import { printRow } from '../setup.ts';

export interface Sides {
  source: string[];
  target: string[];
}

export interface Setting {
  /** A copy, which may be changed. */
  model: string;
  from: string;
  to: string;
  data: string;
  work: string;
  chromium: string;
  /** For work that searches: the memory lacks most of these. */
  test: Sides;
  train: Sides;
}

export type Time = Pick<Usage, 'seconds'> & Partial<Pick<Usage, 'cpuSeconds'>>;
export type Timed = [input: string, time: Time];

/** In lines: a small input, a large one for work that searches, and a large one for work that does not. */
export const SIZES = { small: 3, searched: 100, bulk: 2000 };

export const amount = (count: number, unit: string): string =>
  `${count.toLocaleString('en')} ${unit}${count === 1 ? '' : 's'}`;

export function printTimes(work: string, ...both: [small: Timed, large?: Timed]): void {
  const cells = [both[0], both[1]].flatMap((timed) =>
    timed ? [timed[0], timed[1].seconds.toFixed(2), timed[1].cpuSeconds?.toFixed(2) ?? ''] : ['', '', ''],
  );
  printRow([work, ...cells]);
}

/** `cpuSeconds` tells how much the process that does the work has used so far. */
export async function timeOf(
  work: () => unknown,
  cpuSeconds?: () => number | Promise<number>,
): Promise<Time> {
  const [used, began] = [await cpuSeconds?.(), performance.now()];
  await work();
  const seconds = (performance.now() - began) / 1000;
  return { seconds, cpuSeconds: cpuSeconds && (await cpuSeconds()) - (used ?? 0) };
}

/** Gives the file's path. */
export function write({ work }: Setting, name: string, content: string[] | Uint8Array): string {
  writeFileSync(join(work, name), Array.isArray(content) ? `${content.join('\n')}\n` : content);
  return join(work, name);
}

/** The first pairs, as a file for each language. Gives their stem. */
export function writeSides(setting: Setting, name: string, { source, target }: Sides, count: number): string {
  write(setting, `${name}.${setting.from}`, source.slice(0, count));
  write(setting, `${name}.${setting.to}`, target.slice(0, count));
  return join(setting.work, name);
}
