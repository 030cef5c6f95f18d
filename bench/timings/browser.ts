/** The example page from a static host on loopback, in a Chromium with an empty cache. Its CPU time is not known. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { amount, printTimes, type Setting, SIZES, timeOf } from './setting.ts';

export async function timeBrowser({ work, test, chromium: executablePath }: Setting): Promise<void> {
  if (!existsSync(executablePath))
    return console.error(`The browser is left out: there is no ${executablePath}`);
  const root = fileURLToPath(new URL('../../../examples/browser', import.meta.url));
  const outDir = join(work, 'page');
  await build({
    root,
    base: './',
    logLevel: 'error',
    publicDir: false,
    build: { outDir, reportCompressedSize: false },
  });
  const app = new Hono().use('/model/*', serveStatic({ root: work })).use(serveStatic({ root: outDir }));
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const translate = async (lines: string[]): Promise<void> => {
    await page.getByLabel('Source text').fill(lines.join('\n'));
    if (!(await page.getByLabel('Translation').inputValue())) throw new Error('the page gave no translation');
  };
  const first = await timeOf(async () => {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { waitUntil: 'commit' });
    // `fill` would wait too, but it looks less and less often.
    await page.waitForFunction(() => document.querySelector('textarea')?.disabled === false);
    await translate(test.source.slice(0, 1));
  });
  const lines = test.source.slice(0, SIZES.searched);
  const rest = await timeOf(() => translate(lines));
  printTimes(
    'Browser: open the page and translate; then more',
    ['1 line', first],
    [amount(lines.length, 'line'), rest],
  );
  await browser.close();
  server.close();
}
