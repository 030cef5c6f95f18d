import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../dist/server/server.js';
import { readManifest, saveManifest } from '../../src/store/model-folder.ts';
import { Translator } from '../../src/index.ts';
import { accessibilityFaults, chromiumPath, drop, soon, useBrowser } from '../support/browser.ts';
import { scratch } from '../support/files.ts';
import { JAPANESE_ARABIC } from '../support/other-scripts.ts';
import { RECIPES, TINY_PAIRS, tinyModel } from '../support/tiny-model.ts';

const ROOM = 'Vorrei una camera.';
const A_ROOM = 'I would like a room.';
const FEW_PAIRS = TINY_PAIRS.slice(0, 60);

describe.skipIf(!chromiumPath)('the workbench (needs Chromium)', () => {
  const openUrl = useBrowser();
  const path = scratch();
  const serve = (options) =>
    startServer([], {
      host: '127.0.0.1',
      port: 0,
      threads: 1,
      queue: 100,
      timeout: 100,
      log() {},
      ...options,
    });
  let server;

  beforeAll(async () => {
    const tuning = { rounds: 0 };
    const train = (name, recipe, options) =>
      tinyModel({ ...recipe, tuning }, { ...options, out: path(name) });
    await train('hotel', RECIPES.phrase, { pairs: [...TINY_PAIRS, ['vuoto', '']] });
    await train('tree', RECIPES.chart, { pairs: FEW_PAIRS });
    await train('ja-ar', RECIPES.phrase, { pairs: JAPANESE_ARABIC, from: 'ja', to: 'ar' });
    const rerank = { size: 20, features: ['length-ratio'], tuning };
    const reranked = readManifest(
      await train('reranked', { ...RECIPES.phrase, rerank }, { pairs: FEW_PAIRS }),
    );
    // As tuning might have left it: with a curve, and a second pass that disagrees with the first.
    reranked.training.curve = [20, 25.5, 24];
    reranked.training.rerankCurve = [25.5, 27.5];
    reranked.rerankWeights['length-ratio'] = 100;
    await saveManifest(path('reranked'), reranked);
    server = await serve({ models: path() });
  }, 600_000);
  afterAll(() => server?.close());

  async function open({ model = 'hotel', text = undefined, ...options } = {}) {
    const page = await openUrl(server.url, options);
    await page.getByLabel('Model', { exact: true }).selectOption(model);
    const source = page.getByLabel('Source text');
    const target = page.getByRole('group', { name: 'Translation' });
    const lines = async () =>
      (await target.getAttribute('aria-busy')) === 'false' && target.locator('p').allTextContents();
    if (text) {
      await source.fill(text);
      await target.getByRole('button').first().waitFor();
    }
    return {
      page,
      source,
      target,
      lines,
      editor: page.getByRole('textbox', { name: 'Translation of row' }),
      phrase: (words) => target.getByRole('button').filter({ hasText: words }).first(),
      card: (name) => page.getByRole('region', { name, exact: true }),
      press: (name) => page.getByRole('button', { name, exact: true }).click(),
      go: (view) => page.getByRole('link', { name: view, exact: true }).click(),
    };
  }

  it('translates as you type, line for line, and sends only the line that changed', async () => {
    const { page, source, lines } = await open({ text: `${ROOM}\n\n` });
    const sent = [];
    page.on('request', (request) => request.url().endsWith('/explain') && sent.push(request.postData()));
    await source.pressSequentially('Il letto è comodo.');
    await soon(lines).toEqual([A_ROOM, '', 'The bed is comfortable.']);
    expect(sent.join()).toContain('comodo');
    expect(sent.join()).not.toContain('camera');
  });

  it('lights the source of a phrase, and marks unknown and unsure words', async () => {
    const line = 'Vorrei una camera singola a Zibibbo.';
    const { page, target, phrase } = await open({ text: `${ROOM}\n${line}` });
    await phrase('Zibibbo').hover();
    await soon(() => page.locator('.source mark').allTextContents()).toEqual(['Zibibbo']);
    expect(await target.locator('.unknown').allTextContents()).toEqual(['Zibibbo']);
    const { text, words } = (await Translator.load(path('hotel'))).explain(line);
    const unsure = words
      .filter(({ confidence }) => confidence < 0.4)
      .map(({ range }) => text.slice(...range));
    expect(unsure.length).toBeGreaterThan(1);
    expect(await target.locator('p').last().locator('.unsure, .unknown').allTextContents()).toEqual(unsure);
  });

  it('keeps the source of a phrase in sight in a long text', async () => {
    const pairs = TINY_PAIRS.slice(0, 45);
    const { page, lines, phrase } = await open({ text: pairs.map(([source]) => source).join('\n') });
    await soon(lines).toEqual(pairs.map(([, target]) => target));
    for (const [source, target] of [pairs[44], pairs[0]]) {
      await phrase(target).hover();
      await soon(() => page.locator('.source mark').textContent()).toBe(source);
      await soon(async () => {
        const [mark, box] = await Promise.all(
          ['mark', '.layers'].map((part) => page.locator(`.source ${part}`).boundingBox()),
        );
        return mark.y > box.y - 1 && mark.y + mark.height < box.y + box.height + 1;
      }).toBe(true);
    }
  });

  it('offers alternatives on a click, and begins a job with the one that is chosen', async () => {
    const { page, phrase, editor } = await open({ text: 'Firmi la Zibibbo finestra.' });
    await phrase(/^the$/).click();
    const other = page.getByRole('menuitem').nth(1);
    const choice = await other.locator('span').first().textContent();
    await other.click();
    expect(choice).not.toBe('the');
    await soon(() => editor.textContent()).toBe(`Sign ${choice} Zibibbo window.`);
    expect(await page.locator('.segment .badge').textContent()).toBe('Draft');
  });

  it('keeps the text over a reload, and offers no unknown word as its own translation', async () => {
    const { page, phrase } = await open({ text: 'Firmi la Zibibbo finestra.' });
    await page.reload();
    await phrase('Zibibbo').click();
    await page.getByText('The model knows no other translation.').waitFor();
  });

  it('shows a flag under its line', async () => {
    const { page } = await open({ text: `${ROOM}\nVorrei una camera il 09/02/2021.` });
    const notes = (line) => page.locator('.lines p').nth(line).getByRole('note').allTextContents();
    await soon(() => notes(1)).toContainEqual(expect.stringContaining('The date 09/02/2021 was copied'));
    expect(await notes(0)).toEqual([]);
  });

  it('adds, edits, imports and removes terms', async () => {
    const { page, lines, go, press } = await open({ text: ROOM });
    const cells = () => page.locator('.pairs td[lang]').allTextContents();
    await go('Glossary');
    await page.getByLabel('Italian term').fill('camera');
    await page.getByLabel('English translation').fill('cabin');
    await press('Add');
    await press('Edit');
    await page.getByLabel('English translation').fill('chamber');
    await press('Save');
    await soon(cells).toEqual(['camera', 'chamber']);
    await go('Translate');
    await soon(() => page.locator('.lines').textContent()).toContain('chamber');
    await go('Glossary');
    await drop(page.getByText('Drop a term list'), { 'terms.tsv': 'camera\tsuite\n' });
    await soon(cells).toEqual(['camera', 'suite']);
    await press('Remove');
    await page.getByText('No terms yet').waitFor();
    await go('Translate');
    await soon(lines).toEqual([A_ROOM]);
  });

  it('removes one row at a double click, gives it back, and lets no search hide a new one', async () => {
    const { page, go, press } = await open({ model: 'tree' });
    const terms = () => page.locator('.pairs td[lang=it]').allTextContents();
    await go('Glossary');
    await drop(page.getByText('Drop a term list'), {
      'terms.tsv': 'it\ten\nmolo\tpier\nfaro\tlighthouse\nvela\tsail\n',
    });
    await page.getByRole('button', { name: 'Remove' }).first().dblclick({ delay: 60 });
    await page.getByText('Removed').waitFor();
    await soon(terms).toEqual(['faro', 'molo']);
    await page.getByRole('searchbox').fill('molo');
    await press('Undo');
    await soon(terms).toEqual(['vela', 'faro', 'molo']);
    expect(await page.getByRole('searchbox').inputValue()).toBe('');

    await drop(page.getByText('Drop a term list'), { 'broken.tbx': '<martif><' });
    const [problem, table] = [
      await page.getByRole('alert').boundingBox(),
      await page.locator('.pairs').boundingBox(),
    ];
    expect(problem.y).toBeLessThan(table.y);
  });

  it("shows the alignment, each feature's share and the training pairs behind a phrase", async () => {
    const { card } = await open({ text: ROOM });
    const { phrases, score } = (await Translator.load(path('hotel'))).explain(ROOM);
    const links = card('Phrase alignment').getByRole('button');
    expect(await links.allTextContents()).toEqual(phrases.map(({ source, target }) => source + target));
    const shares = await card("Each feature's share").locator('.number').allTextContents();
    expect(shares.reduce((sum, share) => sum + Number(share.replace('−', '-')), 0)).toBeCloseTo(score, 1);
    await links.filter({ hasText: 'camera' }).locator('rect').first().click({ force: true });
    const example = card('Where it came from').locator('li').first();
    await soon(() => example.locator('mark').allTextContents()).toEqual(['camera', 'room']);
    expect(TINY_PAIRS).toContainEqual(await example.locator('p').allTextContents());
  });

  it('shows the tree of a hierarchical model', async () => {
    const line = 'Ho perso la chiave della piscina.';
    const { card, lines } = await open({ model: 'tree', text: line });
    const { phrases, text } = (await Translator.load(path('tree'))).explain(line);
    const below = (list) => list.flatMap(({ children }) => [...children, ...below(children)]);
    expect(below(phrases)).not.toEqual([]);
    expect(await card('Tree of rules').locator('li li button').count()).toBe(below(phrases).length);
    expect(await card('Tree of rules').locator('button .gap').count()).toBe(2 * below(phrases).length);
    expect(await lines()).toEqual([text]);
  });

  it('says what the second pass changed', async () => {
    const line = 'Vorrei una camera singola.';
    const { card } = await open({ model: 'reranked', text: line });
    const { reranking, text } = (await Translator.load(path('reranked'))).explain(line);
    expect(await card('Second pass').locator('dd').allTextContents()).toEqual([reranking.instead, text]);
    expect(await card('Second pass').locator('th').first().textContent()).toBe('length length-ratio');
  });

  it('draws a lattice with the chosen path, and names the fault in a broken one', async () => {
    const { page, source, card } = await open();
    await page.getByLabel('Input format').selectOption('plf');
    await source.fill("((('vorrei',0,1),),(('una',0,1),),(('kamera',-0.6,1),('camera',-0.8,1),),)");
    await soon(() => card('Input lattice').locator('.chosen text').allTextContents()).toEqual([
      'vorrei',
      'una',
      'camera',
    ]);
    expect(await card('Input lattice').locator('.likeliest text').allTextContents()).toEqual(['kamera']);
    await source.fill("((('vorrei',0,");
    expect(await page.getByRole('alert').textContent()).toContain('line 1');
  });

  it('asks for the API key, trains a first model on a dropped memory, and uses it', async () => {
    const apiKey = 'a-key-for-this-test';
    const folder = scratch();
    const empty = await serve({ models: folder('models'), apiKey });
    onTestFinished(() => empty.close());
    const page = await openUrl(empty.url);
    await page.getByRole('textbox', { name: 'API key' }).fill(apiKey);
    await page.keyboard.press('Enter');
    const units = FEW_PAIRS.map(
      ([it, en]) =>
        `<tu><tuv xml:lang="it"><seg>${it}</seg></tuv><tuv xml:lang="en"><seg>${en}</seg></tuv></tu>`,
    );
    const untranslated = '<tu><tuv xml:lang="it"><seg>Solo</seg></tuv></tu>'.repeat(3);
    const tmx = `<tmx version="1.4"><header srclang="it"/><body>${units.join('')}${untranslated}</body></tmx>`;
    await drop(page.getByText('Drop a translation memory'), { 'my hotel.tmx': tmx });
    const pairs = page.getByRole('region', { name: 'The pairs' });
    await pairs.getByText('60 pairs, Italian → English').waitFor();
    expect(await pairs.locator('tbody tr').first().locator('td').allTextContents()).toEqual(FEW_PAIRS[0]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByLabel('To', { exact: true }).fill('English');
    await page.getByLabel('Recipe').selectOption('baseline');
    await page.getByRole('button', { name: 'Start training' }).click();
    const training = page.getByRole('region', { name: 'Training of my-hotel' });
    await training.getByText('Training…').waitFor();
    expect(await page.locator('main').textContent()).not.toContain(folder());
    await training.getByRole('button', { name: 'Use this model' }).click({ timeout: 100_000 });
    await page.getByLabel('Source text').fill('Il letto è molto comodo.');
    await soon(() => page.locator('.lines').textContent()).toBe('The bed is very comfortable.');
    expect(await page.locator('progress[value="1"]').count()).toBeGreaterThan(3);
    expect(readManifest(folder('models/my-hotel')).to).toBe('en');
    await page.getByRole('link', { name: 'Report' }).click();
    expect(await page.getByRole('region', { name: 'Skipped pairs' }).textContent()).toContain(
      'Not translated3',
    );

    await page.getByRole('link', { name: 'Train' }).click();
    await drop(page.getByText('Drop a translation memory'), { 'other.tsv': 'uno\tone\n' });
    await soon(() => page.locator('.chips bdi').allTextContents()).toEqual(['other.tsv']);
    expect(await page.getByRole('alert').textContent()).toMatch(
      /Give both the source language and the target language$/,
    );
    const name = page.getByLabel('Name', { exact: true });
    await name.fill('my-hotel');
    await page.getByRole('checkbox').check();
    await name.fill('my-hote');
    await name.fill('my-hotel');
    expect(await page.getByRole('checkbox').isChecked()).toBe(false);
  });

  it('keeps the card of a training that the server has lost', async () => {
    const { page, go, card } = await open();
    const running = { name: 'lost', state: 'running', stages: [], notes: [] };
    await page.route('**/api/trainings', (route) => route.fulfill({ json: { trainings: [running] } }));
    await page.reload();
    await go('Train');
    await card('Training of lost').getByText('Training…').waitFor();
    await page.unroute('**/api/trainings');
    await card('Training of lost').getByText('The server stopped').waitFor();
  });

  it("reports a model's data, skipped pairs and tuning", async () => {
    const { page, card, go } = await open();
    await go('Report');
    const { pairs } = readManifest(path('hotel')).training;
    expect(await page.locator('.tiles dd').first().textContent()).toBe(String(pairs));
    expect(await card('Skipped pairs').locator('dd').allTextContents()).toEqual(['1', '0', '0']);
    expect(await card('How good it is').textContent()).toMatch(/too small to be of use(?!.*tsuji)/);
    await page.getByText('Test it on a translation').click();
    await drop(page.getByText('Drop pairs that'), { 'test.tsv': 'Vorrei una finestra.\tI want a window.\n' });
    await page.getByRole('button', { name: 'Test the model' }).click();
    await soon(() => card('On your files').locator('dd').allTextContents()).toEqual([
      'Vorrei una finestra.',
      'I would like a window.',
      'I want a window.',
    ]);
    await page.getByLabel('Model', { exact: true }).selectOption('reranked');
    expect(await card('Tuning').getByRole('img').getAttribute('aria-label')).toContain('20.00, 25.50, 24.00');
    expect(await page.locator('.tiles').textContent()).toContain('BLEU27.5');
  });

  it('reads Japanese and writes Arabic from the right', async () => {
    const { page, lines, phrase } = await open({ model: 'ja-ar', text: '猫は大きい' });
    await soon(lines).toEqual(['قط كبير']);
    const [first, second, line] = await Promise.all(
      [phrase('قط'), phrase('كبير'), page.locator('.lines')].map((part) => part.boundingBox()),
    );
    expect(first.x).toBeGreaterThan(second.x);
    expect(second.x).toBeGreaterThan(line.x + line.width / 2);
    await phrase('قط').focus();
    await page.keyboard.press('ArrowLeft');
    await soon(() => page.locator('.source [lang=ja] mark').textContent()).toContain('大きい');
  });

  it('works by keyboard alone', async () => {
    const { page, lines, editor } = await open({ text: 'Firmi la Zibibbo finestra.' });
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await soon(lines).toEqual(['Sign the Zibibbo window.']);
    await press('Tab', 'Tab', 'ArrowRight');
    expect(await focused()).toBe('the');
    await press('Enter');
    await page.getByRole('menuitem').nth(1).waitFor();
    await press('Escape');
    expect([await page.getByRole('menu').count(), await focused()]).toEqual([0, 'the']);
    await press('Enter');
    await page.getByRole('menuitem').nth(1).waitFor();
    await press('ArrowDown', 'Enter');
    await soon(focused).toMatch(/^Sign (?!the ).* Zibibbo window.$/);
    await page.keyboard.type('!');
    expect(await editor.textContent()).toMatch(/window\.!$/);
  });

  it('turns dark with the system', async () => {
    const { page, source } = await open();
    const isInkLighter = async () => {
      const red = (element, name) =>
        element.evaluate((one, name) => parseInt(getComputedStyle(one)[name].slice(4)), name);
      return (await red(source, 'color')) > (await red(page.locator('.source'), 'backgroundColor'));
    };
    expect(await isInkLighter()).toBe(false);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await isInkLighter()).toBe(true);
  });

  it.each(['light', 'dark'])(
    'fits every view on a narrow %s screen, with nothing serious for axe',
    async (colorScheme) => {
      const text = `${ROOM} ${'a'.repeat(80)}`;
      const { page, go, phrase } = await open({ text, colorScheme, viewport: { width: 340, height: 700 } });
      const width = () => page.evaluate(() => document.documentElement.scrollWidth);
      await phrase('room').click();
      await page.getByRole('menuitem').first().waitFor();
      expect(await width()).toBe(340);
      expect(await accessibilityFaults(page)).toEqual([]);
      for (const view of ['Jobs', 'Glossary', 'Corrections', 'Report', 'Train']) {
        await go(view);
        await page.locator('[aria-current]', { hasText: view }).waitFor();
        expect(await width(), view).toBe(340);
        expect(await accessibilityFaults(page), view).toEqual([]);
      }
    },
  );

  it('draws a long alignment downwards on a narrow screen', async () => {
    const text = '犬は大きい猫は小さい家は新しい本は美しい'.repeat(2);
    const { card } = await open({ model: 'ja-ar', text, viewport: { width: 360, height: 700 } });
    const drawing = card('Phrase alignment').locator('svg');
    await soon(async () => (await drawing.boundingBox()).height).toBeGreaterThan(200);
    expect((await drawing.boundingBox()).width).toBeLessThan(360);
  });
});
