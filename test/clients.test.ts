/** The requests of other people's programs, in the order and form that their sources make them. */
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { connect as connectTls } from 'node:tls';
import { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { listLanguages } from '../src/server/languages.ts';
import { bin } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { samplePath } from './support/sample.ts';
import { clientOf, form, serveCommand, until } from './support/server.ts';

const built = createRequire(import.meta.url);
const { train } = built('../dist/index.js');
const { startServer } = built('../dist/server/server.js');

const [TAXI, IN_ENGLISH] = ['Ho bisogno di un taxi.', 'I need a taxi.'];
/** Minutes of work. */
const BOOK = `${'vorrei per camera una notti il treno tre '.repeat(12)}\n`.repeat(2000);
const KEY = 'a-key-of-some-length';
const path = scratch();

async function start(options = {}) {
  const lines = [];
  const usual = { host: '127.0.0.1', port: 0, threads: 1, queue: 100, timeout: 600 };
  const log = (line) => lines.push(line);
  const { url, close } = await startServer([path('travel')], { ...usual, log, ...options });
  return { ...clientOf(url), port: Number(new URL(url).port), close, log: () => lines.join('\n') };
}

/** On a server with a queue of two: one runs, two wait, and the refusal of the fourth shows that they do. */
async function queueBooks(client) {
  const requests = Array.from({ length: 4 }, () => {
    const { sent, reply } = client.open('POST', '/translate', { 'content-type': 'application/json' });
    sent.end(JSON.stringify({ q: BOOK, source: 'it', target: 'en' }));
    return { sent, reply: reply.catch(() => undefined) };
  });
  expect((await Promise.race(requests.map(({ reply }) => reply))).status).toBe(503);
  return { abandon: () => requests.forEach(({ sent }) => sent.destroy()) };
}

let server, locked;
beforeAll(async () => {
  const recipe = { extends: 'baseline', tuning: { rounds: 0 } };
  const data = { corpus: samplePath('train'), dev: samplePath('dev') };
  await train({ ...data, from: 'it-IT', to: 'en-GB', out: path('travel'), recipe, threads: 1 });
  cpSync(path('travel'), path('copy'), { recursive: true });
  [server, locked] = await Promise.all([start(), start({ apiKey: KEY })]);
});
afterAll(() => Promise.all([server.close(), locked.close()]));

describe("OPUS-CAT's plugins", () => {
  const address = (method, query) =>
    `/MtRestService/${method}?${new URLSearchParams({ tokenCode: '0', ...query })}`;
  async function ask(method, query = {}) {
    const { status, body } = await server.get(address(method, query), { 'content-type': 'application/json' });
    expect(status).toBe(200);
    return body;
  }
  /** The translation with each tag before the piece that the piece after it in the source is linked to. */
  function placed(reply, tagsByPiece) {
    const pieces = [...reply.SegmentedTranslation, ''].map((piece) => ({ tags: '', piece }));
    for (const [at, tag] of tagsByPiece) pieces[reply.SegmentedAlignmentSourceToTarget[at][0]].tags += tag;
    return pieces.map(({ tags, piece }) => tags + piece.replaceAll('▁', ' ')).join('');
  }
  const pair = { srcLangCode: 'it', trgLangCode: 'en' };

  it('serves memoQ, from its dialog to tags that it puts back', async () => {
    expect(await ask('ListSupportedLanguagePairs')).toEqual(['it-en']);
    const translate = (input) =>
      ask('TranslateJson', { input, srcLangCode: 'ita', trgLangCode: 'eng-GB', modelTag: '""' });
    const reply = await translate(TAXI);
    expect(reply.translation).toBe(IN_ENGLISH);
    const before = (piece) => reply.SegmentedSourceSentence.indexOf(piece);
    const tags = [
      [before('Ho'), '<i>'],
      [before('▁taxi'), '<b>'],
      [before('.'), '</b>'],
      [reply.SegmentedSourceSentence.length, '</i>'],
    ];
    expect(placed(reply, tags)).toBe('<i>I need a<b> taxi</b>.</i>');
    expect(placed(await translate('taxi & treno'), [])).toBe('taxi &amp; train');
    expect((await translate('')).translation).toBe('');
  });

  it("serves Trados's dialog, also for a pair or a tag that has no model", async () => {
    expect(await ask('CheckModelStatus', { ...pair, modelTag: '' })).toContain('travel translates');
    expect(await ask('CheckModelStatus', { ...pair, modelTag: 'gone' })).toContain('No model is named');
    expect(await ask('CheckModelStatus', { ...pair, trgLangCode: 'fi' })).toContain('No model translates');
    expect(await ask('GetLanguagePairModelTags', pair)).toEqual(['travel']);
    expect(await ask('GetLanguagePairModelTags', { ...pair, trgLangCode: 'fi' })).toEqual([]);
    const post = (method) =>
      server.post(address(method, pair), JSON.stringify([TAXI]), { 'content-type': 'application/json' });
    expect([(await post('PreOrderBatch')).status, (await post('Customize')).status]).toEqual([200, 501]);
  });

  const WORDS = { '[': ' TAGPAIRSTART ', ']': ' TAGPAIREND ', '*': ' PLACEHOLDER ' };
  const fromTrados = (segment) =>
    ask('TranslateJson', {
      input: segment.replace(/[[\]*]/g, (tag) => WORDS[tag]),
      ...pair,
      modelTag: 'travel',
    });

  it.each([
    ['Ho bisogno di [un taxi].', 'I need TAGPAIRSTART a taxi TAGPAIREND.'],
    ['una [camera] doppia', 'a double TAGPAIRSTART room TAGPAIREND'],
    [
      '[Ho bisogno di un [taxi]].*',
      'TAGPAIRSTART I need a TAGPAIRSTART taxi TAGPAIREND TAGPAIREND.PLACEHOLDER',
    ],
    ['*', 'PLACEHOLDER'],
  ])("carries Trados's tags in %s", async (segment, translation) => {
    expect(await fromTrados(segment)).toEqual({ translation });
  });

  it('gives Trados links when tags change places, which its words cannot say', async () => {
    const reply = await fromTrados('una [camera] [doppia]');
    expect(reply.translation).toBe('a double room');
    expect(reply.SegmentedSourceSentence).toEqual(['una▁', 'camera', '▁', 'doppia']);
    expect(placed(reply, Object.entries({ 1: '<b>', 2: '</b>', 3: '<i>', 4: '</i>' }))).toBe(
      'a <i>double</i> <b>room</b>',
    );
  });

  it('stays closed to them when there is a key, which they cannot send', async () => {
    for (const method of ['ListSupportedLanguagePairs', 'GetLanguagePairModelTags', 'TranslateJson'])
      expect((await locked.get(address(method, { ...pair, input: TAXI }))).status).toBe(403);
  });
});

describe('Weblate', () => {
  const probe = { q: ['test'], source: 'en', target: 'de' };

  it('saves its settings, finds the languages, and keeps its stand-ins in place', async () => {
    const codes = (await locked.get('/languages')).body.map(({ code }) => code);
    expect(codes).toEqual(['it-IT', 'it', 'en-GB', 'en']);
    expect((await locked.post('/translate', { ...probe, api_key: KEY })).body).toEqual({
      translatedText: ['test'],
    });
    expect(await locked.english([TAXI, 'Ho bisogno di un [X17X]taxi[X24X].'], { api_key: KEY })).toEqual([
      IN_ENGLISH,
      'I need a [X17X]taxi[X24X].',
    ]);
  });

  it('is refused a wrong key, and any real text in a pair that is not served', async () => {
    expect((await locked.post('/translate', { ...probe, api_key: '' })).status).toBe(403);
    expect((await server.post('/translate', { ...probe, q: ['test', 'taxi'] })).status).toBe(400);
  });

  it('is offered each variety by its own code, and no script in place of another', () => {
    const models = ['pt-BR', 'pt-PT', 'zh-TW', 'sr-Latn'].map((to) => ({ from: 'en', to }));
    expect(listLanguages(models)[0].targets.join(' ')).toBe(
      'pt-BR pt_BR pt pt-PT pt_PT zh-TW zh_Hant sr-Latn sr_Latn',
    );
  });
});

describe("OmegaT's Moses plugin", () => {
  const call = async (method, params = '') =>
    (
      await locked.post(
        `/RPC2?api_key=${KEY}`,
        `<?xml version="1.0" encoding="UTF-8"?><methodCall><methodName>${method}</methodName><params>${params}</params></methodCall>`,
        { 'content-type': 'text/xml' },
      )
    ).body;
  const escaped = (line) => line.replaceAll('<', '&lt;').replaceAll('>', '&gt;');

  it('passes the test of its dialog', async () => {
    expect(await call('system.listMethods')).toContain('<string>translate</string>');
  });

  it.each(['ho bisogno di <g0>un taxi</g0>.', 'una <b0>camera</b0> doppia', 'ho %d camere per {name}.'])(
    'translates %s as if it had not been taken apart',
    async (segment) => {
      const tokens = segment.match(/<.*?>|\w+|./g).map((token) => `${token} `);
      const member = `<member><name>text</name><value>${escaped(tokens.join(''))}</value></member>`;
      expect(await call('translate', `<param><value><struct>${member}</struct></value></param>`)).toContain(
        `<string>${escaped(await server.english(segment))}</string>`,
      );
    },
  );
});

describe('Dialect', () => {
  it('accepts the server and a key, and translates', async () => {
    const { sent, reply } = locked.open('GET', '/spec', { host: `localhost:${locked.port}` });
    sent.end();
    expect(JSON.parse((await reply).body).info.title).toBe('LibreTranslate');
    expect((await locked.get('/frontend/settings')).body).toMatchObject({ apiKeys: true, keyRequired: true });
    // Version 2.1 tries a key by translating, and later ones by detecting.
    const hello = { q: 'hello', api_key: KEY };
    expect((await locked.post('/translate', { ...hello, source: 'en', target: 'es' })).status).toBe(200);
    expect((await locked.post('/detect', new URLSearchParams(hello))).body[0]).toHaveProperty('confidence');
    expect(await locked.english(TAXI, { source: 'auto', api_key: KEY })).toBe(IN_ENGLISH);
  });

  it('is explained in the log when it tries HTTPS', async () => {
    await once(connectTls(server.port, '127.0.0.1'), 'error');
    expect(server.log()).toMatch(/tried HTTPS.*localhost:/);
  });
});

describe('any client', () => {
  it('is not kept waiting by requests that were abandoned', async () => {
    const orders = vi.spyOn(Worker.prototype, 'postMessage');
    onTestFinished(() => orders.mockRestore());
    const own = await start({ queue: 2 });
    onTestFinished(own.close);
    (await queueBooks(own)).abandon();
    await until(async () => expect(await own.english(TAXI + ' '.repeat(3000))).toContain(IN_ENGLISH));
    expect(orders.mock.calls.filter(([{ args }]) => args?.[0] === BOOK)).toHaveLength(1);
    expect(own.log()).not.toContain('error');
  });

  it('is read in the charset that it declares, and refused if its text is not in that', async () => {
    const fields = (q) => `source=it&target=en&q=${q}`;
    const type = (more = '') => ({ 'content-type': `application/x-www-form-urlencoded${more}` });
    const declared = await server.post(
      '/translate',
      fields('Dov%27%E8+la+stazione%3F'),
      type('; charset=ISO-8859-1'),
    );
    expect(declared.body).toEqual({ translatedText: 'Where is the station?' });
    const part = '--b\r\nContent-Disposition: form-data; name="q"\r\n\r\ncaffè\r\n--b--\r\n';
    for (const [address, body, headers] of [
      ['/translate', fields('caff%E8'), type()],
      ['/translate', Buffer.from(fields('caffè'), 'latin1'), type()],
      [`/translate?${fields('caff%E8')}`],
      [
        `/translate?${fields('a')}`,
        Buffer.from(part, 'latin1'),
        { 'content-type': 'multipart/form-data; boundary=b' },
      ],
    ]) {
      expect(await server.post(address, body, headers)).toMatchObject({
        status: 400,
        body: { error: expect.stringContaining('not valid UTF-8') },
      });
    }
    const meant = await server.post('/translate', form({ q: 'taxi \ufffd', source: 'it', target: 'en' }));
    expect(meant.status).toBe(200);
    expect((await server.post('/translate', fields('100%'), type())).body.translatedText).toBe('100%');
  });

  it('gets a 431 for an oversized query, though it sends all of it before it reads', async () => {
    const socket = connect({ port: server.port, host: '127.0.0.1', allowHalfOpen: true }).pause();
    socket.end(`GET /translate?q=${'a'.repeat(8_000_000)} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    await once(socket, 'finish');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 431 [^]*over 256 kB/);
  });
});

describe('the command', () => {
  it.each([
    ['a second signal', 143],
    ['its clients hang up', 0],
  ])('stops quietly with work queued, after %s', async (_, status) => {
    const own = await serveCommand([path('copy'), '--queue', '2']);
    const books = await queueBooks(own);
    own.child.kill('SIGTERM');
    if (status === 0) books.abandon();
    await until(() => {
      if (status !== 0) own.child.kill('SIGTERM');
      expect(own.child.exitCode).not.toBeNull();
    });
    expect(await own.exited).toEqual([status, null]);
    expect(own.log()).toMatch(/Finishing what has begun.*\n$/);
  });

  it('says that its port is taken', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const args = [bin, 'serve', '--port', `${other.address().port}`, '--models', path('none')];
    expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tsuji: cannot listen on port \d+ .* in use.*another --port.*\n$/m),
    });
  });
});
