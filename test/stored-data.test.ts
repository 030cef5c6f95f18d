/** What users keep in a model's folder is used everywhere, and is never lost or exposed. */
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CorrectionLog, exportMoses, importMoses, train, Translator } from '../src/index.ts';
import { Translator as BrowserTranslator } from '../src/entries/browser.ts';
import { writeAtomically } from '../src/io/atomic-file.ts';
import { saveGlossary } from '../src/store/glossary-file.ts';
import { readManifest } from '../src/store/model-folder.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { form, serveCommand, until } from './support/server.ts';
import { TINY_PAIRS, tinyModel, tsv } from './support/tiny-model.ts';

const LANGUAGES = { from: 'it', to: 'en' };
const RECIPE = { extends: 'baseline', tuning: { rounds: 0 } };
const FEW = tsv(TINY_PAIRS.slice(0, 30));
const TAUGHT = { source: 'rubinetto', target: 'tap' };
let original;
beforeAll(async () => {
  original = await tinyModel(RECIPE);
});

/** A folder that holds a copy of the model, a small corpus and `files`. */
function setUp(files = {}) {
  const path = scratch({ 'few.tsv': FEW, ...files });
  cpSync(original, path('model'), { recursive: true });
  return path;
}
const retrain = (path, more = {}) =>
  train({ corpus: path('few.tsv'), ...LANGUAGES, recipe: RECIPE, out: path('model'), threads: 1, ...more });
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);
const pathsIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const modesIn = (folder) => [...new Set(pathsIn(folder).map(modeOf))].sort();

async function trainOn(server, fields) {
  const files = { 'files[]': new File([FEW], 'few.tsv'), recipe: 'baseline' };
  const reply = await server.post('/api/trainings', form({ ...files, ...fields }));
  if (reply.status >= 400) return reply.body;
  await until(() => expect(server.log()).toMatch(`Training ${fields.name}: `));
  return (await server.get('/api/trainings')).body.trainings.at(-1);
}

