import { expect, test } from 'vitest';
import { docx, open, paragraph, run } from '../../../../test/support/office.ts';

const MAIN = 'word/document.xml';
const read = (...content) => open(docx(paragraph(...content)), 'docx');
const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const begin = (code) => `${mark('begin')}<w:r><w:instrText>${code}</w:instrText></w:r>${mark('separate')}`;
const field = (code, shown) => begin(code) + run(shown) + mark('end');
const inserted = (id, content, author = 'A') => `<w:ins w:id="${id}" w:author="${author}">${content}</w:ins>`;
const link = (content, id = 'a') => `<w:hyperlink r:id="${id}">${content}</w:hyperlink>`;

test.each([
  [
    'A misspelt word',
    [run('A mis'), '<w:proofErr/>', run('spe', '<w:lang w:val="en-GB"/>'), run('lt word', '<w:noProof/>')],
  ],
  [
    'A <style 1>bold word</style 1>',
    [run('A '), run('bold', '<w:b/>'), run(' '), run('word', '<w:b/><w:bCs/>')],
  ],
  ['In m<sup 1>2</sup 1>', [run('In m'), run('2', '<w:vertAlign w:val="superscript"/>')]],
  ['Name<break 1/>Age', ['<w:r><w:t>Name</w:t><w:tab/><w:t>Age</w:t></w:r>']],
  ['A wrapped line', [run('A wrapped\nline')]],
  ['So<note 1/>.', [run('So'), '<w:r><w:footnoteReference w:id="2"/></w:r>', run('.')]],
  ['Page <field 1/>', [run('Page '), field('PAGE', 'iv')]],
  ['See <field 1>the map</field 1>', [run('See '), field('HYPERLINK "a.html"', 'the map')]],
  ['<link 1>Home</link 1><link 2>Help</link 2>', [link(run('Ho')), link(run('me')), link(run('Help'), 'b')]],
  [
    '<inserted 1>Into</inserted 1><inserted 2> it</inserted 2>',
    [inserted(1, run('In')), inserted(2, run('to')), inserted(3, run(' it'), 'B')],
  ],
  [
    'By <control 1/>',
    [run('By '), `<w:sdt><w:sdtPr><w:date/></w:sdtPr><w:sdtContent>${run('May')}</w:sdtContent></w:sdt>`],
  ],
])('reads %s', async (source, content) => expect((await read(...content)).sources).toEqual([source]));

test('deleted text stays out of the sentence, and the user is told', async () => {
  const deletion = '<w:del w:id="1"><w:r><w:delText>red </w:delText></w:r></w:del>';
  const { sources, notes, saying } = await read(run('A '), deletion, run('car'));
  expect(sources).toEqual(['A <deleted 1/>car']);
  expect(saying()[MAIN]).toContain(deletion);
  expect(notes).toEqual([expect.stringContaining('tracked change')]);
});

test('the user is told of hidden entries for an index', async () => {
  const entry = `${mark('begin')}<w:r><w:instrText> XE "cars" </w:instrText></w:r>${mark('end')}`;
  expect((await read(run('A car'), entry)).notes).toEqual([expect.stringContaining('for an index')]);
  expect((await read(run('Page '), field('PAGE', 'iv'))).notes).toEqual([]);
});

test('a text box and its copy for older programs take one translation', async () => {
  const box = `<w:txbxContent>${paragraph(run('Inside'))}</w:txbxContent>`;
  const both = `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`;
  const { sources, saying } = await read(run('Outside '), `<w:r>${both}</w:r>`);
  expect(sources).toEqual(['Outside <object 1/>', 'Inside']);
  expect(saying()[MAIN].match(/(?:out|in)side/gi)).toEqual(['OUTSIDE', 'INSIDE', 'INSIDE']);
});

test('notes, headers and the words of numbering are read, and bullets are not', async () => {
  const { segments, sources } = await open(
    docx(
      `<w:tbl><w:tr><w:tc>${paragraph(run('12'))}${paragraph(run('Cell'))}</w:tc></w:tr></w:tbl>`,
      ['footnotes', 'w:footnotes', paragraph(run('Note'))],
      ['header', 'w:hdr', paragraph(run('Top'))],
      ['numbering', 'w:numbering', '<w:lvlText w:val="o"/><w:lvlText w:val="Chapter %1"/>'],
    ),
    'docx',
  );
  expect(sources).toEqual(['Cell', 'Note', 'Top', 'Chapter %1']);
  expect(segments[0].place).toBe('word/document.xml, paragraph 2');
});

test('a bibliography is locked, and a table of contents is not', async () => {
  const list = (code) =>
    paragraph(begin(code), run('One')) + paragraph(run('Two')) + paragraph(mark('end'), run('On'));
  const { segments } = await open(docx(list('ADDIN ZOTERO_BIBL {}') + list('TOC')), 'docx');
  expect(segments.map(({ locked }) => Number(!!locked))).toEqual([1, 1, 0, 0, 0, 0]);
});

test('a control is cut loose from data that would bring the source back', async () => {
  const control = (path) =>
    `<w:sdt><w:sdtPr><w:dataBinding w:xpath="${path}"/></w:sdtPr><w:sdtContent>${run('Text')}</w:sdtContent></w:sdt>`;
  const { saying } = await read(control('/a:Cover/a:Abstract'), control('/a:coreProperties[1]/b:title[1]'));
  expect(saying()[MAIN].match(/xpath="[^"]*"/g)).toEqual(['xpath="/a:coreProperties[1]/b:title[1]"']);
});

test('language and direction follow the target', async () => {
  const table = `<w:tbl><w:tblPr><w:tblStyle/><w:tblW/></w:tblPr></w:tbl>`;
  const bytes = docx(
    paragraph('<w:pPr><w:pStyle/><w:jc/></w:pPr>', run('Hello', '<w:b/><w:lang w:val="en-US"/>')) + table,
  );
  expect((await open(bytes, 'docx')).saying()[MAIN]).toContain(run('HELLO', '<w:b/><w:lang w:val="de-DE"/>'));
  const hebrew = (await open(bytes, 'docx', { to: 'he' })).saying(() => 'שלום PC')[MAIN];
  const lang = '<w:lang w:bidi="he-IL"/>';
  expect(hebrew).toContain('<w:pStyle/><w:bidi w:val="1"/><w:jc/>');
  expect(hebrew).toContain(
    run('שלום ', `<w:b/><w:bCs/><w:rtl/>${lang}`) + run('PC', `<w:b/><w:bCs/>${lang}`),
  );
  expect(hebrew).toContain('<w:tblStyle/><w:bidiVisual w:val="1"/><w:tblW/>');
});

test.each([
  ['lacks </link 1>', ([start, text]) => [start, text]],
  ['repeats <link 1>', (source) => [...source, ...source]],
  ['misplaces </link 1>', (source) => source.toReversed()],
  ['adds <b>', (source) => [...source, { role: 'open', markup: '<b>' }]],
])('a translation that %s is refused', async (problem, translate) => {
  const { merged } = await read(link(run('Home')));
  expect(() => merged(translate)).toThrow(`a, word/document.xml, paragraph 1: the translation ${problem}`);
});

test('a translation may leave a style out', async () => {
  const { merged } = await read(run('A '), run('word', '<w:b/>'));
  expect(
    (
      await open(
        merged(() => ['Ein Wort']),
        'docx',
      )
    ).sources,
  ).toEqual(['Ein Wort']);
});
