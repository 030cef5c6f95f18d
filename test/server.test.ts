import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { translate as libretranslate } from 'libretranslate';
import { Translate } from 'translate';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ROUTES } from '../src/server/api.ts';
import { LIMITS } from '../src/server/limits.ts';
import { scratch } from './support/files.ts';
import { samplePath } from './support/sample.ts';
import { clientOf, form, serveCommand, until } from './support/server.ts';

// Threads and processes start from built files, which Node loads much faster than the test runner would.
const built = createRequire(import.meta.url);
const { CorrectionLog, documentFormatOf, train, Translator } = built('../dist/index.js');
const { startServer } = built('../dist/server/server.js');

const [PASSPORT, TAXI, ROOM] = [
  'Ho perso il mio passaporto.',
  'Ho bisogno di un taxi.',
  'Vorrei una camera per tre notti.',
];
const [IN_ENGLISH, TAXI_IN_ENGLISH] = ['I have lost my passport.', 'I need a taxi.'];
const TAP = { source: 'Il rubinetto gocciola.', target: 'The <tap> drips & drips.' };
/** Minutes of work. */
const BOOK = `${'vorrei per camera una notti il treno tre '.repeat(12)}\n`.repeat(2000);
const KEY = 'a-key-of-some-length';
const API = '/api/models/phrases';
const hasPython = spawnSync('python3', ['--version']).status === 0;

const model = scratch()('phrases');
const recipe = { extends: 'baseline', tuning: { rounds: 0 } };
/** Too few pairs to tune on, with one that no other model knows. */
const MEMORY = [...readFileSync(samplePath('train'), 'utf8').split('\n', 60), `${ROOM}\tRetrained.`].join(
  '\n',
);

function copyOfModel() {
  const folder = scratch()('phrases');
  cpSync(model, folder, { recursive: true });
  return folder;
}

async function start(folders, options = {}) {
  const lines = [];
  const usual = { host: '127.0.0.1', port: 0, threads: 1, queue: 100, timeout: 600 };
  const { url, close } = await startServer(folders, {
    ...usual,
    log: (line) => lines.push(line),
    ...options,
  });
  return { ...clientOf(url), close, log: () => lines.join('\n') };
}

async function startForTest(folders, options = {}) {
  const own = await start(folders, options);
  onTestFinished(own.close);
  return own;
}

/** Keeps clients translating until the function that it gives is called, which gives their replies. */
function load(client, clients = 6) {
  const replies = [];
  let isOn = true;
  const loops = Array.from({ length: clients }, async () => {
    while (isOn) replies.push(await client.translate(ROOM));
  });
  return async () => {
    isOn = false;
    await Promise.all(loops);
    return replies;
  };
}

let server, served, library;
beforeAll(async () => {
  await train({
    corpus: samplePath('train'),
    dev: samplePath('dev'),
    from: 'it',
    to: 'en',
    out: model,
    recipe,
    threads: 1,
  });
  library = await Translator.load(model);
  served = copyOfModel();
  server = await start([served], { cors: ['https://cat.example'] });
});
afterAll(() => server.close());

