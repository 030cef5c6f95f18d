import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';
import { docx, open, paragraph, run, workbook } from './support/office.ts';
import { RECIPES, tinyModel } from './support/tiny-model.ts';

const bookmark = '<w:bookmarkStart w:id="0"/><w:bookmarkEnd w:id="0"/>';
const letter = docx(
  paragraph(run('Sal'), '<w:proofErr/>', run('ve, am'), bookmark, run('ico!')) +
    paragraph(run('errore '), run('zqxwv', '<w:b/>')),
);
const FRENCH = '<w:lang w:val="fr-FR"/>';
const path = scratch({
  'quotes.docx': docx(
    paragraph(run('Salve, amico!', FRENCH)) +
      paragraph(run('Quel drôle amico nous avons', FRENCH)) +
      paragraph(run('errore '), run('quel drôle amico', FRENCH)) +
      paragraph(run('Salve, amico!')).repeat(3),
  ),
  'letter.docx': letter,
  'cut.docx': letter.subarray(0, 500),
  'old.doc': Buffer.from('d0cf11e0a1b11ae1', 'hex'),
  'it.xlsx': workbook(['<t>binario 7</t>']),
  'en.xlsx': workbook(['<t>platform 8</t>']),
});
let model;
beforeAll(async () => (model = await tinyModel(RECIPES.phrase)) && undefined);
const translate = (name, out) => tsuji(['translate', model, path(name), '--out', path(out)]);

test('a Word file is translated, and a flag names its paragraph', async () => {
  const { status, stderr } = translate('letter.docx', 'out.docx');
  expect([status, stderr]).toEqual([0, expect.stringMatching(/word\/document.xml, paragraph 2: .*zqxwv/)]);
  const { sources } = await open(readFileSync(path('out.docx')), 'docx');
  expect(sources[0]).toMatch(/^Hello,.*friend<range \d\/>!$/);
  expect(sources[1]).toContain('<style 1>zqxwv</style 1>');
});

test('a passage stays if both its label and its words are of another language', async () => {
  expect(translate('quotes.docx', 'quotes.en.docx').stderr).toMatch(/in 2 of its segments.*paragraph 2/);
  const { sources } = await open(readFileSync(path('quotes.en.docx')), 'docx');
  expect(sources.slice(0, 3)).toEqual([
    sources[3],
    'Quel drôle amico nous avons',
    expect.stringMatching(/^(?!errore)\w+ quel drôle amico$/),
  ]);
  expect(sources[3]).toMatch(/^Hello/);
});

test.each([
  ['cut.docx', 'its end is missing'],
  ['old.doc', 'Save it as .docx'],
])('%s is refused, and nothing is written', (name, cause) => {
  const { status, stderr } = translate(name, `out-${name}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(existsSync(path(`out-${name}`))).toBe(false);
});

test('a workbook is checked against its translation', () => {
  const { status, stdout } = tsuji(['check', path('it.xlsx'), path('en.xlsx'), '--from', 'it', '--to', 'en']);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/cell A1: .*\[value\]/)]);
});
