import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { projectRoot, scratch } from '../../test/support/files.ts';
import { toSequences } from '../base/sequences.ts';
import { read, readRange } from './artifact.ts';
import { commit, lookUp } from './store.ts';

// Workers run the built code. It is loaded by Node here too, so that there is one `UserError`.
const built = (path) => pathToFileURL(`${projectRoot}dist/${path}.js`).href;
const TASKS = `
import { appendFileSync, readFileSync } from 'node:fs';
import { UserError } from '${built('base/errors')}';
import { read } from '${built('jobs/artifact')}';
import { defineTask } from '${built('jobs/task')}';
export { read, share } from '${built('jobs/artifact')}';
export { Stages } from '${built('jobs/stages')}';

export const scale = defineTask(import.meta.url, 'scale', ({ input, factor }) => {
  appendFileSync(new URL('log', import.meta.url), 'x');
  if (factor < 0) throw new UserError('a negative factor');
  return { scaled: { items: read(input).items.map((item) => item * factor) } };
});
export const greedy = defineTask(import.meta.url, 'greedy', ({ input }) => ({ copy: read(input) }), { growth: 1e9 });
export const wide = defineTask(import.meta.url, 'wide', (_, threads) => ({ given: { threads } }), { mostThreads: 2 });
export const load = defineTask(import.meta.url, 'load', (path) => ({ file: { bytes: readFileSync(path) } }));
`;

async function setUp() {
  const path = scratch({ 'tasks.mjs': TASKS, log: '' });
  const tasks = await import(pathToFileURL(path('tasks.mjs')).href);
  return { ...tasks, path, runs: () => readFileSync(path('log')).length };
}

const numbers = (stages, ...items) => stages.put('numbers', { items: Int32Array.from(items) });

