import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { numberThisThread } from '#internal/base/kernel-memory';
import { range } from '#internal/base/lists';
import { unpack } from '#internal/base/packed';
import { Random } from '#internal/base/random';
import { toSequences } from '#internal/base/sequences';
import { train } from '#internal/index';
import { buffersOf, modelArtifacts } from '#internal/jobs/model-artifacts';
import { Pool } from '#internal/jobs/pool';
import { Lstm } from '#internal/neural/lstm';
import { Thread } from '#internal/server/workers/thread';
import { loadModel, readManifest } from '#internal/store/model-folder';
import { Translator } from '#internal/translate/translator';
import { bin } from './support/cli.ts';
import { projectRoot, scratch } from './support/files.ts';
import { until } from './support/server.ts';

/**
 * The first word of a source decides which of two words ends its translation. Five words lie between them,
 * which is further than the rules and the language model see.
 */
function farAgreement(seed, count) {
  const random = new Random(seed);
  return range(count).map(() => {
    const kind = random.below(2);
    const middle = range(5).map(() => 'abcdef'[random.below(6)]);
    return [
      [['lui', 'lei'][kind], ...middle.map((letter) => `${letter}o`), 'stesso'].join(' '),
      [['he', 'she'][kind], ...middle.map((letter) => `${letter}y`), ['himself', 'herself'][kind]].join(' '),
    ];
  });
}

const asTable = (pairs) => pairs.map((pair) => `${pair.join('\t')}\n`).join('');
const built = (module) => JSON.stringify(pathToFileURL(join(projectRoot, 'dist', module)).href);

const path = scratch({
  'train.tsv': asTable(farAgreement(1, 1500)),
  'dev.tsv': asTable(farAgreement(2, 60)),
  'recipe.json': JSON.stringify({
    extends: 'baseline',
    tuning: { rounds: 1 },
    // A list of one leaves it to the network to find the other ending.
    rerank: {
      size: 1,
      features: ['neural'],
      neural: { size: 32, beam: 4, dropout: 0, directions: ['left-to-right', 'inverse', 'monolingual'] },
    },
  }),
  'scorer.mjs': `
    import { threadId } from 'node:worker_threads';
    import { unpack } from ${built('base/packed.js')};
    import { Lstm } from ${built('neural/lstm.js')};
    let network;
    export function scoreOnThread({ file, lists }) {
      network ??= new Lstm(unpack(file));
      return { threadId, scores: lists.map(({ source, candidates }) => network.scoreWords(source, candidates)) };
    }`,
});
const folder = path('model');

beforeAll(() =>
  train({
    corpus: path('train.tsv'),
    dev: path('dev.tsv'),
    from: 'it',
    to: 'en',
    recipe: path('recipe.json'),
    out: folder,
    threads: 2,
  }),
);

const unseen = farAgreement(3, 100);
const countRight = (translator) =>
  unseen.filter(([source, target]) => translator.translate(source) === target).length;

test('the neural pass gets right what the first pass can only guess', async () => {
  const model = await loadModel(folder);
  expect(countRight(await Translator.fromModel(model, { rerank: false }))).toBeLessThan(70);
  expect(countRight(await Translator.fromModel(model))).toBeGreaterThan(95);
});

test('a network that has two threads is the one that a single thread trains', async () => {
  const recipe = {
    extends: 'baseline',
    tuning: { rounds: 1 },
    rerank: { size: 1, features: ['neural'], neural: { size: 16, epochs: 2, directions: ['right-to-left'] } },
  };
  const networkOn = async (threads) => {
    const options = {
      corpus: path('train.tsv'),
      dev: path('dev.tsv'),
      from: 'it',
      to: 'en',
      recipe,
      threads,
    };
    return (await train({ ...options, out: path(`on-${threads}`) })).files.network;
  };
  expect(await networkOn(2)).toEqual(await networkOn(1));
});

