import { expect, test } from 'vitest';
import { open, openDocument } from '../../../../test/support/office.ts';

const style = (name, properties) =>
  `<style:style style:name="${name}" style:family="text"><style:text-properties ${properties}/></style:style>`;
const span = (name, text) => `<text:span text:style-name="${name}">${text}</text:span>`;
const cell = (text, attributes = '') =>
  `<table:table-cell office:value-type="string"${attributes}><text:p>${text}</text:p></table:table-cell>`;

test('spans that look alike are one, and the language follows the target', async () => {
  const styles = style('T1', 'fo:language="en" fo:country="GB"') + style('T2', 'fo:font-weight="bold"');
  const body = `<text:p>A wo${span('T1', 'rd')}\n  in ${span('T2', 'bold')}</text:p>`;
  const { sources, saying } = await open(openDocument('text', body, { styles }), 'odt');
  expect(sources).toEqual(['A word in <style 1>bold</style 1>']);
  expect(saying()['content.xml']).toContain(`A WORD IN ${span('T2', 'BOLD')}`);
  expect(saying()['content.xml']).toContain('fo:language="de" fo:country="DE"');
});

test('a note is a segment of its own, and so is the title of a chart', async () => {
  const note = '<text:note><text:note-body><text:p>Below</text:p></text:note-body></text:note>';
  const body = `<text:p>Above${note}</text:p><chart:title><text:p>Sales</text:p></chart:title>`;
  const { sources, saying } = await open(openDocument('text', body), 'odt');
  expect(sources).toEqual(['Above<note 1/>', 'Below', 'Sales']);
  expect(saying()['content.xml']).toContain(body.replace(/Above|Below|Sales/g, (word) => word.toUpperCase()));
});

test('a cell stays text, and a formula stays a formula', async () => {
  const formula = ' table:formula="of:=IF([.A1]=&quot;Paid&quot;;[.B1])"';
  const cells = cell('Paid') + cell('Open', ' office:string-value="Open"') + cell('Open', formula);
  const body = `<table:table table:name="Bills"><table:table-row>${cells}</table:table-row></table:table>`;
  const { segments, saying, notes } = await open(openDocument('spreadsheet', body), 'ods');
  expect(segments.at(-1).place).toBe('content.xml, sheet "Bills", cell B1, paragraph 1');
  expect(saying(() => '=A1')['content.xml']).toContain(
    `${cell('Paid')}${cell('=A1')}<table:table-cell${formula}></table:table-cell>`,
  );
  expect(notes.at(-1)).toBe('a: the names of sheets are not translated: "Bills"');
});

test('the type comes first in the zip, and is not packed', async () => {
  const { merged } = await open(openDocument('text', '<text:p>Word</text:p>'), 'odt');
  expect(Buffer.from(merged(() => ['Wort'])).toString('latin1', 30, 77)).toBe(
    'mimetypeapplication/vnd.oasis.opendocument.text',
  );
});

test('the direction follows the target', async () => {
  const styles =
    '<style:default-style><style:paragraph-properties/></style:default-style><style:paragraph-properties fo:text-align="end"/>';
  const { saying } = await open(openDocument('text', '<text:p>Word</text:p>', { styles }), 'odt', {
    to: 'ar',
  });
  expect(saying()['content.xml']).toMatch(/writing-mode="rl-tb" fo:text-align="right".*text-align="left"/);
});

test("the words of a list's label are translated", async () => {
  const styles = '<text:outline-level-style style:num-prefix="Part " loext:num-list-format="Part %1%"/>';
  const { saying } = await open(openDocument('text', '', { styles }), 'odt');
  expect(saying()['content.xml']).toContain('<text:outline-level-style style:num-prefix="PART "/>');
});
