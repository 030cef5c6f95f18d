import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startServer } from '../../dist/server/server.js';
import { CorrectionLog } from '../../src/index.ts';
import { READING_MS } from '../../web/job/store/store.ts';
import { accessibilityFaults, chromiumPath, drop, soon, useBrowser } from '../support/browser.ts';
import { scratch } from '../support/files.ts';
import { docx, membersOf, paragraph, run } from '../support/office.ts';
import { JAPANESE_ARABIC } from '../support/other-scripts.ts';
import { samplePath } from '../support/sample.ts';
import { serveCommand } from '../support/server.ts';
import { RECIPES, tinyModel } from '../support/tiny-model.ts';

const ROOM = 'Vorrei una camera.';
const BED = 'Il letto è comodo.';
const MARKUP = '<img src=x onerror="throw 1"><b>&amp;</b>';

function partsOf(page) {
  const box = page.getByRole('textbox', { name: 'Translation of row' });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  return {
    page,
    box,
    press,
    keys,
    rest: () => box.getAttribute('data-rest'),
    go: (view) => page.getByRole('link', { name: view, exact: true }).click(),
    rows: () =>
      page
        .locator('[data-row]')
        .evaluateAll((rows) =>
          rows.map((row) =>
            ['.badge', '.target > :first-child']
              .map((part) => row.querySelector(part).textContent)
              .join(': '),
          ),
        ),
    /** Types a whole translation over the row's, and confirms it. */
    async translate(text) {
      await keys('Control+A');
      await page.keyboard.insertText(text);
      await keys('Home', 'Control+Enter');
    },
    async download(name = 'Download') {
      const [file] = await Promise.all([page.waitForEvent('download'), press(name)]);
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    },
  };
}

