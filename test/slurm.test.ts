import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { bin, tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { asText, samplePath, sampleSides } from './support/sample.ts';
import { canRunSlurm, startSlurm } from './support/slurm.ts';

const recipe = {
  extends: 'baseline',
  alignments: [{ type: 'hmm', ibm1Iterations: 1, hmmIterations: 1 }],
  tuning: { rounds: 1 },
};
// A shell, or Slurm's patterns for file names, would read something into this.
const odd = `it's 100%j $(x)`;
const path = scratch({
  'recipe.json': JSON.stringify(recipe),
  'input.it': asText(sampleSides('train')[0].map((line) => `E ${line}`)),
  'site/index.html': '<p>Dove è il <b>taxi</b>?</p>',
  'site/docs/long.md': sampleSides('train')[0].slice(0, 900).join('\n\n'),
  'site/it.json': '{ "rooms": "{n, plural, one {# camera} other {# camere}}" }',
  'site/broken.json': '{ "a": ',
  'marked.it': 'ciao\n<wall/>\n',
});
const training = (out) => [
  ...['train', samplePath('train'), '--dev', samplePath('dev'), '--from', 'it', '--to', 'en'],
  ...['--recipe', path('recipe.json'), '--out', path(out)],
];
const manifest = (model) => readFileSync(path(`${model}/manifest.json`), 'utf8');

test('without Slurm, --executor slurm says what is missing', () => {
  const args = [bin, ...training('none'), '--executor', 'slurm'];
  const { status, stderr } = spawnSync(process.execPath, args, { env: { PATH: path() }, encoding: 'utf8' });
  expect([status, existsSync(path('none.training'))]).toEqual([1, false]);
  expect(stderr).toContain('sbatch, which is not on the PATH');
});

describe.skipIf(!canRunSlurm)('on a real Slurm (needs its daemons, and root)', { timeout: 240_000 }, () => {
  let slurm;
  beforeAll(async () => {
    slurm = await startSlurm();
    expect(tsuji(training('local')).status).toBe(0);
  });
  afterAll(() => slurm?.stop());

  function start(args, env = {}) {
    const child = spawn(process.execPath, [bin, ...args, '--executor', 'slurm', '--threads', '2'], {
      env: { ...slurm.env, ...env },
    });
    const done = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return { child, result: done.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
  }
  const queue = (...flags) => slurm.command('squeue', '--noheader', '--array', '--format=%i', ...flags);
  const waitFor = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 50 });

  test('training gives the model of a local run, on both nodes, though a job is killed midway', async () => {
    const { result } = start([...training(odd), '--memory', '1G']);
    const store = path(`${odd}.training`);
    await waitFor(
      () => existsSync(store) && readdirSync(store).some((name) => name.startsWith('prepareDevSet')),
    );
    const [victim] = (await waitFor(() => queue('--states=RUNNING').match(/\d+_1$/m))) ?? [];
    slurm.command('scancel', victim);
    const { status, stderr } = await result;
    expect(stderr).toContain(`Slurm job ${victim} ended before`);
    expect(status).toBe(0);
    expect(manifest(odd)).toBe(manifest('local'));
    for (const node of ['one', 'two']) expect(slurm.finishedJobs()).toContain(`NodeList=${node} `);
    expect([queue(), existsSync(store)]).toEqual(['', false]);
  });

  test('translation gives the output of a local run, and leaves no files', async () => {
    const args = ['translate', path('local'), path('input.it'), '--nbest', '2'];
    writeFileSync(path('local/glossary.json'), '[{ "source": "taxi", "target": "hackney" }]');
    const before = readdirSync(path());
    const { status, stderr } = await start([...args, '--out', path('output')]).result;
    expect([status, stderr]).toEqual([0, expect.stringContaining('Translating')]);
    expect(readFileSync(path('output'), 'utf8')).toBe(tsuji(args).stdout);
    expect(readFileSync(path('output'), 'utf8')).toContain('hackney');
    expect(readdirSync(path()).sort()).toEqual([...before, 'output', '.output.tsuji'].sort());
  });

  test('a folder of documents is translated as in a local run, and one bad file stops no other', async () => {
    const args = (out) => ['translate', path('local'), path('site'), '--out', path(`out/${out}`)];
    const { status, stderr } = await start(args('cluster')).result;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Translating[^]*3 written, 1 failed/)]);
    tsuji(args('local'));
    for (const file of ['index.html', 'docs/long.md', 'it.json']) {
      const [cluster, local] = ['cluster', 'local'].map((out) =>
        readFileSync(path(`out/${out}/${file}`), 'utf8'),
      );
      expect(cluster).toBe(local);
      expect(cluster).not.toBe(readFileSync(path(`site/${file}`), 'utf8'));
    }
    expect(readdirSync(path()).filter((name) => name.startsWith('tsuji-'))).toEqual([]);
  });

  test("a job's error, and Slurm's refusal, reach the user", async () => {
    const args = ['translate', path('local'), path('marked.it'), '--xml-input', '--out', path('failed')];
    expect(await start(args).result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tsuji: the input, line 2/m),
    });
    expect((await start(args, { SBATCH_PARTITION: 'absent' }).result).stderr).toMatch(
      /Slurm refused a job.*partition/,
    );
  });

  test("interrupting cancels our jobs, and nobody else's", async () => {
    slurm.command('scontrol', 'update', 'PartitionName=all', 'State=DOWN');
    const other = slurm.command('sbatch', '--parsable', '--output=/dev/null', '--wrap=true');
    const { child, result } = start(training('interrupted'));
    await waitFor(() => queue() !== other);
    child.kill('SIGINT');
    expect((await result).status).toBe(130);
    expect(queue()).toBe(other);
  });
});
