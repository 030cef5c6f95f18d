/** The routes of jobs, and what they keep on the disk. */
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startServer } from '../../dist/server/server.js';
import { mergeFile } from '../../src/index.ts';
import { plainWords } from '../../web/shared/messages.ts';
import { scratch } from '../support/files.ts';
import { clientOf, form, until } from '../support/server.ts';
import { RECIPES, TINY_PAIRS, tinyModel } from '../support/tiny-model.ts';

const JOBS = '/api/models/hotel/jobs';
const RECIPE = { ...RECIPES.phrase, tuning: { rounds: 0 } };
const path = scratch();
let server, client;

async function serve() {
  await server?.close();
  const options = { host: '127.0.0.1', port: 0, threads: 1, queue: 100, timeout: 100, log() {} };
  server = await startServer([path('hotel')], options);
  client = clientOf(server.url);
}
beforeAll(() => tinyModel(RECIPE, { out: path('hotel') }).then(serve));
afterAll(() => server.close());

const filesOf = (texts) => Object.entries(texts).map(([name, text]) => new File([text], name));
const edit = (row, text, confirmed = true) => ({
  row,
  target: [text],
  confirmed,
  writer: 'a',
  time: 1,
  seen: {},
});

async function create(texts) {
  const { id, error } = (await client.post(JOBS, form({ 'files[]': filesOf(texts) }))).body;
  const url = `${JOBS}/${id}`;
  const exported = async (format, rows) => {
    const { base64, error } = (await client.post(`${url}/export`, { format, rows })).body;
    expect(error).toBeUndefined();
    return Buffer.from(base64, 'base64');
  };
  return {
    id,
    error,
    url,
    folder: path(`hotel.jobs/${id}`),
    exported,
    read: async () => (await client.get(url)).body,
  };
}

it('keeps a job private, over a torn record, a restart and a retraining, until it is deleted', async () => {
  const { url, folder, read } = await create({ 'a.txt': 'Vorrei un zibibbo.\nBuonasera.' });
  await client.post(`${url}/edits`, { edits: [edit(0, 'A raisin, please.')] });
  appendFileSync(join(folder, 'log.jsonl'), '\n{"time":"2020","edi');
  await client.post(`${url}/edits`, { edits: [edit(1, 'Good', false)] });
  for (const one of [path('hotel.jobs'), folder, ...readdirSync(folder).map((name) => join(folder, name))])
    expect(statSync(one).mode & 0o077, one).toBe(0);

  await tinyModel(RECIPE, { out: path('hotel'), pairs: TINY_PAIRS.slice(0, 50) });
  await serve();
  expect((await read()).edits).toEqual([edit(0, 'A raisin, please.'), edit(1, 'Good', false)]);
  expect((await client.get(JOBS)).body.jobs).toMatchObject([{ name: 'a.txt', words: 4, confirmedWords: 3 }]);
  expect((await client.get('/api/models/hotel/corrections')).body.corrections.length).toBe(1);
  await client.call('DELETE', url);
  expect([readdirSync(path('hotel.jobs')), await client.english('Vorrei un zibibbo.')]).toEqual([
    [],
    'A raisin, please.',
  ]);
});

it('refuses a job of a later format by name, and still lists the others', async () => {
  const [later, sound] = [await create({ 'a.txt': 'Uno' }), await create({ 'b.txt': 'Due' })];
  const file = join(later.folder, 'job.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"format":1', '"format":2'));
  await serve();
  expect((await later.read()).error).toMatch(/format 2.*Upgrade tsuji/);
  const { jobs } = (await client.get(JOBS)).body;
  expect([later, sound].map(({ id }) => !!jobs.find((job) => job.id === id).error)).toEqual([true, false]);
});

it('refuses edits that fit no row, and ids that are no jobs', async () => {
  const { url, read } = await create({ 'a.txt': 'Uno' });
  for (const wrong of [edit(1, 'One'), { ...edit(0, 'One'), target: [3] }])
    expect((await client.post(`${url}/edits`, { edits: [edit(0, 'One'), wrong] })).status).toBe(400);
  expect((await read()).edits).toEqual([]);
  expect((await client.call('DELETE', `${JOBS}/..%2Fhotel`)).status).toBe(404);
});