describe.each([1, 2])('stages on %i threads', (threads) => {
  it('run a task once for the same arguments and input, in one run or a later one', async () => {
    const { Stages, read, share, scale, path, runs } = await setUp();
    const attempt = async (item, factors, hold = (input) => input) => {
      const reports = [];
      const stages = new Stages(path('store'), { threads, onProgress: (report) => reports.push(report) });
      const input = hold(numbers(stages, item));
      const results = await stages.stage('Scaling', 9, (stage) =>
        stage.map(
          scale,
          factors.map((factor) => ({ input, factor })),
        ),
      );
      await stages.close();
      expect(results.map(({ scaled }) => read(scaled).items[0])).toEqual(
        factors.map((factor) => factor * item),
      );
      return { ...reports.at(-1), runs: runs() };
    };
    expect(await attempt(5, [2, 3, 2])).toMatchObject({
      runs: 2,
      done: 3,
      total: 3,
      reused: 0,
      finished: true,
    });
    expect(await attempt(5, [3, 4], share)).toMatchObject({ runs: 3, reused: 1 });
    expect(await attempt(6, [3])).toMatchObject({ runs: 4, reused: 0 });
  });

  it('pass errors on whole, keep nothing of a failed task, and can try it again', async () => {
    const { Stages, read, scale, load, path } = await setUp();
    const stages = new Stages(path('store'), { threads });
    const input = numbers(stages, 1);
    await expect(stages.run(scale, { input, factor: -1 })).rejects.toMatchObject({
      name: 'UserError',
      message: 'a negative factor',
    });
    await expect(stages.run(scale, { factor: 1 })).rejects.toMatchObject({
      name: 'TypeError',
      stack: expect.stringContaining('tasks.mjs'),
    });
    const missing = { code: 'ENOENT', errno: expect.any(Number), syscall: 'open', path: path('late') };
    await expect(stages.run(load, path('late'))).rejects.toMatchObject(missing);
    expect(readdirSync(path('store'))).toEqual([dirname(input.artifact)]);
    writeFileSync(path('late'), 'abc');
    expect(read((await stages.run(load, path('late'))).file).bytes).toHaveLength(3);
    await stages.close();
  });

  it('keep what they gather, delete what it came from, and resume in between', async () => {
    const { Stages, read, scale, path, runs } = await setUp();
    const attempt = async (factor) => {
      const stages = new Stages(path('store'), { threads });
      const input = numbers(stages, 5);
      const prepare = async (scratch) => ({
        input: (await scratch.run(scale, { input, factor: 2 })).scaled,
        factor,
      });
      return stages
        .stage('Both', 2, (stage) => stage.gather(scale, { input }, prepare))
        .finally(() => stages.close());
    };
    await expect(attempt(-1)).rejects.toThrow('a negative factor');
    for (let time = 0; time < 2; time++)
      expect([read((await attempt(3)).scaled).items[0], runs()]).toEqual([30, 3]);
    expect(readdirSync(path('store'))).toHaveLength(2);
  });

  it('gather several results from one preparation, and on resuming only those that are missing', async () => {
    const { Stages, read, scale, path, runs } = await setUp();
    const attempt = async (factors) => {
      const stages = new Stages(path('store'), { threads });
      const input = numbers(stages, 5);
      const prepare = async (scratch) => {
        const { scaled } = await scratch.run(scale, { input, factor: 2 });
        return factors.map((factor) => ({ input: scaled, factor }));
      };
      const keys = factors.map((factor) => ({ input, factor }));
      const results = await stages
        .stage('All', 3, (stage) => stage.gatherAll(scale, keys, prepare))
        .finally(() => stages.close());
      return [...results.map(({ scaled }) => read(scaled).items[0]), runs()];
    };
    expect(await attempt([3, 4])).toEqual([30, 40, 3]);
    expect(await attempt([3, 4])).toEqual([30, 40, 3]);
    expect(await attempt([3, 5, 4])).toEqual([30, 50, 40, 5]);
    expect(readdirSync(path('store'))).toHaveLength(4);
  });

  it('refuse a task that cannot fit the memory given, and try it where none is', async () => {
    const { Stages, greedy } = await setUp();
    const attempt = (memory) =>
      Stages.temporary({ threads, memory }, (stages) => stages.run(greedy, { input: numbers(stages, 1) }));
    await expect(attempt('8G')).rejects.toThrow(/"greedy" needs about \d+M of memory/);
    await expect(attempt(undefined)).resolves.toHaveProperty('copy');
  });

  it('start no more shards once a job has failed, and delete a temporary store', async () => {
    const { Stages, scale, runs } = await setUp();
    let input, shards;
    const attempt = Stages.temporary({ threads }, (stages) => {
      input = numbers(stages, 1);
      shards = Array.from({ length: 500 }, (_, at) => stages.run(scale, { input, factor: at - 2 }));
      return Promise.all(shards);
    });
    await expect(attempt).rejects.toThrow('a negative factor');
    const before = runs();
    await Promise.allSettled(shards);
    expect(runs()).toBe(before);
    expect(before).toBeLessThan(500);
    expect(existsSync(dirname(dirname(input.path)))).toBe(false);
  });
});

describe('the store', () => {
  it('gives a range of sequences without the rest', () => {
    const store = scratch()();
    commit(store, 'key', [['file', { odd: new Uint8Array(3), ...toSequences([[1], [2, 3], [], [4]]) }]]);
    expect(readRange(lookUp(store, 'key').file, { start: 1, end: 3 })).toEqual({
      ...toSequences([[2, 3], []]),
      offset: 1,
    });
  });

  it('shows nothing of a task until all is written, and keeps nothing if writing stops', () => {
    const store = scratch()();
    const seen = [];
    function* files() {
      yield ['first', {}];
      seen.push(lookUp(store, 'key'));
      throw new Error('interrupted');
    }
    expect(() => commit(store, 'key', files())).toThrow('interrupted');
    expect([seen, readdirSync(store)]).toEqual([[undefined], []]);
  });

  it('keeps the first result when two runs finish the same task', () => {
    const store = scratch()();
    for (const size of [8, 16]) commit(store, 'key', [['file', { size }]]);
    expect(read(lookUp(store, 'key').file)).toEqual({ size: 8 });
    expect(readdirSync(store)).toEqual(['key']);
  });
});

it.each([
  [1, [1]],
  [2, [2]],
  [2, [1, 1]],
  [3, [2, 1]],
  [8, [2, 2]],
])('gives tasks the threads that would be idle: of %i, %j', async (threads, expected) => {
  const { Stages, read, wide, path } = await setUp();
  const stages = new Stages(path('store'), { threads });
  const results = await Promise.all(expected.map((_, nth) => stages.run(wide, nth)));
  await stages.close();
  expect(results.map(({ given }) => read(given).threads)).toEqual(expected);
});
