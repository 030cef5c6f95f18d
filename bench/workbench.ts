/** Times the job editor in Chromium, on a long job, while the rest of it is being translated. See docs/measurements.md. */
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { chromium } from 'playwright-core';
import type { Manifest } from 'tsuji';
import { serveCommand } from './measure.ts';
import { lines, printRow } from './setup.ts';

const program = new Command('workbench')
  .argument('<model>', 'model folder, which is not changed')
  .argument('<stem>', 'the test set, such as data/test for data/test.en and data/test.de')
  .option('--segments <n>', "the job's length", Number, 10_000)
  .option('--rows <n>', 'how many of them to type and confirm', Number, 40)
  .option('--chromium <path>', 'the browser', process.env.CHROMIUM ?? '/usr/bin/chromium')
  .parse();
const [folder, stem] = program.args;
const options = program.opts<{ segments: number; rows: number; chromium: string }>();
/** In milliseconds: that of a quick typist. */
const KEY_INTERVAL = 100;

const { from, to } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')) as Manifest;
const [sources, references] = [from, to].map((language) => lines(`${stem}.${language}`));
// Later rounds are numbered, so that they are no repetitions.
const job = Array.from(
  { length: options.segments },
  (_, at) => sources[at % sources.length] + (at < sources.length ? '' : ` (${at})`),
);

const work = mkdtempSync(join(tmpdir(), 'tsuji-bench-'));
cpSync(folder, join(work, 'model'), { recursive: true });
process.once('exit', () => rmSync(work, { recursive: true, force: true, maxRetries: 3 }));
const { url } = await serveCommand(join(work, 'model'));

const browser = await chromium.launch({ executablePath: options.chromium });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const times: Record<string, number[]> = {
  'A completion': [],
  'Confirming, until it is saved and taught': [],
};
const [completing, confirming] = Object.values(times);
page.on('requestfinished', (request) => {
  const isConfirming = request.url().endsWith('/edits') && request.postData()?.includes('"confirmed":true');
  if (isConfirming || request.url().endsWith('/complete'))
    (isConfirming ? confirming : completing).push(request.timing().responseEnd);
});
await page.goto(`${url}#jobs`);
const chooser = page.getByLabel('Drop files to translate');
await chooser.waitFor({ state: 'attached' });

const began = performance.now();
await chooser.setInputFiles({ name: 'job.txt', mimeType: 'text/plain', buffer: Buffer.from(job.join('\n')) });
await page.locator('.segment .badge:not(.waiting)').first().waitFor();
console.log(
  `${options.segments} segments: the first are shown translated after ${((performance.now() - began) / 1000).toFixed(2)} s\n`,
);

const keys = await page.evaluateHandle(() => {
  const delays: number[] = [];
  addEventListener('keydown', ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))),
  );
  return delays;
});
for (const reference of references.slice(0, options.rows)) {
  await page.keyboard.press('Control+A');
  await page.keyboard.type(reference, { delay: KEY_INTERVAL });
  await page.keyboard.press('Home');
  await page.waitForTimeout(KEY_INTERVAL);
  await page.keyboard.press('Control+Enter');
  await page.waitForTimeout(5 * KEY_INTERVAL);
}
times['A key, until it is drawn'] = await keys.jsonValue();
times['A frame, scrolling 3,600 px a second'] = await page.locator('.grid').evaluate(async (grid) => {
  const frames: number[] = [];
  for (let last = performance.now(); frames.length < 600;) {
    grid.scrollTop += 60;
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - last);
    last = performance.now();
  }
  return frames;
});
await browser.close();

printRow(['Milliseconds', 'Count', 'Median', '95th percentile'], true);
for (const [what, all] of Object.entries(times)) {
  all.sort((a, b) => a - b);
  printRow([
    what,
    all.length,
    ...[0.5, 0.95].map((share) => all.at(Math.floor(share * all.length))?.toFixed(0) ?? ''),
  ]);
}
process.exit();
