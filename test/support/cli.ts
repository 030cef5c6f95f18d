import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot } from './files.ts';

export const bin = join(projectRoot, 'dist/cli/main.js');

/** Runs the built command. */
export function tsuji(args, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}