describe.skipIf(!chromiumPath)('the job editor (needs Chromium)', () => {
  const openUrl = useBrowser();
  const path = scratch();
  let server;

  beforeAll(async () => {
    const recipe = { ...RECIPES.phrase, tuning: { rounds: 0 } };
    await tinyModel(recipe, { out: path('hotel') });
    await tinyModel(recipe, { out: path('ja-ar'), pairs: JAPANESE_ARABIC, from: 'ja', to: 'ar' });
    const options = { host: '127.0.0.1', port: 0, threads: 1, queue: 100, timeout: 100, log() {} };
    server = await startServer([], { ...options, models: path() });
  }, 600_000);
  afterAll(() => server?.close());

  async function open(files, { model = 'hotel', ...options } = {}) {
    const log = new CorrectionLog(path('hotel'), { from: 'it', to: 'en' });
    const numbers = log.list().map(({ number }) => number);
    if (numbers.length > 0)
      await fetch(`${server.url}/api/models/hotel/corrections/undo`, {
        method: 'POST',
        body: JSON.stringify({ numbers }),
      });
    const page = await openUrl(`${server.url}#jobs`, options);
    await page.getByLabel('Model', { exact: true }).selectOption(model);
    await drop(
      page.getByText('Drop files to translate'),
      Array.isArray(files) ? { 'lines.txt': files.join('\n') } : files,
    );
    await page.locator('.badge:not(.waiting), [role=alert]').first().waitFor();
    const taught = () => (log.refresh(), log.list().map(({ target }) => target));
    return { ...partsOf(page), taught };
  }

  it('takes a new user from training to finished files, through a killed server', async () => {
    const cwd = scratch()();
    const first = await serveCommand([], { cwd });
    const { page, box, rows, keys, go, press, translate, download } = partsOf(await openUrl(first.url));
    const sample = readFileSync(samplePath('train'), 'utf8').split('\n').slice(0, 200).join('\n');
    await drop(page.getByText('Drop a translation memory'), { 'sample.tsv': sample });
    await page.getByLabel('From').fill('Italian');
    await page.getByLabel('To', { exact: true }).fill('en');
    await page.getByLabel('Recipe').selectOption('baseline');
    await press('Start training');
    await page.getByRole('button', { name: 'Use this model' }).click({ timeout: 100_000 });
    await go('Jobs');
    await drop(page.getByText('Drop files to translate'), {
      'a.docx': docx(paragraph(run(BED)) + paragraph(run('Vorrei una '), run('camera', '<w:b/>'), run('.'))),
      'b.json': JSON.stringify({ bed: BED, greeting: 'Buongiorno, {{name}}!' }),
    });
    await soon(async () => (await rows()).filter((row) => !row.startsWith('Waiting')).length).toBe(4);
    await translate('A snug bed & "more".');
    await soon(() => page.locator('.saving').textContent()).toBe('Saved');
    await keys('Control+A');
    await page.keyboard.type('One ');
    await keys('F8');
    await page.keyboard.type('cab');

    first.child.kill('SIGKILL');
    await first.exited;
    await page.keyboard.type('in');
    await page.getByRole('alert').getByText('this browser keeps what you type').waitFor();
    page.on('dialog', (dialog) => dialog.accept());
    // Not by reloading, since the browser's error page would retry by itself and race with the test.
    const address = page.url();
    await page.goto('about:blank');
    await serveCommand(['--port', new URL(first.url).port], { cwd });
    await page.goto(address);
    await soon(() => box.textContent()).toBe('One 1›cabin');

    await keys('F8');
    await page.keyboard.type('!');
    await keys('Home', 'Control+Enter');
    await translate('A soft bed');
    await translate('Hi, {{name}}');
    await page.getByText('Every row is confirmed').waitFor();
    const { name, bytes } = await download();
    const files = unzipSync(bytes);
    expect([name, Object.keys(files)]).toEqual(['a.docx and 1 other.en.zip', ['en/a.docx', 'en/b.json']]);
    expect(JSON.parse(Buffer.from(files['en/b.json']).toString())).toEqual({
      bed: 'A soft bed',
      greeting: 'Hi, {{name}}',
    });
    const runs = membersOf(files['en/a.docx'])['word/document.xml'].matchAll(
      /<w:r>(.*?)<w:t[^>]*>(.*?)<\/w:t>/g,
    );
    expect(
      Array.from(runs, ([, style, text]) =>
        (style.includes('<w:b/>') ? `*${text}*` : text).replaceAll('&quot;', '"'),
      ),
    ).toEqual(['A snug bed &amp; "more".', 'One ', '*cabin*', '!']);
    expect((await download('TMX')).bytes.toString()).toContain('<seg>One cabin!</seg>');
  });

  it('obeys a key that is pressed the moment that the job appears', async () => {
    const { page, rows } = await open([ROOM, BED]);
    await page.addInitScript(`new MutationObserver((_, observer) => {
      const box = document.querySelector('[role=textbox]');
      if (!box) return;
      observer.disconnect();
      box.dispatchEvent(new KeyboardEvent('keydown', { key: 'i', ctrlKey: true, bubbles: true }));
    }).observe(document, { childList: true, subtree: true })`);
    await page.reload();
    await soon(rows).toHaveProperty('0', `Draft: ${ROOM}`);
  });

  it('completes what is typed, and teaches only what is confirmed whole', async () => {
    const { page, box, rest, rows, keys, taught } = await open([ROOM, BED, ROOM]);
    await page.keyboard.type('We would li');
    await keys('Enter');
    await page.keyboard.press('Control+A');
    await page.keyboard.type('We would li');
    await soon(rest).toBe('ke a room.');
    await keys('Control+Enter');
    await page.getByText('Not confirmed: the grey text').waitFor();
    await page.keyboard.type('k');
    await soon(rest).toBe('e a room.');
    await keys('ArrowRight');
    expect(await box.textContent()).toBe('We would like');
    await keys('Tab', 'Enter', 'Control+Enter', 'Control+Enter');
    await soon(rows).toEqual([
      'Confirmed: We would like a room.',
      'Machine: The bed is comfortable.',
      'Match: We would like a room.',
    ]);
    await soon(taught).toEqual(['We would like a room.']);
    await keys('Control+Z');
    await soon(rows).toEqual([
      'Draft: We would like a room.',
      'Machine: The bed is comfortable.',
      'Machine: I would like a room.',
    ]);
    expect(taught()).toEqual([]);
  });

  it('uses a confirmed wording in other rows, shows it as a match, and copies what is shown', async () => {
    const { page, rows, keys, press, translate } = await open(
      ['Vorrei un zibibbo.', '', 'Vorrei un zibibbo grande.'],
      { permissions: ['clipboard-read', 'clipboard-write'] },
    );
    await translate('I would like a raisin.');
    await soon(async () => (await rows())[1]).toContain('raisin');
    const match = page.locator('.matches li').first();
    await soon(() => match.locator('ins').allTextContents()).toEqual(['grande']);
    await keys('Control+1');
    await keys('End', 'Backspace');
    await page.keyboard.type('!');
    await press('Copy');
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      'I would like a raisin.\n\nI would like a raisin!',
    );
  });

  it('deletes a tag whole, and writes no file without it', async () => {
    const { page, box, keys, press, download } = await open({
      'page.html': '<p>Vorrei una <b>camera</b> per %s</p>',
    });
    await keys('Control+I', 'Control+End', 'Backspace');
    expect(await box.textContent()).toBe('Vorrei una 1›camera‹1 per ');
    await keys(...Array(6).fill('Backspace'));
    await press('Download');
    await page.getByRole('alert').getByText('Row 1 lacks tag 1').waitFor();
    await press('Next tag');
    await page.keyboard.insertText(' <i>');
    expect((await download()).bytes.toString()).toBe('<p>Vorrei una <b>camera</b> &lt;i></p>');
    expect((await download('XLIFF')).bytes.toString()).toContain(
      'Vorrei una <g id="1">camera</g> &lt;i&gt;</target>',
    );
  });

  it('finds, replaces, adds a term and searches the memory by keyboard alone', async () => {
    const { page, rows, keys } = await open([ROOM, BED, 'Vorrei una finestra.']);
    await soon(rows).toHaveProperty('2', 'Machine: I would like a window.');
    await keys('Control+F');
    await page.keyboard.type('would like');
    await keys('Control+H');
    await page.keyboard.type('want');
    await keys('Tab', 'Tab', 'Enter', 'Control+F', 'Backspace', 'Escape');
    await soon(rows).toEqual([
      'Draft: I want a room.',
      'Machine: The bed is comfortable.',
      'Draft: I want a window.',
    ]);
    await keys('ArrowDown', 'Control+E');
    await page.keyboard.type('letto');
    await keys('Tab');
    await page.keyboard.type('bunk\n');
    await soon(rows).toHaveProperty('1', 'Machine: The bunk is comfortable.');
    await page.getByRole('button', { name: 'letto → bunk' }).waitFor();
    await keys('Control+K');
    await page.keyboard.type('window');
    await soon(() => page.locator('.aids .examples').textContent()).toContain('finestra');
    await fetch(`${server.url}/api/models/hotel/glossary`, { method: 'PUT', body: '{"entries":[]}' });
  });

  it("follows another tab's edits, and leaves a draft alone when the model learns", async () => {
    const { page, rows, keys } = await open([ROOM, BED, ROOM]);
    await page.keyboard.type('Mine');
    const other = partsOf(await page.context().newPage());
    await other.page.goto(page.url());
    await soon(other.rows).toHaveProperty('0', 'Draft: Mine');
    await other.page.locator('[data-row="2"]').click();
    await other.translate('Theirs');
    await soon(rows).toEqual(['Draft: Mine', 'Machine: The bed is comfortable.', 'Confirmed: Theirs']);
    await keys('Escape');
  });

  it('asks for an encoding only when a file needs one, and for that file alone', async () => {
    const { page, go, press } = await open({ 'old.txt': Buffer.from(BED, 'latin1') });
    const source = () => page.locator('.segment .source').textContent();
    expect(await page.getByRole('alert').textContent()).toMatch(/^old\.txt, line 1: (?!.*--)/);
    await page.getByLabel('Encoding').fill('windows-1252');
    await press('Read it again');
    await soon(source).toBe(BED);
    await go('Jobs');
    await drop(page.getByText('Drop files to translate'), { 'new.txt': `${BED}!` });
    await soon(source).toBe(`${BED}!`);
    await go('Jobs');
    await press('Delete new.txt');
    await press('Delete for good');
    await soon(() => page.getByRole('link', { name: /^(old|new)\.txt$/ }).allTextContents()).toEqual([
      'old.txt',
    ]);
  });

  it('writes from the right, and leaves keys to an input method while it composes', async () => {
    const { page, box, rest, rows, keys } = await open(['猫は大きい', '犬は大きい'], { model: 'ja-ar' });
    await page.keyboard.insertText('ق');
    await soon(rest).toBe('ط كبير');
    await keys('ArrowLeft');
    expect([await box.textContent(), await box.getAttribute('dir')]).toEqual(['قط', 'rtl']);

    const input = await page.context().newCDPSession(page);
    for (const text of ['ね', 'ねこ'])
      await input.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
    await soon(rows).toHaveProperty('0', 'Draft: قطねこ');
    await page.waitForTimeout(READING_MS);
    await input.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      modifiers: 2,
      windowsVirtualKeyCode: 229,
    });
    await input.send('Input.insertText', { text: '猫' });
    await soon(rows).toHaveProperty('0', 'Draft: قط猫');
  });

  it('draws only the rows in sight of 10,000, each beside its source', async () => {
    const { page, rows, keys } = await open(
      Array.from({ length: 10_000 }, (_, at) => `Vorrei la camera ${at}.`),
    );
    await page.locator('.grid').evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
    await soon(async () => (await rows()).at(-1)).toMatch(/would like.* 9999/);
    expect((await rows()).length).toBeLessThan(100);
    await keys('Control+F');
    await page.keyboard.type('camera 5031\n');
    await keys('Control+F', 'Backspace', 'Control+A', 'Backspace', 'Escape');
    const current = page.locator('[aria-current=true]');
    await soon(() => current.locator('.source').textContent()).toContain('5031');
    await soon(async () => Math.abs((await current.boundingBox()).y - 360)).toBeLessThan(300);
  });

  it.each([
    ['light', 1280],
    ['dark', 360],
  ])('keeps markup as text, and has nothing serious for axe: %s, %i px', async (colorScheme, width) => {
    const { page, rows, press, translate } = await open(
      { '<b>.txt': `camera ${MARKUP}\n${ROOM}` },
      { colorScheme, viewport: { width, height: 720 } },
    );
    await translate(`chamber ${MARKUP}`);
    await soon(rows).toHaveProperty('0', `Confirmed: chamber ${MARKUP}`);
    await page.locator('.matches li').first().waitFor();
    expect(await page.locator('main img[src], main b').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const dialog of ['Why this translation…', 'Keys', 'Analysis']) {
      await press(dialog);
      await page.getByRole('dialog').waitFor();
      expect(await accessibilityFaults(page), dialog).toEqual([]);
      await press('Close');
    }
  });
});
