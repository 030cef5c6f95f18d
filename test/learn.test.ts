import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { CorrectionLog } from '../src/index.ts';
import { bin, tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { RECIPES, TINY_PAIRS, tinyModel, tsv } from './support/tiny-model.ts';

const TAUGHT = ['Avete una camera con zanzare?', 'Do you have a room with <mosquitoes & co>?'];

it('keeps the corrections of two writers through retraining, and lists, exports and undoes them', async () => {
  const model = await tinyModel(RECIPES.phrase);
  const path = scratch({ 'a.tsv': tsv([TAUGHT]), 'b.tsv': tsv([['rubinetto rotto', 'broken tap']]) });
  const translate = (text) => tsuji(['translate', model, '--threads', '1'], text).stdout;
  await Promise.all(
    ['a.tsv', 'b.tsv'].map((name) =>
      promisify(execFile)(process.execPath, [bin, 'learn', model, path(name)]),
    ),
  );
  await tinyModel(RECIPES.phrase, { out: model, pairs: TINY_PAIRS.slice(20) });
  const [same, other] = translate(`${TAUGHT[0]}\nHo un rubinetto rotto.\n`).split('\n');
  expect([same, other]).toEqual([TAUGHT[1], expect.stringContaining('broken tap')]);

  tsuji(['learn', model, '--export', path('out.tmx')]);
  expect(tsuji(['learn', model, path('out.tmx')]).stderr).toContain(
    'Learnt 0 corrections; 2 more were known',
  );
  const [, number] = /^(\d)\t.*\trubinetto rotto\tbroken tap$/m.exec(
    tsuji(['learn', model, '--list']).stdout,
  );
  expect(tsuji(['learn', model, '--undo', number]).stderr).toContain('Took back 1 correction');
  expect(translate('rubinetto rotto\n')).not.toContain('tap');
  expect(tsuji(['learn', model])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('give either'),
  });
});

it("exports a catalogue's contexts, plural forms and line breaks, and learns them back", async () => {
  const path = scratch({
    'en.po': String.raw`msgid ""
msgstr "Language: en\nX-Source-Language: it\nPlural-Forms: nplurals=2; plural=n != 1;\n"

msgctxt "verb & <noun>"
msgid "Porta"
msgstr "Bring"

msgid "Porta"
msgstr "Door"

msgid "%d città"
msgid_plural "%d città"
msgstr[0] "%d city"
msgstr[1] "%d cities"

msgid "Alt.\nSalva."
msgstr "Stop.\nSave."
`,
  });
  const model = await tinyModel(RECIPES.phrase);
  const log = new CorrectionLog(model, { from: 'it', to: 'en' });
  const learn = (name) => {
    tsuji(['learn', model, path(name)]);
    log.refresh();
    return log
      .list()
      .map(({ source, target, context, count, laidOut }) => [source, target, context, count, laidOut]);
  };
  const taught = learn('en.po');
  expect(taught).toHaveLength(5);
  tsuji(['learn', model, '--export', path('out.tmx')]);
  log.undo();
  expect(learn('out.tmx')).toEqual(taught);
});

it('takes a glossary, and can do without the memory', async () => {
  const model = await tinyModel(RECIPES.phrase);
  const path = scratch({ 'terms.csv': 'it;en\ncamera;chamber\n' });
  const input = 'Vorrei una camera.\nSalve, amico!\n';
  const explain = (...args) =>
    tsuji(['translate', model, '--explain', '--threads', '2', ...args], input).stdout;
  expect(explain('--glossary', path('terms.csv'))).toMatch(
    /camera → chamber {2}\(from the glossary\)[^]*from the memory/,
  );
  expect(explain('--no-memory')).not.toContain('from the');
});
