import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readManifest } from '../src/store/model-folder.ts';
import { Translator } from '../src/index.ts';
import { chromiumPath, soon, useBrowser } from './support/browser.ts';
import { projectRoot, scratch } from './support/files.ts';
import { CHINESE_ENGLISH, JAPANESE_ARABIC } from './support/other-scripts.ts';
import { TINY_PAIRS, tinyModel } from './support/tiny-model.ts';

describe.skipIf(!chromiumPath)('tsuji/browser in the example page (needs Chromium)', () => {
  const open = useBrowser();
  const path = scratch();
  let server;
  const pageOf = (site) => open(`http://127.0.0.1:${server.address().port}/${site}/`);
  const train = (from, to, pairs, site = from) =>
    tinyModel(
      { extends: 'baseline', tuning: { rounds: 0 } },
      { from, to, pairs, out: path(`${site}/model`) },
    );

  beforeAll(async () => {
    const root = join(projectRoot, 'examples/browser');
    await build({
      root,
      base: './',
      logLevel: 'error',
      build: { outDir: path('page'), minify: false, reportCompressedSize: false },
    });
    // Each site is the one page, with a model of its own beside it.
    const app = new Hono()
      .use('/:site/model/*', serveStatic({ root: path() }))
      .use(serveStatic({ root: path('page'), rewriteRequestPath: (url) => url.replace(/^\/\w+/, '') }));
    server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
    await once(server, 'listening');
  });
  afterAll(() => void server?.close());

  it.each([
    ['it', 'en', TINY_PAIRS, 'Vorrei una camera.', /^I would like a room/],
    ['ja', 'ar', JAPANESE_ARABIC, '猫は大きい', /^قط كبير$/],
    ['zh', 'en', CHINESE_ENGLISH, '我們喜歡音樂', /^we like music$/i],
  ])('translates %s to %s as Node does, with the network off', async (from, to, pairs, source, expected) => {
    const inNode = (await Translator.load(await train(from, to, pairs))).translate(source);
    expect(inNode).toMatch(expected);
    const page = await pageOf(from);
    await soon(() => page.getByRole('status').textContent()).not.toContain('Loading');
    expect(await page.getByRole('status').textContent()).toContain(`from ${from} to ${to}`);
    await page.context().setOffline(true);
    await page.getByLabel('Source text').fill(source);
    expect(await page.getByLabel('Translation').inputValue()).toBe(inNode);
  });

  it('refuses a damaged file by name', async () => {
    const folder = await train('it', 'en', TINY_PAIRS.slice(0, 20), 'damaged');
    const { name } = readManifest(folder).files.lm;
    const bytes = readFileSync(join(folder, name));
    bytes[bytes.length - 1] ^= 1;
    writeFileSync(join(folder, name), bytes);
    const page = await pageOf('damaged');
    await soon(() => page.getByRole('status').textContent()).toContain(`${name} does not match its checksum`);
  });

  it('says where it found no model', async () => {
    const page = await pageOf('missing');
    await soon(() => page.getByRole('status').textContent()).toContain(
      '/missing/model/manifest.json: the server answers 404',
    );
  });
});
