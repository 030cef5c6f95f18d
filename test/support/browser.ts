import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));

/** Tests that need a browser are skipped where there is none. */
export const chromiumPath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));

/**
 * Starts Chromium for a suite, and gives a function that opens a page. A test fails if its page throws,
 * breaks its Content-Security-Policy, or asks another origin for anything.
 */
export function useBrowser() {
  let browser;
  const faults = [];
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: chromiumPath,
      args: ['--disable-gpu', '--disable-quic'],
    });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (url, options = {}) => {
    const page = await (await browser.newContext(options)).newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    await page.goto(url);
    return page;
  };
}

/** Asserts on what a page comes to show. */
export const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 30 });

/** Drops files as a file manager does. */
export async function drop(target, files) {
  const dataTransfer = await target.page().evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries)
        transfer.items.add(new File([typeof text === 'string' ? text : new Uint8Array(text)], name));
      return transfer;
    },
    Object.entries(files).map(([name, text]) => [name, typeof text === 'string' ? text : [...text]]),
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** What axe-core finds of serious or critical impact, as the rules and the elements that break them. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(' ')}`);
}
