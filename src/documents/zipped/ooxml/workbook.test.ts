import { expect, test } from 'vitest';
import { open, workbook } from '../../../../test/support/office.ts';

const [SHEET, STRINGS] = ['xl/worksheet.xml', 'xl/sharedStrings.xml'];
const read = (texts, ...rest) =>
  open(
    workbook(
      texts.map((text) => `<t>${text}</t>`),
      ...rest,
    ),
    'xlsx',
  );
const formula = (code, result = '') => `<row><c t="str"><f>${code}</f><v>${result}</v></c></row>`;
const textsIn = (xml) => Array.from(xml.matchAll(/<t\b[^>]*>([^<]*)/g), ([, text]) => text);

test('a translation that looks like a formula, markup or an escape stays text', async () => {
  const { saying, segments } = await read(
    ['Sum'],
    '<row><c r="B2" t="inlineStr"><is><t>More</t></is></c></row>',
  );
  const members = saying(() => '=1+1</t><f>_x0041_');
  expect(segments.map(({ place }) => place)).toEqual([`${SHEET}, cell B2`, `${SHEET}, cell A1`]);
  for (const member of [SHEET, STRINGS])
    expect(textsIn(members[member])).toEqual(['=1+1&lt;/t&gt;&lt;f&gt;_x005f_x0041_']);
  expect(members[SHEET].match(/ t="\w+"/g)).toEqual([' t="s"', ' t="inlineStr"']);
});

test('formulas stay, and so do the cells that they look for', async () => {
  const rows = formula('COUNTIF(A:A,"&lt;>paid")') + formula('SEARCH("late",A2)');
  const { saying, notes } = await read(['Paid', 'Too late now', 'Open'], rows);
  expect(textsIn(saying()[STRINGS])).toEqual(['Paid', 'Too late now', 'OPEN']);
  expect(saying()[SHEET]).toContain(rows);
  expect(notes[0]).toContain(`not translated: "Paid" (${SHEET}, cell A1), "Too late now"`);
});

test('where a formula looks cells up, different ones stay different', async () => {
  const said = async (code) =>
    textsIn((await read(['Bill', 'Invoice', 'bill'], formula(code))).saying(() => 'Rechnung')[STRINGS]);
  expect(await said('VLOOKUP(C1,A:B,2,0)')).toEqual(['Rechnung', 'Invoice', 'Rechnung']);
  expect(await said('SUM(B:B)')).toEqual(['Rechnung', 'Rechnung', 'Rechnung']);
});

test("a formula's last result follows the cell that it shows", async () => {
  const members = (await read(['Open'], formula('A1', 'Open'))).saying();
  expect(members[SHEET]).toContain(formula('A1', 'OPEN'));
  expect(members['xl/sheet.xml']).toContain('fullCalcOnLoad="1"');
});

test("a table's columns are named as their cells, and no two alike", async () => {
  const table = ['table', 'table', '<tableColumn name="Cost"/><tableColumn name="Price"/>'];
  const { saying, notes } = await read(['Cost', 'Price'], '', table);
  const members = saying(() => 'Preis');
  expect(textsIn(members[STRINGS])).toEqual(['Preis', 'Price']);
  expect(members['xl/table.xml']).toContain('<tableColumn name="Preis"/><tableColumn name="Price"/>');
  expect(notes).toEqual([expect.stringContaining('cell A2 is not translated')]);
});

test("a page's header keeps its codes", async () => {
  const { sources, saying } = await read([], '<oddHeader>&amp;LR&amp;&amp;D&amp;RPage &amp;P</oddHeader>');
  expect(sources).toEqual(['<field 1/>R&D<field 2/>Page <field 3/>']);
  expect(saying()[SHEET]).toContain('&amp;LR&amp;&amp;D&amp;RPAGE &amp;P');
});
