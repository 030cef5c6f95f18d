import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseMemory } from '../src/jobs/resources.ts';
import { bin, tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { samplePath } from './support/sample.ts';

const path = scratch({ 'recipe.json': JSON.stringify({ extends: 'baseline', tuning: { rounds: 0 } }) });
const training = (out) => [
  ...['train', samplePath('train'), '--dev', samplePath('dev'), '--from', 'it', '--to', 'en'],
  ...['--recipe', path('recipe.json'), '--out', path(out)],
];
const manifest = (model) => readFileSync(path(`${model}/manifest.json`), 'utf8');

test('sizes of memory are read as people write them', () => {
  for (const size of ['4G', '4g', '4GB', '4 GiB', '4096M', '4,0 gb', 2 ** 32])
    expect(parseMemory(size)).toBe(2 ** 32);
  for (const size of ['4', '4000', '1,500M', '10M', 'lots', -1, NaN])
    expect(() => parseMemory(size)).toThrow('such as 4G');
});

test('little memory, or a write that fails and a second try, give the same model', () => {
  expect(tsuji(training('plain')).status).toBe(0);
  expect(tsuji([...training('small'), '--memory', '400M']).status).toBe(0);
  expect(manifest('small')).toBe(manifest('plain'));

  // A limit on the size of files fails a write as a full disk does, and needs no root.
  const limited = ['-c', 'ulimit -f 400 && exec "$@"', 'bash', process.execPath, bin, ...training('full')];
  const { status, stderr } = spawnSync('bash', limited, { encoding: 'utf8' });
  expect(stderr).toMatch(
    /^tsuji: cannot write .*full\.training.*: file too large\..*the same command resumes\n$/m,
  );
  expect([status, existsSync(path('full'))]).toEqual([1, false]);
  expect(tsuji(training('full')).stderr).toContain('parts reused');
  expect(manifest('full')).toBe(manifest('plain'));
});
