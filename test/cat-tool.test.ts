import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { mergeFile, translateFiles, Translator } from '../src/index.ts';
import { checkFile } from '../src/batch/check-file.ts';
import { pairFiles } from '../src/formats/corpora/translations/index.ts';
import { tsuji } from './support/cli.ts';
import { translated } from './support/documents.ts';
import { scratch } from './support/files.ts';
import { TINY_PAIRS, tinyModel } from './support/tiny-model.ts';

const PAIRS = [
  ['Credo che il cane non voglia uscire.', "I don't think the dog wants to go out."],
  ['Chiudi la finestra!', 'Close the window!'],
];
let model;
beforeAll(async () => {
  model = await tinyModel({ extends: 'baseline' }, { pairs: [...TINY_PAIRS, ...PAIRS] });
});

const read = (path) => readFileSync(path, 'utf8');
const approve = (job, was, text) =>
  writeFileSync(
    job,
    read(job).replace(new RegExp(`<target state[^>]*>${was}<`), `<target state="final">${text}<`),
  );

test('a page goes out as a job, and comes back reviewed', () => {
  const path = scratch({
    'a.md': '# Chiudi la finestra!\n\nChiudi la `porta`!\n',
    'b.md': '# Chiudi la porta!\n',
  });
  chmodSync(path('a.md'), 0o600);
  expect(tsuji(['translate', model, path('a.md'), '--out', path('job.xlf'), '--threads', '1']).status).toBe(
    0,
  );
  expect(read(path('job.xlf'))).toContain('state-qualifier="exact-match">Close the window!');
  expect(read(path('job.xlf'))).toMatch(
    /<alt-trans match-quality="\d\d" origin="[^"]*"><source>Chiudi la finestra!/,
  );
  approve(path('job.xlf'), 'Close the window!', 'Shut *it*!');

  const { stderr } = tsuji(['merge', path('a.md'), path('job.xlf'), '--out', path('en.md')]);
  expect(stderr).toContain('Merged 2 segments, 1 still marked for review');
  expect(read(path('en.md'))).toMatch(/^# Shut \\\*it\\\*!\n\n.*`porta`.*\n$/);
  for (const name of ['job.xlf', 'en.md']) expect(statSync(path(name)).mode & 0o077).toBe(0);

  const refusal = tsuji(['merge', path('b.md'), path('job.xlf'), '--out', path('wrong.md')]);
  expect([refusal.status, existsSync(path('wrong.md'))]).toEqual([1, false]);
  expect(refusal.stderr).toContain('was made from another file (a.md)');
});

test('plain text has a job too, and a reviewed job is not written over', async () => {
  const path = scratch({ 'a.txt': '  Chiudi la finestra!\r\n\r\n' });
  const send = () => translateFiles(model, path('a.txt'), { out: path('job.xlf'), threads: 1 });
  await send();
  expect(read(path('job.xlf'))).toContain('state-qualifier="exact-match"');
  approve(path('job.xlf'), 'Close the window!', 'Shut\nit!');
  expect((await send())[0].error.message).toContain("a person's work");
  await mergeFile(path('a.txt'), path('job.xlf'), { out: path('en.txt') });
  expect(read(path('en.txt'))).toBe('  Shut it!\r\n\r\n');
});

test("a draft does not replace a person's entry in a resource file", async () => {
  const path = scratch({ 'it.json': '{"a": "Chiudi la finestra!"}', 'en.json': '{"a": "Mine"}' });
  await translateFiles(model, path('it.json'), { out: path('job.xlf'), threads: 1 });
  const mislabelled = { out: path('en.yml') };
  await expect(mergeFile(path('it.json'), path('job.xlf'), mislabelled)).rejects.toThrow('would hold .json');
  const [{ error }] = await translateFiles(model, path('it.json'), mislabelled);
  expect(error.message).toContain('would hold .json');
  const merge = () => mergeFile(path('it.json'), path('job.xlf'), { out: path('en.json') });
  await expect(merge()).rejects.toThrow('has 1 translation that the job would replace');
  approve(path('job.xlf'), 'Close the window!', 'Shut %s!');
  expect(await merge()).toMatchObject({ approved: 1, drafts: 0, flags: [{ kind: 'placeholder' }] });
  expect(read(path('en.json'))).toBe('{"a": "Shut %s!"}');
});

test('merged drafts are not learnt, and not replaced by translating again', async () => {
  const path = scratch({
    'it.json': JSON.stringify({ a: PAIRS[0][0], b: PAIRS[1][0] }),
    'it.md': PAIRS[1][0],
  });
  const pairs = async (kind) =>
    (await pairFiles(path(`it.${kind}`), path(`en.${kind}`), { from: 'it', to: 'en' }))[0].pairs;
  const merge = (kind) => mergeFile(path(`it.${kind}`), path(`${kind}.xlf`), { out: path(`en.${kind}`) });
  for (const kind of ['json', 'md'])
    await translateFiles(model, path(`it.${kind}`), { out: path(`${kind}.xlf`), threads: 1 });
  approve(path('json.xlf'), 'Close the window!', 'Shut it!');
  writeFileSync(path('json.xlf'), read(path('json.xlf')).replace('the dog wants', 'my dog wants'));
  await merge('json');
  expect(await pairs('json')).toMatchObject([{ target: 'Shut it!' }]);
  expect((await checkFile(path('it.json'), { translation: path('en.json') })).unreviewed).toMatchObject([
    { key: 'a' },
  ]);
  await translateFiles(model, path('it.json'), { out: path('en.json'), threads: 1, renew: true });
  expect(read(path('en.json'))).toContain('my dog wants');

  await merge('md');
  await expect(pairs('md')).rejects.toThrow('no translation that a person has reviewed');
  approve(path('md.xlf'), 'Close the window!', 'Shut the window!');
  await merge('md');
  expect(await pairs('md')).toMatchObject([{ target: 'Shut the window!' }]);
  writeFileSync(path('en.md'), 'Do shut the window!');
  await expect(merge('md')).rejects.toThrow('has been edited');
  await checkFile(path('it.md'), { translation: path('en.md'), accept: true });
  await expect(merge('md')).rejects.toThrow('has been edited');
  writeFileSync(path('mine.md'), 'Do shut it!');
  await expect(mergeFile(path('it.md'), path('md.xlf'), { out: path('mine.md') })).rejects.toThrow(
    'no record',
  );
});

test("merging does not lose a table's other language", async () => {
  const path = scratch({ 'a.csv': 'key,it\na,Chiudi la finestra!\n' });
  await translateFiles(model, path('a.csv'), { out: path('job.xlf'), threads: 1 });
  approve(path('job.xlf'), 'Close the window!', 'Shut it!');
  const merge = () => mergeFile(path('a.csv'), path('job.xlf'), { out: path('all.csv') });
  await merge();
  writeFileSync(
    path('job.xlf'),
    read(path('job.xlf')).replace('target-language="en"', 'target-language="fr"'),
  );
  await expect(merge()).rejects.toThrow('has 1 translation that the job would replace');
});

test('a sentence over two cues is translated whole, and a label stays', async () => {
  const file = (...texts) =>
    texts.map((text, at) => `${at + 1}\n00:0${at},000 --> 00:0${at},900\n${text}\n`).join('\n');
  const source = file('Credo che il cane non', 'voglia uscire.\\NEVA: Chiudi la finestra!');
  expect(await translated('srt', source, { translator: await Translator.load(model) })).toBe(
    file("I don't think the dog", 'wants to go out.\\NEVA: Close the window!'),
  );
});