describe('real clients', () => {
  it("answers npm's translate", async () => {
    const translate = Translate({ engine: 'libre', url: `${server.url}/translate` });
    expect([translate.engine, translate.url]).toEqual(['libre', `${server.url}/translate`]);
    expect(await translate(PASSPORT, { from: 'it', to: 'en' })).toBe(IN_ENGLISH);
    await expect(translate(PASSPORT, { from: 'fr', to: 'en' })).rejects.toThrow('fr is not supported');
  });

  it("answers npm's libretranslate, which leaves the source to be detected", async () => {
    expect(await libretranslate({ apiurl: server.url, query: PASSPORT, target: 'en' })).toBe(IN_ENGLISH);
  });

  it.skipIf(!hasPython)("answers Python's xmlrpc.client (needs python3)", async () => {
    const program = `
import json, sys, xmlrpc.client as rpc
server = rpc.ServerProxy(sys.argv[1])
def fault(call, *params):
    try: call(*params)
    except rpc.Fault as error: return error.faultString
server.updater({'source': 'però <x>', 'target': 'but <x> & è', 'alignment': '0-0'})
print(json.dumps({
    'methods': server.system.listMethods(),
    'omegat': server.translate({'text': 'ho perso il mio passaporto . '}),
    'taught': server.translate({'text': 'però <x>'}),
    'full': server.translate({'text': 'una camera doppia', 'align': True, 'word-align': 'true', 'nbest': 2, 'add-score-breakdown': '1'}),
    'faults': [fault(server.translate, {}), fault(server.other), fault(server.translate, {'text': 'a', 'sg': True})],
}))`;
    const { stdout } = await promisify(execFile)('python3', ['-c', program, `${server.url}/RPC2`]);
    await server.post(`${API}/corrections/undo`, {});
    const { methods, omegat, taught, full, faults } = JSON.parse(stdout);
    expect(methods).toContain('translate');
    expect([omegat, taught]).toEqual([{ text: IN_ENGLISH }, { text: 'but <x> & è' }]);
    expect(full.text).toBe('a double room');
    expect(full['word-align'].map((link) => `${link['source-word']}-${link['target-word']}`)).toEqual([
      '0-0',
      '2-1',
      '1-2',
    ]);
    for (const side of ['src', 'tgt'])
      expect(
        full.align.reduce((words, span) => words + span[`${side}-end`] - span[`${side}-start`] + 1, 0),
      ).toBe(3);
    const expected = library.alternatives('una camera doppia', 2);
    expect(full.nbest).toMatchObject(
      expected.map(({ text, score, features }) => ({
        hyp: text,
        totalScore: expect.closeTo(score, 4),
        scores: { lm: [expect.closeTo(features.lm, 4)] },
      })),
    );
    expect(faults).toEqual(
      ['text', 'no such method', 'not supported'].map((part) => expect.stringContaining(part)),
    );
  });
});

describe("other programs' protocols", () => {
  it('takes JSON, both kinds of form and a query', async () => {
    const fields = {
      q: `${PASSPORT}\r\n\r\n${TAXI}`,
      source: 'IT',
      target: 'en-GB',
      format: '',
      api_key: '',
    };
    const query = new URLSearchParams(fields);
    for (const [path, body] of [['', fields], ['', query], ['', form(fields)], [`?${query}`]])
      expect((await server.post(`/translate${path}`, body)).body).toEqual({
        translatedText: `${IN_ENGLISH}\r\n\r\n${TAXI_IN_ENGLISH}`,
      });
  });

  it('gives parallel lists for a batch, and leaves alone what is already in the target language', async () => {
    const { body } = await server.translate([ROOM, '', 'Where is my train?'], {
      source: 'auto',
      alternatives: 2,
    });
    const [best, ...others] = library.alternatives(ROOM, 3).map(({ text }) => text);
    expect(body).toEqual({
      translatedText: [best, '', 'Where is my train?'],
      alternatives: [others, [], []],
      detectedLanguage: [
        { language: 'it', confidence: 100 },
        { language: 'it', confidence: 0 },
        { language: 'en', confidence: 100 },
      ],
    });
    expect(await server.english('il breakfast included', { source: 'auto' })).toBe(
      library.translate('il breakfast included'),
    );
    expect((await server.post('/detect', { q: TAXI })).body[0]).toEqual({ language: 'it', confidence: 100 });
    expect((await server.post('/detect', { q: 'жж' })).body).toEqual([{ language: 'en', confidence: 0 }]);
  });

  it('translates HTML and files', async () => {
    expect(
      await server.english('<p>Ho perso il mio <b>passaporto</b>.</p><code>è</code>', { format: 'html' }),
    ).toBe('<p>I have lost my <b>passport</b>.</p><code>è</code>');
    const { body } = await server.post(
      '/translate_file',
      form({ file: new File([TAXI], 'a b.txt'), source: 'auto', target: 'en' }),
    );
    expect(body.translatedFileUrl).toMatch(/\/a%20b\.en\.txt$/);
    const download = await server.get(body.translatedFileUrl.replace(server.url, ''));
    expect([download.body, download.headers.get('content-disposition')]).toEqual([
      TAXI_IN_ENGLISH,
      'attachment',
    ]);
  });

  it('answers what clients probe for', async () => {
    expect((await server.get('/languages')).body).toEqual([
      { code: 'it', name: 'Italian', targets: ['en'] },
      { code: 'en', name: 'English', targets: [] },
    ]);
    expect((await server.get('/health')).body).toEqual({ status: 'ok' });
    expect((await server.get('/spec')).body.info.title).toBe('LibreTranslate');
    expect((await server.get('/frontend/settings')).body).toMatchObject({
      keyRequired: false,
      suggestions: true,
    });
  });

  it("answers OPUS-CAT's route in either spelling, and XML-RPC without types", async () => {
    const query = new URLSearchParams({ input: TAXI, srcLangCode: 'it-IT', trgLangCode: 'en', modelTag: '' });
    for (const service of ['MTRestService', 'MtRestService'])
      expect((await server.get(`/${service}/TranslateJson?${query}`)).body).toMatchObject({
        translation: TAXI_IN_ENGLISH,
      });
    const member = `<member><name>text</name><value>Dov'è la stazione?</value></member>`;
    const call = `<?xml version="1.0" encoding="ISO-8859-1"?><methodCall><methodName>translate</methodName><params><param><value><struct>${member}</struct></value></param></params></methodCall>`;
    expect((await server.post('/RPC2/phrases', Buffer.from(call, 'latin1'))).body).toContain(
      '<string>Where is the station?</string>',
    );
    expect((await server.post('/RPC2', call.slice(0, -9))).body).toContain('<fault>');
  });
});