describe("a model's glossary", () => {
  const LINE = 'Vorrei una camera doppia e un taxi.';
  const withTerms = (files = {}) =>
    setUp({
      'model/glossary.json': JSON.stringify([
        { source: 'camera doppia', target: 'twin' },
        { source: 'taxi', target: 'cab' },
      ]),
      ...files,
    });

  test('holds in the library, behind the terms that are added', async () => {
    const folder = withTerms()('model');
    expect((await Translator.load(folder)).translate(LINE)).toMatch(/twin.*cab/);
    const translator = await Translator.load(folder, { glossary: [{ source: 'Taxi', target: 'hackney' }] });
    expect(translator.translate(LINE)).toMatch(/twin.*hackney/);
    translator.setGlossary([]);
    expect(translator.translate(LINE)).toMatch(/twin.*cab/);
  });

  test('holds on threads and in documents, and --glossary reads such a file', () => {
    const path = withTerms({
      'page.html': `<p>${LINE}</p>`,
      'more.json': '[{"source": "taxi", "target": "hackney"}]',
    });
    expect(tsuji(['translate', path('model'), '--threads', '2'], LINE).stdout).toMatch(/twin.*cab/);
    const more = ['--glossary', path('more.json'), '--threads', '1'];
    expect(tsuji(['translate', path('model'), path('page.html'), ...more]).stdout).toMatch(/twin.*hackney/);
  });

  test('gives way to --xml-input only where that forces a translation', () => {
    const lines = `Vorrei una <n translation="cabin">camera</n> doppia e un taxi.\n${LINE}\n`;
    const { stdout } = tsuji(['translate', withTerms()('model'), '--xml-input', '--threads', '1'], lines);
    expect(stdout.split('\n')).toEqual([
      expect.stringMatching(/cabin.*cab\b/),
      expect.stringMatching(/twin.*cab/),
      '',
    ]);
  });

  test("holds in the browser's build with the corrections, and is done without where the site has none", async () => {
    const folder = withTerms()('model');
    const log = new CorrectionLog(folder, LANGUAGES);
    log.add([TAUGHT]);
    log.strike([{ source: TINY_PAIRS[0][0], target: TINY_PAIRS[0][1] }]);
    const answers = { missing: [404, 'text/plain'], page: [200, 'text/html'], down: [503, 'text/plain'] };
    const site = createServer(({ url }, response) => {
      const [status, type] = (url.endsWith('glossary.json') && answers[url.split('/')[1]]) || [];
      if (status) response.writeHead(status, { 'content-type': type }).end('<p>');
      else response.end(readFileSync(join(folder, basename(url))));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void site.close());
    await once(site, 'listening');
    const translate = async (name) =>
      (await BrowserTranslator.load(`http://127.0.0.1:${site.address().port}/${name}`)).translate(LINE);
    expect(await translate('whole')).toMatch(/twin.*cab/);
    const taught = await BrowserTranslator.load(`http://127.0.0.1:${site.address().port}/whole`);
    expect(taught.translate(TAUGHT.source)).toBe(TAUGHT.target);
    expect(taught.matches(TINY_PAIRS[0][0]).map(({ target }) => target)).not.toContain(TINY_PAIRS[0][1]);
    for (const name of ['missing', 'page']) expect(await translate(name)).toMatch(/room.*taxi/);
    await expect(translate('down')).rejects.toThrow('glossary.json: the server answers 503');
  });

  test('is not left out of an export unasked', async () => {
    const path = withTerms();
    await expect(exportMoses({ model: path('model'), out: path('moses') })).rejects.toThrow(
      /glossary.*--search-only/,
    );
  });
});

describe.skipIf(process.platform === 'win32')('permissions', () => {
  beforeAll(() => {
    const usual = process.umask(0o022);
    return () => void process.umask(usual);
  });

  async function teach(folder) {
    new CorrectionLog(folder, LANGUAGES).add([TAUGHT]);
    await saveGlossary(folder, [TAUGHT]);
  }

  test('stay narrow through teaching, retraining, tuning and exporting', async () => {
    const path = setUp({ 'dev.tsv': tsv(TINY_PAIRS.slice(40, 240)) });
    for (const file of pathsIn(path('model'))) chmodSync(file, 0o600);
    await teach(path('model'));
    await retrain(path);
    await teach(path('model'));
    expect(tsuji(['tune', path('model'), '--dev', path('dev.tsv'), '--threads', '1']).status).toBe(0);
    tsuji(['learn', path('model'), '--export', path('out.tmx')]);
    await exportMoses({ model: path('model'), out: path('moses'), searchOnly: true });
    await importMoses({ ini: path('moses/moses.ini'), ...LANGUAGES, out: path('imported') });
    for (const name of ['model', 'moses', 'imported']) expect(modesIn(path(name)), name).toEqual(['600']);
    expect(modeOf(path('out.tmx'))).toBe('600');
  });

  test.each([
    ['400', '600', '700'],
    ['640', '640', '750'],
    ['644', '644', '755'],
  ])(
    'of a corpus with mode %s give files %s in a folder %s, and a private cache',
    async (corpus, files, folder) => {
      const path = scratch({ 'few.tsv': FEW });
      chmodSync(path('few.tsv'), corpus);
      mkdirSync(path('cache'));
      await retrain(path, { cache: path('cache') });
      await teach(path('model'));
      expect([modesIn(path('model')), modeOf(path('model'))]).toEqual([[files], folder]);
      expect(modesIn(path('cache'))).toEqual(['600', '700']);
    },
  );

  test('of further text count too, also for a language model alone', async () => {
    const path = setUp({ 'secret.txt': 'the plan is secret\n' });
    chmodSync(path('secret.txt'), 0o600);
    await retrain(path, { mono: [path('secret.txt')] });
    tsuji(['lm', 'train', path('secret.txt'), '--out', path('secret.arpa')]);
    expect([modesIn(path('model')), modeOf(path('secret.arpa'))]).toEqual([['600'], '600']);
  });

  test.skipIf(process.getuid?.() !== 0)(
    "keep the corpus's group and the model's owner (needs root)",
    async () => {
      const path = setUp();
      chmodSync(path('few.tsv'), 0o640);
      chownSync(path('few.tsv'), 0, 4321);
      for (const file of pathsIn(path('model'))) chownSync(file, 1234, 0);
      await retrain(path);
      await teach(path('model'));
      for (const file of pathsIn(path('model')))
        expect([modeOf(file), statSync(file).uid, statSync(file).gid], file).toEqual(['640', 1234, 4321]);
    },
  );
});

describe('a model of other languages', () => {
  const REFUSAL = /holds a model from it to en, and one from en to it/;
  const backwards = { from: 'en', to: 'it' };

  test('is refused by training and importing, even where the manifest is lost', async () => {
    const path = setUp();
    await expect(retrain(path, backwards)).rejects.toThrow(REFUSAL);
    await expect(importMoses({ ini: path('moses.ini'), ...backwards, out: path('model') })).rejects.toThrow(
      REFUSAL,
    );
    expect(contents(path('model'))).toEqual(contents(original));
    writeFileSync(path('model/manifest.json'), '');
    await expect(retrain(path, backwards)).rejects.toThrow(REFUSAL);
  });

  test('is refused by the server, which keeps a new model private', async () => {
    const path = setUp();
    const server = await serveCommand(['--models', path()]);
    expect((await trainOn(server, { name: 'model', replace: 'true', ...backwards })).error).toMatch(REFUSAL);
    expect(contents(path('model'))).toEqual(contents(original));
    expect(await trainOn(server, { name: 'new', ...LANGUAGES })).toMatchObject({ state: 'done' });
    if (process.platform !== 'win32') expect(modesIn(path('new'))).toEqual(['600']);
  });
});

test("no command writes over a model's file", () => {
  const path = setUp({ 'model/glossary.json': '[]' });
  const before = contents(path('model'));
  const corpus = [path('few.tsv'), '--from', 'it', '--to', 'en'];
  for (const args of [
    ['translate', original, '--out', path('model/glossary.json')],
    ['learn', original, '--export', path('model/corrections.jsonl')],
    ['lm', 'train', path('few.tsv'), '--out', path('model/MANIFEST.json')],
    ['lm', 'convert', path('few.tsv'), path(`model/${readManifest(original).files.lm.name}`)],
    ['align', ...corpus, '--save', path('model/manifest.json')],
    ['export', original, '--out', path('model/corrections.jsonl')],
    ['train', ...corpus, '--out', path('model/corrections.jsonl')],
  ])
    expect(tsuji(args).stderr, args[0]).toMatch(/would replace the \S+ of the model/);
  expect(tsuji(['demo', '--out', path('model')]).stderr).toContain('the demo would replace');
  expect(contents(path('model'))).toEqual(before);
});

test.each([
  ['emptied', (file) => writeFileSync(file, '')],
  ['overwritten', (file) => writeFileSync(file, Buffer.from([0, 0xff, 0, 7]))],
  ['deleted', rmSync],
])('with its manifest %s, a model gives up its corrections and is trained again', async (_, damage) => {
  const path = setUp({ 'model/notes.txt': 'mine' });
  new CorrectionLog(path('model'), LANGUAGES).add([TAUGHT]);
  damage(path('model/manifest.json'));
  expect(tsuji(['learn', path('model'), '--list']).stdout).toMatch(/^1\t.*\trubinetto\ttap\n$/);
  expect(tsuji(['learn', path('model'), '--export', '-']).stdout).toMatch(/"it">.*rubinetto.*"en">.*tap/s);
  await retrain(path);
  expect((await Translator.load(path('model'))).translate('rubinetto')).toBe('tap');
});

test('translating and serving name a damaged line of the corrections', async () => {
  const folder = setUp({ 'model/corrections.jsonl': '\n{"time":\n' })('model');
  const { stderr } = tsuji(['translate', folder, '--threads', '1'], 'ciao\n');
  for (const log of [stderr, (await serveCommand([folder])).log()])
    expect(log).toContain('corrections.jsonl, line 2: ');
});

test("a folder with only a file manager's files counts as empty", async () => {
  const path = scratch({
    'few.tsv': FEW,
    'model/.DS_Store': '',
    'model.training/.DS_Store': '',
    'moses/Thumbs.db': '',
  });
  await retrain(path);
  await exportMoses({ model: path('model'), out: path('moses') });
  expect(['model/.DS_Store', 'moses/moses.ini'].map((name) => existsSync(path(name)))).toEqual([true, true]);
});

describe('a file that cannot be read is named', () => {
  // Root reads a file whatever its mode, but nobody reads a folder.
  test.each(['rules', 'glossary.json', 'corrections.jsonl'])('when it is %s', (part) => {
    const name = readManifest(original).files[part]?.name ?? part;
    const file = setUp()(`model/${name}`);
    rmSync(file, { force: true });
    mkdirSync(file);
    expect(tsuji(['translate', join(file, '..'), '--threads', '1'], 'ciao\n').stderr).toBe(
      `tsuji: cannot read ${file}: it is a folder, not a file\n`,
    );
  });

  test('whatever reads it while output is written', async () => {
    const path = scratch();
    async function* reading() {
      yield readFileSync(path('gone'), 'utf8');
    }
    for (const out of ['-', path('out')])
      await expect(writeAtomically(out, reading())).rejects.toThrow(`cannot read ${path('gone')}`);
  });
});

test('a model without rules is not exported', async () => {
  // The links tie more words together than a phrase may have.
  const path = scratch({ 'few.tsv': 'a\tb c d e f g h i\n', links: '0-0 0-7\n' });
  await retrain(path, { pretokenized: true, alignments: path('links') });
  await expect(exportMoses({ model: path('model'), out: path('moses') })).rejects.toThrow('no rules');
  expect(existsSync(path('moses'))).toBe(false);
});

test.skipIf(process.platform !== 'linux')(
  'under ulimit -v, one Ctrl-C lets requests finish and a second does not',
  async () => {
    const limited = ['sh', '-c', 'ulimit -v 16000000 && exec "$@"', 'sh'];
    const server = await serveCommand([original], { detached: true }, limited);
    const { pid } = server.child;
    onTestFinished(() => void (server.child.exitCode ?? process.kill(-pid, 'SIGKILL')));
    const [first, second] = [0, 1].map(() =>
      server.open('POST', '/translate', { 'content-type': 'application/json' }),
    );
    const cut = expect(second.reply).rejects.toThrow();
    for (const { sent } of [first, second]) sent.write(' ');
    await server.get('/health');
    // As a terminal does, to every process of the command.
    process.kill(-pid, 'SIGINT');
    await until(() => expect(server.log()).toContain('Finishing'));
    await setTimeout(1000);
    first.sent.end(JSON.stringify({ q: 'Vorrei una camera.', source: 'it', target: 'en' }));
    expect((await first.reply).body).toContain('room');
    process.kill(-pid, 'SIGINT');
    await cut;
    expect(await server.exited).toEqual([130, null]);
  },
);

test('tuning leaves out the pairs that the model has learnt, and keeps its weights if there are no others', async () => {
  const path = setUp({ 'new.tsv': 'Il gatto beve piano.\tThe cat drinks slowly.\n' });
  const before = contents(path('model'));
  const tune = (...more) =>
    tsuji(['tune', path('model'), '--dev', path('few.tsv'), ...more, '--threads', '1']);
  expect(tune()).toMatchObject({ status: 1, stderr: expect.stringContaining('trained on all of these') });
  expect(contents(path('model'))).toEqual(before);
  expect(tune('--dev', path('new.tsv')).stderr).toContain('30 of 31 dev pairs are in the training data');
  expect(readManifest(path('model')).training.dev.sentences).toBe(1);
});