it("gives a folder back as it was laid out, with a catalogue's confirmed messages no longer fuzzy", async () => {
  const po = 'msgid "Apri"\nmsgstr ""\n\nmsgid "Chiudi"\nmsgstr ""\n\nmsgid "Salva"\nmsgstr "Save"\n';
  const { read, exported } = await create({
    'app/po/it.po': po,
    'app/../a.txt': '  Uno\r\n\r\n',
    'app/logo.png': '\x89PNG\0',
  });
  const { header, rows } = await read();
  expect([header.notes.at(-1), rows[2].given]).toEqual([
    expect.stringContaining('Left out: app/logo.png'),
    ['Save'],
  ]);
  expect((await client.get(JOBS)).body.jobs[0]).toMatchObject({ name: 'app', words: 4, confirmedWords: 1 });
  const shown = ['Open', 'Shut', 'Save', 'One'].map((text, at) => ({ target: [text], confirmed: at === 0 }));
  const files = unzipSync(await exported('document', shown));
  const [catalogue, text] = ['en/app/po/it.po', 'en/app/a.txt'].map((name) =>
    Buffer.from(files[name]).toString(),
  );
  expect(text).toBe('  One\r\n\r\n');
  expect(catalogue).toContain(
    '\n\nmsgid "Apri"\nmsgstr "Open"\n\n#, fuzzy\nmsgid "Chiudi"\nmsgstr "Shut"\n\nmsgid "Salva"',
  );
});

it('writes XLIFF that merges back, with links that have changed places', async () => {
  const page = '<p><a href="1">Uno</a> e <a href="2">due</a></p>';
  const { exported } = await create({ 'a.html': page });
  const xliff = await exported('xliff', [{ target: [2, 'Two', 3, ' and ', 0, 'one', 1], confirmed: true }]);
  const file = scratch({ 'a.html': page, 'job.xlf': xliff });
  await mergeFile(file('a.html'), file('job.xlf'), { out: file('out.html') });
  expect(readFileSync(file('out.html'), 'utf8')).toBe('<p><a href="2">Two</a> and <a href="1">one</a></p>');
});

it('tells apart tags that are written alike', async () => {
  const text = '**Uno** e **due *tre***, poi *quattro*\n';
  const { read, exported } = await create({ 'a.md': text });
  const [{ source }] = (await read()).rows;
  expect(source.filter((piece) => typeof piece === 'number')).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect((await exported('document', [{ target: [...source, '!'], confirmed: true }])).toString()).toBe(
    text.replace('\n', '!\n'),
  );
});

it('analyses what is left of a job', async () => {
  const { url } = await create({ 'a.txt': 'Un molo antico\nUn molo antico\nUna vela' });
  await client.post(`${url}/edits`, { edits: [edit(2, 'A sail')] });
  expect((await client.get(`${url}/analysis`)).body).toMatchObject({
    words: 6,
    done: 1,
    repetitions: { words: 3 },
  });
});

it('pairs a file with its translation before training, and tests the model on the pairs', async () => {
  const [original, translation] = [0, 1].map((side) =>
    filesOf({ 'app/ui.json': JSON.stringify({ a: TINY_PAIRS[0][side], b: TINY_PAIRS[1][side] }) }),
  );
  const { body } = await client.post(
    '/api/trainings/pairs',
    form({ 'original[]': original, 'translation[]': translation, from: 'it', to: 'en' }),
  );
  expect(body.pairs.map(Object.values)).toEqual(TINY_PAIRS.slice(0, 2));
  expect(body.notes.join()).not.toContain('tsuji-');
  const evaluation = (await client.post('/api/models/hotel/evaluate', { pairs: body.pairs })).body;
  expect([evaluation.segments, evaluation.model.unedited]).toEqual([2, 2]);
});

it('names no path and no option in a failure', async () => {
  const { error } = (await client.post('/api/models/hotel/corrections/undo', { numbers: [99] })).body;
  expect(error).toBe('hotel has no correction 99');
  await client.post('/api/trainings', form({ 'files[]': filesOf({ 'a.tsv': 'uno\tone\n' }), name: 'new' }));
  const failure = async () => (await client.get('/api/trainings')).body.trainings[0].error;
  await until(async () => expect(await failure()).toBeDefined());
  expect(plainWords(await failure())).toBe(
    'a.tsv names no language. Give both the source language and the target language',
  );
  expect(plainWords('x.json holds no keys. To translate it line by line, give --input-format text')).toBe(
    'x.json holds no keys.',
  );
});