describe('our own routes', () => {
  /** Also holds each reply to its schema. */
  async function ask(name, body = undefined) {
    const { method, path, response, multipart } = ROUTES[name];
    const reply = await server.call(method, path.replace(':model', 'phrases'), multipart ? form(body) : body);
    expect(reply).toMatchObject({ status: 200 });
    expect(response.parse(reply.body)).toEqual(reply.body);
    return reply.body;
  }
  const asJson = (value) => JSON.parse(JSON.stringify(value));

  it('gives what the library gives', async () => {
    expect((await ask('models')).models).toMatchObject([{ name: 'phrases', summary: library.manifest }]);
    expect(await ask('explain', { text: `${ROOM}\n`, alternatives: 2 })).toEqual(
      asJson({
        lines: [library.alternatives(ROOM, 2), library.alternatives('', 2)],
        weights: library.weights,
      }),
    );
    expect((await ask('choices', { line: ROOM, range: [11, 17] })).choices).toEqual(
      library.choices(ROOM, [11, 17]),
    );
    expect(await ask('complete', { line: PASSPORT, prefix: 'I have lo' })).toEqual({ text: IN_ENGLISH });
    const { examples } = await ask('examples', { source: 'camera', target: 'room', count: 2 });
    expect(examples).toMatchObject(
      Array(2).fill({ source: expect.stringMatching(/camera/), target: expect.stringMatching(/room/) }),
    );
  });

  it("shows a lattice's chosen path beside its likeliest", async () => {
    const text = "((('una',0,1),),(('kamera',-0.6,1),('camera',-0.8,1),),(('doppia',0,1),),)\n()\n";
    const [{ arcs, translations }, empty] = (await ask('lattice', { text })).lattices;
    const path = (mark) => arcs.flatMap((arc) => (arc[mark] ? arc.word : [])).join(' ');
    expect([translations[0].text, path('chosen'), path('likeliest')]).toEqual([
      'a double room',
      'una camera doppia',
      'una kamera doppia',
    ]);
    expect(empty).toMatchObject({ arcs: [], translations: [{ text: '' }] });
    expect((await server.post(`${API}/lattice`, { text: '((( hi' })).body.error).toMatch(/^lattice, line 1/);
  });

  it('teaches, lists and undoes corrections, and takes up those of another program', async () => {
    const before = await server.english(TAP.source);
    const { corrections } = await ask('teach', { pairs: [TAP] });
    await server.post(
      '/suggest',
      new URLSearchParams({ q: TAP.source, s: 'Drip.', source: 'it', target: 'en' }),
    );
    expect(await server.english(TAP.source)).toBe('Drip.');
    await ask('undo', {});
    expect([await server.english(TAP.source), await ask('corrections')]).toEqual([
      TAP.target,
      { corrections },
    ]);
    await ask('undo', { numbers: [corrections[0].number] });
    expect(await server.english(TAP.source)).toBe(before);

    new CorrectionLog(served, library.manifest).add([TAP]);
    await until(async () => expect(await server.english(TAP.source)).toBe(TAP.target));
    await ask('undo', {});
  });

  it('reads and replaces the glossary, and keeps it when a new one is faulty', async () => {
    const { entries } = await ask('readGlossary', {
      file: new File(['it;en\ncamera;chamber\n'], 'terms.csv'),
    });
    await ask('setGlossary', { entries });
    expect(
      (await server.call('PUT', `${API}/glossary`, { entries: [{ source: 'a', target: ' ' }] })).status,
    ).toBe(400);
    expect(await ask('glossary')).toEqual({ entries: [{ source: 'camera', target: 'chamber' }] });
    expect(await server.english(ROOM)).toContain('chamber');
    const newer = [
      { source: 'Camera', target: 'suite' },
      { source: '', target: 'room', forbidden: true },
    ];
    expect(await ask('setGlossary', { entries: [...entries, ...newer] })).toEqual({ entries: newer });
    await ask('setGlossary', { entries: [] });
    expect(await server.english(ROOM)).toBe(library.translate(ROOM));
  });

  it('translates a file in its own encoding', async () => {
    const utf16 = (text) => Buffer.from(`\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\n${text}\r\n`, 'utf16le');
    expect(await ask('document', { file: new File([utf16(TAXI)], '../film.SRT') })).toEqual({
      name: 'film.en.SRT',
      flags: [],
      base64: utf16(TAXI_IN_ENGLISH).toString('base64'),
      notes: [],
    });
    const refused = await server.post(`${API}/document`, form({ file: new File(['%PDF'], 'a.pdf') }));
    expect(refused).toMatchObject({ status: 400, body: { error: expect.stringContaining('a PDF') } });
  });

  it('offers only the kinds of file that it can translate', async () => {
    const { documentExtensions } = await ask('models');
    expect(documentExtensions.filter((extension) => !documentFormatOf(`a.${extension}`))).toEqual(['txt']);
  });

  it('describes every route, with no loose reference', async () => {
    const { body } = await server.get('/openapi.json');
    const names = Object.values(body.paths).flatMap((path) =>
      Object.values(path).map(({ operationId }) => operationId),
    );
    expect(names.sort()).toEqual(Object.keys(ROUTES).sort());
    const references = new Set(JSON.stringify(body).match(/(?<="\$ref":")[^"]+/g));
    expect(references).toEqual(
      new Set(Object.keys(body.components.schemas).map((name) => `#/components/schemas/${name}`)),
    );
  });

  it('starts with no model, trains on an upload and serves the result', async () => {
    const [models, temporary] = [scratch()('models'), scratch()()];
    vi.stubEnv('TMPDIR', temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    const own = await startForTest([], { models });
    const begin = (file, more = {}) =>
      own.post(
        '/api/trainings',
        form({ 'files[]': file, name: 'mine', from: 'it', to: 'en', recipe: 'baseline', ...more }),
      );
    const ended = () =>
      until(async () => {
        const [training] = (await own.get('/api/trainings')).body.trainings;
        expect(training.state).not.toBe('running');
        return training;
      });
    const memory = new File([MEMORY], 'memory.tsv');

    expect((await own.translate(TAXI)).status).toBe(400);
    for (const more of [{ name: '../out' }, { recipe: '../recipes/baseline.json' }])
      expect((await begin(memory, more)).status).toBe(400);
    await begin(new File(['<tmx><body>'], 'broken.tmx'));
    expect(await ended()).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(/^broken\.tmx, line 1/),
    });
    await begin(memory);
    expect((await begin(memory, { name: 'other' })).status).toBe(409);
    expect((await own.call('DELETE', '/api/trainings/mine')).body.state).toBe('cancelled');
    expect(existsSync(models)).toBe(false);

    await begin(memory, { encoding: '', replace: '' });
    const { state, stages } = await ended();
    expect([state, new Set(stages.map(({ finished }) => finished))]).toEqual(['done', new Set([true])]);
    expect(await own.english(ROOM)).toBe('Retrained.');
    expect((await begin(memory)).status).toBe(409);
    expect([readdirSync(models), readdirSync(temporary)]).toEqual([['mine'], []]);
    expect(await (await startForTest([], { models })).english(ROOM)).toBe('Retrained.');
  });
});

