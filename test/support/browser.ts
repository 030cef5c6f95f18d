import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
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
    const page = await browser.newPage(options);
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
  const dataTransfer = await target.page().evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await target.dispatchEvent('drop', { dataTransfer });
}