test.runIf(process.platform === 'linux')('a network trains on two threads in 8 GB of addresses', () => {
  const rerank = {
    size: 1,
    features: ['neural'],
    neural: { size: 16, epochs: 0.2, directions: ['inverse'] },
  };
  const files = scratch({ 'recipe.json': JSON.stringify({ extends: path('recipe.json'), rerank }) });
  const limited = [
    '-c',
    'ulimit -v 8000000 && exec "$@"',
    'sh',
    process.execPath,
    bin,
    'train',
    path('train.tsv'),
  ];
  const options = {
    dev: path('dev.tsv'),
    from: 'it',
    to: 'en',
    threads: 2,
    recipe: files('recipe.json'),
    out: files('model'),
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const { status, stderr } = spawnSync('sh', [...limited, ...flags], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([0, expect.stringContaining('Training neural scorers')]);
});

test('monolingual text teaches a network what the pairs are too few to', async () => {
  const mono = farAgreement(4, 1500).map(([, target]) => [target]);
  const files = scratch({ 'few.tsv': asTable(farAgreement(1, 40)), 'mono.en': asTable(mono) });
  const options = {
    corpus: files('few.tsv'),
    dev: path('dev.tsv'),
    mono: [files('mono.en')],
    out: files('model'),
  };
  const countWith = async (...directions) => {
    const recipe = { extends: path('recipe.json'), rerank: { size: 8, neural: { directions } } };
    await train({ ...options, from: 'it', to: 'en', recipe, threads: 1 });
    return countRight(await Translator.fromModel(await loadModel(files('model'))));
  };
  expect(await countWith('inverse')).toBeLessThan(85);
  expect(await countWith('inverse', 'monolingual')).toBeGreaterThan(95);
});

test('a monolingual line that holds a whole document is learnt from in pieces', async () => {
  const document = farAgreement(4, 10_000).map(([, target]) => target);
  const files = scratch({ 'few.tsv': asTable(farAgreement(1, 40)), 'mono.en': `${document.join(' ')}\n` });
  const neural = { size: 96, maxWords: 100, directions: ['inverse', 'monolingual'] };
  const recipe = { extends: path('recipe.json'), rerank: { neural } };
  const options = { corpus: files('few.tsv'), mono: [files('mono.en')], out: files('model'), threads: 1 };
  expect((await train({ ...options, from: 'it', to: 'en', recipe })).files).toHaveProperty('network-2');
});

test('a list is filled up beyond what the networks found, and begins with the plain translation', async () => {
  const translator = await Translator.fromModel(await loadModel(folder), { memory: false });
  for (const [source] of unseen.slice(0, 10)) {
    const list = translator.alternatives(source, 12);
    expect(list[0].text).toBe(translator.translate(source));
    expect(new Set(list.map(({ text }) => text)).size).toBeGreaterThan(8);
    expect(list).toEqual(list.toSorted((a, b) => b.score - a.score));
  }
});

test('the neural pass works without SharedArrayBuffer', async () => {
  const manifest = readManifest(folder);
  const files = Object.entries(manifest.files);
  const buffers = Object.fromEntries(
    files.map(([role, { name }]) => [role, new Uint8Array(readFileSync(join(folder, name))).buffer]),
  );
  vi.stubGlobal('SharedArrayBuffer', undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  const translator = await Translator.fromModel({ manifest, buffers });
  expect(countRight(translator)).toBeGreaterThan(95);
});

function randomLists(count) {
  const random = new Random(1);
  const words = () => Int32Array.from(range(1 + random.below(30)), () => random.below(30));
  return range(count).map(() => ({ source: words(), candidates: toSequences(range(100).map(words)) }));
}

test.each([
  ['translating', async () => (await loadModel(folder)).buffers.network],
  ['tuning', async () => buffersOf(modelArtifacts(folder, readManifest(folder))).network],
])('threads read the very same weights, loaded as for %s', async (_, load) => {
  const [file, otherModel] = [await load(), await load()];
  const lists = randomLists(40);
  const scoreHere = (file) => {
    const network = new Lstm(unpack(file));
    return lists.map(({ source, candidates }) => network.scoreWords(source, candidates));
  };
  const pools = [new Pool(2), new Pool(2)];
  onTestFinished(() => Promise.all(pools.map((pool) => pool.close())));
  const scoreOnThread = () => [];
  const onBoth = () =>
    Promise.all(
      pools.map((pool) => pool.call(pathToFileURL(path('scorer.mjs')).href, scoreOnThread, { file, lists })),
    );

  const first = await onBoth();
  const before = scoreHere(file);
  expect(first.map(({ scores }) => scores)).toEqual([before, before]);

  // The threads keep their networks, so a copy would not see this.
  const { memory, weights } = new Lstm(unpack(file));
  memory.floats
    .subarray(weights.sourceWords.start, weights.sourceWords.row(weights.sourceWords.rows))
    .reverse();
  const after = scoreHere(file);
  expect(after).not.toEqual(before);
  expect(await onBoth()).toEqual(first.map(({ threadId }) => ({ threadId, scores: after })));
  expect(scoreHere(otherModel)).toEqual(before);
});

test('translators that come and go leave no scratch borrowed', async () => {
  const model = await loadModel(folder);
  const sizes = new Set();
  for (const [source] of unseen.slice(0, 10)) {
    (await Translator.fromModel(model)).translate(source);
    sizes.add(model.buffers.network.memory.buffer.byteLength);
  }
  expect(sizes.size).toBe(1);
});

test('the server takes back the scratch of a thread that was stopped while it scored', async () => {
  const model = await loadModel(folder);
  const probe = new Lstm(unpack(model.buffers.network)).memory;
  const firstFree = () => {
    const scratch = probe.borrow(1);
    probe.giveBack(scratch);
    return scratch.start;
  };
  const whenIdle = firstFree();

  const orders = vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(() => undefined);
  onTestFinished(() => orders.mockRestore());
  const thread = new Thread(600, { freed: vi.fn(), lost: vi.fn() });
  thread.give({ edition: { name: 'model', model }, task: 'translate', resolve: vi.fn(), reject: vi.fn() });
  const [worker] = orders.mock.contexts;
  await once(worker, 'online');
  // No test can stop a thread at just that moment, so this borrows in its name.
  numberThisThread(worker.threadId);
  new Lstm(unpack(model.buffers.network)).encode(toSequences([[5]]), 1);
  expect(firstFree()).toBeGreaterThan(whenIdle);

  await worker.terminate();
  await until(() => expect(firstFree()).toBe(whenIdle));
});