describe('privacy', () => {
  const NOBODY = 65_534;
  const isRoot = process.platform === 'linux' && process.geteuid() === 0;

  it.skipIf(!isRoot)(
    'answers another user of the machine only with a key (needs root, on Linux)',
    async () => {
      const script = `process.setuid(+process.argv[2]);
      fetch(process.argv[1], { headers: { authorization: 'Bearer ${KEY}' } }).then(({ status }) => console.log(status))`;
      const statusFor = async (uid, url) =>
        Number(
          (await promisify(execFile)(process.execPath, ['-e', script, `${url}/api/models`, uid])).stdout,
        );
      const [keyless, keyed] = [await start([]), await start([], { apiKey: KEY })];
      try {
        const overIpv6Socket = keyless.url.replace('127.0.0.1', '[::ffff:127.0.0.1]');
        for (const url of existsSync('/proc/net/tcp6') ? [keyless.url, overIpv6Socket] : [keyless.url])
          expect([await statusFor(0, url), await statusFor(NOBODY, url)]).toEqual([200, 403]);
        expect(await statusFor(NOBODY, keyed.url)).toBe(200);
      } finally {
        await Promise.all([keyless.close(), keyed.close()]);
      }
    },
  );

  it('answers only to its own names', async () => {
    const status = async (host) => {
      const { sent, reply } = server.open('GET', `${API}/corrections`, { host });
      sent.end();
      return (await reply).status;
    };
    const hosts = [
      'LOCALHOST:5000',
      '[::1]:5000',
      'other.example',
      'localhost.other.example:80',
      '127.0.0.1.other.example',
    ];
    expect(await Promise.all(hosts.map(status))).toEqual([200, 200, 403, 403, 403]);
  });

  it('lets no other site read or teach, unless it is named', async () => {
    const lesson = new URLSearchParams({ q: TAXI, s: 'wrong', source: 'it', target: 'en' });
    const strangers = ['https://other.example', 'null', 'http://127.0.0.1:1'].map((origin) => ({ origin }));
    for (const headers of [
      ...strangers,
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      for (const reply of [
        await server.post('/suggest', lesson, headers),
        await server.get(`${API}/corrections`, headers),
      ])
        expect([reply.status, reply.headers.get('access-control-allow-origin')]).toEqual([403, null]);
    }
    expect(await server.english(TAXI)).toBe(TAXI_IN_ENGLISH);
    expect((await server.get('/api/models', { origin: server.url })).status).toBe(200);
    const preflight = await server.call('OPTIONS', '/translate', undefined, {
      origin: 'https://cat.example',
    });
    expect([preflight.status, preflight.headers.get('access-control-allow-origin')]).toEqual([
      204,
      'https://cat.example',
    ]);
  });

  it('keeps the page to itself and to its own folder', async () => {
    expect((await server.get('/')).headers.get('content-security-policy')).toMatch(
      /^default-src 'self';.*frame-ancestors 'none'/,
    );
    expect((await server.get('/..%2fserver%2fserver.js')).status).toBe(404);
  });

  it('asks for the key on every route that holds data, in the way of each client', async () => {
    const own = await startForTest([copyOfModel()], { apiKey: KEY });
    const opusCat = '/MTRestService/TranslateJson?input=a&srcLangCode=it&trgLangCode=en';
    const routes = [
      ...Object.values(ROUTES),
      ...['/translate', '/translate_file', '/detect', '/suggest', '/RPC2'].map((path) => ({
        method: 'POST',
        path,
      })),
      { method: 'GET', path: opusCat },
    ];
    for (const { method, path } of routes) {
      const reply = await own.call(method, path.replace(':model', 'phrases'), undefined, {
        authorization: 'Bearer wrong',
      });
      expect([path, reply.status, reply.body]).toEqual([path, 403, { error: 'Invalid API key' }]);
    }
    expect(await own.english(TAXI, { api_key: KEY })).toBe(TAXI_IN_ENGLISH);
    expect(await libretranslate({ apiurl: own.url, apiKey: KEY, query: TAXI, target: 'en' })).toBe(
      TAXI_IN_ENGLISH,
    );
    expect((await own.get(`${opusCat}&tokenCode=${KEY}`)).status).toBe(200);
    for (const authorization of [`Bearer ${KEY}`, `Basic ${btoa(`me:${KEY}`)}`])
      expect((await own.get('/api/models', { authorization })).status).toBe(200);
  });
});

describe('faults', () => {
  it.each([
    ['', {}, 'q: missing parameter'],
    [7, {}, 'q: missing parameter'],
    [TAXI, { source: 'en', target: 'it' }, 'is not supported'],
    [TAXI, { target: '\0?' }, 'is not supported'],
    [TAXI, { format: 'pdf' }, 'is not supported'],
    [TAXI, { alternatives: LIMITS.alternatives + 1 }, 'alternatives'],
    ['a'.repeat(LIMITS.characters + 1), {}, 'exceeds text limit'],
    [Array(LIMITS.batch + 1).fill('a'), {}, 'exceeds text limit'],
  ])('refuses bad request %#', async (q, more, message) => {
    expect(await server.translate(q, more)).toMatchObject({
      status: 400,
      body: { error: expect.stringContaining(message) },
    });
  });

  it('refuses a broken body, and an oversized one before it is sent', async () => {
    const json = { 'content-type': 'application/json' };
    for (const body of ['{"q":', 'null', Buffer.from('{"q":"è","source":"it","target":"en"}', 'latin1')])
      expect((await server.post('/translate', body, json)).status).toBe(400);
    const { sent, reply } = server.open('POST', '/translate', {
      ...json,
      'content-length': LIMITS.bodyBytes + 1,
    });
    sent.flushHeaders();
    expect((await reply).status).toBe(413);
    sent.destroy();
  });

  it('stops an overlong request, refuses one past the queue, and serves sentences meanwhile', async () => {
    const own = await startForTest([model], { queue: 0, timeout: 1.5 });
    const books = [own.translate(BOOK), own.translate(BOOK)];
    const refused = await Promise.race(books);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1']);
    expect(await Promise.race([own.english(TAXI), Promise.all(books)])).toBe(TAXI_IN_ENGLISH);
    expect((await Promise.all(books)).map(({ status }) => status).sort()).toEqual([503, 504]);
    expect(await own.english(TAXI + ' '.repeat(3000))).toContain(TAXI_IN_ENGLISH);
  });

  it('loses one request at most with a worker, whose successor knows what it knew', async () => {
    const own = await startForTest([copyOfModel()]);
    await own.post(`${API}/corrections`, { pairs: [{ source: ROOM, target: 'Taught.' }] });
    const orders = vi.spyOn(Worker.prototype, 'postMessage');
    onTestFinished(() => orders.mockRestore());
    const stop = load(own);
    await until(() => expect(orders.mock.calls.length).toBeGreaterThan(20));
    await orders.mock.contexts.at(-1).terminate();
    const replies = await stop();
    expect(replies.filter(({ body }) => body.translatedText !== 'Taught.').length).toBeLessThanOrEqual(1);
    expect(await own.english(ROOM)).toBe('Taught.');
    expect(new Set(orders.mock.contexts).size).toBe(2);
  });

  it('keeps the old model while the new is damaged, then switches, and drops no request', async () => {
    const folder = copyOfModel();
    const own = await startForTest([folder]);
    await own.post(`${API}/corrections`, { pairs: [TAP] });
    await own.call('PUT', `${API}/glossary`, { entries: [{ source: 'taxi', target: 'cab' }] });
    const stop = load(own, 2);
    const manifest = join(folder, 'manifest.json');
    writeFileSync(
      manifest,
      readFileSync(manifest, 'utf8').replace('"weights": {', '"weights": { "stray": 1,'),
    );
    await until(() => expect(own.log()).toMatch(/Keeping phrases as it was: .*stray/));
    const corpus = scratch({ 'new.tsv': MEMORY })('new.tsv');
    await train({ corpus, from: 'it', to: 'en', out: folder, recipe, threads: 1 });
    await until(async () => expect(await own.english(ROOM)).toBe('Retrained.'));
    const texts = (await stop()).map(({ body }) => body.translatedText);
    expect(new Set([...texts, 'Retrained.'])).toEqual(new Set([library.translate(ROOM), 'Retrained.']));
    expect(await own.english([TAP.source, 'taxi'])).toEqual([TAP.target, 'cab']);
  });
});

describe('the command', () => {
  it('keeps every accepted correction and the glossary when it is killed', async () => {
    const folder = copyOfModel();
    const first = await serveCommand([folder]);
    await first.call('PUT', `${API}/glossary`, { entries: [{ source: 'taxi', target: 'cab' }] });
    const accepted = [];
    const teach = async (teacher) => {
      for (let n = 0; ; n++) {
        const [q, s] = [`frase ${teacher} ${n}`, `taught ${n} by ${teacher}`];
        if ((await first.post('/suggest', { q, s, source: 'it', target: 'en' })).body.success)
          accepted.push([q, s]);
        if (accepted.length >= 30) first.child.kill('SIGKILL');
      }
    };
    await Promise.allSettled(['a', 'b', 'c', 'd'].map(teach));
    expect(await first.exited).toEqual([null, 'SIGKILL']);
    const second = await startForTest([folder]);
    expect(await second.english([...accepted.map(([q]) => q), 'taxi'])).toEqual([
      ...accepted.map(([, s]) => s),
      'cab',
    ]);
  });

  it('finishes what it has begun when told to stop, and has logged no text', async () => {
    const own = await serveCommand([copyOfModel()]);
    const secret = 'segretissimo';
    await own.translate(secret);
    await own.translate(secret, { source: secret });
    await own.post('/suggest', { q: secret, s: secret, source: 'it', target: 'en' });
    await own.post('/translate', `{${secret}`, { 'content-type': 'application/json' });
    await own.post('/RPC2', `<${secret}`);
    await own.post(`${API}/lattice`, { text: `((${secret}` });
    await own.get(`/${secret}?input=${secret}`);

    const { sent, reply } = own.open('POST', '/translate', {
      'content-type': 'application/json',
      expect: '100-continue',
    });
    await once(sent, 'continue');
    own.child.kill('SIGTERM');
    await until(() => expect(own.log()).toContain('Finishing'));
    await expect(own.get('/health')).rejects.toThrow();
    sent.end(JSON.stringify({ q: TAXI, source: 'it', target: 'en' }));
    expect(JSON.parse((await reply).body)).toEqual({ translatedText: TAXI_IN_ENGLISH });
    expect(await own.exited).toEqual([0, null]);
    expect(own.log()).not.toMatch(/segretissimo|taxi/);
  });
});
