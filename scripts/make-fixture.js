/** Stores what this version keeps for its users, so that later ones are tested on it. See test/fixtures/README.md. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CorrectionLog, train } from '../dist/index.js';
import { answersOf, withServer } from '../test/support/release.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const version = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version.replace(/-.*/, '');
const folder = join(root, 'test/fixtures', `release-${version}`);
const model = join(folder, 'hotel');
const LANGUAGES = { from: 'it', to: 'en' };
/** `default` with tiny networks, and with the cuts that it would spare so small a corpus. */
const RECIPE = {
  extends: 'default',
  rules: { cut: { share: 0.5, least: 1 } },
  lm: { cut: { share: 0.7, least: 1 } },
  rerank: { neural: { size: 16 } },
};

const pairs = readFileSync(join(root, 'sample/train.tsv'), 'utf8').split('\n').slice(0, 100);
const scratch = mkdtempSync(join(tmpdir(), 'tsuji-'));
rmSync(folder, { recursive: true, force: true });
try {
  const [corpus, dev] = ['sample.tsv', 'dev.tsv'].map((name) => join(scratch, name));
  writeFileSync(corpus, `${pairs.slice(0, 80).join('\n')}\n`);
  writeFileSync(dev, `${pairs.slice(80).join('\n')}\n`);
  await train({ corpus, dev, ...LANGUAGES, recipe: RECIPE, out: model, threads: 1 });
} finally {
  rmSync(scratch, { recursive: true });
}

const log = new CorrectionLog(model, LANGUAGES);
log.add([
  { source: 'rubinetto', target: 'tap' },
  { source: 'Porta', target: 'Bring', context: 'verb' },
  { source: '%d notti', target: '%d nights', count: 2 },
]);
log.add([{ source: 'Buonanotte.', target: 'A mistake.' }]);
log.undo();
const [source, target] = pairs[3].split('\t');
log.strike([{ source, target }]);

const job = await withServer(folder, async (call) => {
  const entries = [
    { source: 'topo', target: 'mouse', forms: ['mice'] },
    { source: 'ascensore', target: 'elevator' },
    { target: 'lift', forbidden: true },
  ];
  await call('PUT', '/glossary', { entries });
  const files = new FormData();
  files.append(
    'files[]',
    new File(['<h1>Benvenuti</h1><p>Ecco la chiave.</p><p>La <b>camera</b> è qui.</p>'], 'a.html'),
  );
  const { id } = await call('POST', '/jobs', files);
  const edit = (row, text, confirmed) => ({ row, target: [text], confirmed, writer: 'a', time: 1, seen: {} });
  await call('POST', `/jobs/${id}/edits`, { edits: [edit(0, 'Welcome', true), edit(1, 'Here is', false)] });
  return id;
});

const answers = await answersOf(folder);
writeFileSync(join(folder, 'answers.json'), `${JSON.stringify(answers, null, 1)}\n`);
// The workbench keeps its jobs out of git.
rmSync(join(folder, 'hotel.jobs', job, '.gitignore'));
console.log(`Wrote ${folder}`);
