import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readPairs, xlsx } from '../../../../test/support/bilingual.ts';
import { zip } from '../../../../test/support/office.ts';

const PAIRS = [
  ['Yes, please', 'Sì, grazie'],
  ['a cat', 'un gatto'],
];
const COMMAS = '"Yes, please","Sì, grazie"\na cat,un gatto\n';
const SEMICOLONS = 'Yes, please;Sì, grazie\na cat;un gatto\n';

describe('CSV', () => {
  it.each([
    ['commas', COMMAS],
    ['semicolons', SEMICOLONS],
    ['tabs', SEMICOLONS.replaceAll(';', '\t')],
    ['CR alone as the line end', COMMAS.replaceAll('\n', '\r')],
    ['a separator line', `sep=;\n${SEMICOLONS}`],
    ['a mark and CRLF', `\ufeff${COMMAS.replaceAll('\n', '\r\n')}`],
    ['a title and empty rows', `Phrases, 2nd list;\n;\n\nEnglish (UK);Italiano\n${SEMICOLONS};\n\n`],
    ['a language beside a role', `Term;Italian\n${SEMICOLONS}`],
    ['spaces and line breaks', '"Yes,\nplease", "Sì, grazie"\na cat , un gatto'],
    ['other columns', 'id,it,source,en\nk1,"Sì, grazie",web,"Yes, please"\nk2,un gatto,web,a cat'],
  ])('reads %s', async (_, text) =>
    expect(await readPairs({ 'a.csv': text })).toEqual({ pairs: PAIRS, notes: [] }),
  );

  it('keeps quotation marks that were not doubled, and counts untranslated rows', async () => {
    expect(await readPairs({ 'a.csv': 'say "hi",di "ciao"\nhen,\n' })).toEqual({
      pairs: [['say "hi"', 'di "ciao"']],
      notes: ['a.csv: read 1 pair; left out 1 untranslated unit'],
    });
  });

  it.each([
    ['en,it\n"a\nb",c\nYes, please,Sì\n', /line 4: the row has 3 cells, not 2/],
    ['a,b\nYes, please,Sì\nc,d\n', /line 2: the row has 3 cells/],
    ['a,b\n"c,d\ne,f\n', /line 2: a quotation mark is not closed/],
    ['a,b\n"c,d\ne,"f" g\n', /line 2: a quotation mark is not closed/],
    ['Title,2020\nEnglish,German\na,b\n', /line 2: the header names English and German/],
    ['it,note\nciao,greeting\n', /line 1: the header names only it, not en and it/],
    ['Source,Deutsch\na,b\n', /line 1: the header names Source and Deutsch/],
  ])('refuses %j', (text, message) => expect(readPairs({ 'a.csv': text })).rejects.toThrow(message));
});

describe('headings', () => {
  it.each([
    'Traduzione;Originale',
    'Testo tradotto;Testo originale',
    'Langue cible;Langue source',
    'U\u0308bersetzung;Ausgangstext',
    'Перевод;Оригинал',
    'Italienisch;Englisch',
    'olasz;angol',
    'イタリア語;英語',
    'Texte en italien;Texte en anglais',
  ])('finds the target on the left of %s', async (header) =>
    expect(await readPairs({ 'a.csv': `${header}\nun gatto;a cat\n` })).toEqual({
      pairs: [PAIRS[1]],
      notes: [],
    }),
  );

  it('refuses other languages, in whatever language they are named', () =>
    expect(readPairs({ 'a.csv': 'tedesco,francese\nKatze,chat\n' })).rejects.toThrow(
      /the header names tedesco and francese, not en and it/,
    ));

  it.each(['German,tedesco', 'source,sorgente', 'translation,traduzione'])(
    'reads %s as a pair',
    async (row) => expect(await readPairs({ 'a.csv': row })).toEqual({ pairs: [row.split(',')], notes: [] }),
  );

  it('says so if a row that may be a header is read as a pair', async () => {
    const { notes } = await readPairs({ 'a.csv': 'Traduzione,Da tradurre\nun gatto,a cat\n' });
    expect(notes).toEqual([expect.stringContaining('line 1: "Traduzione" is read as en text')]);
  });
});

describe('a table without a header', () => {
  const ROWS = ['a cat,un gatto', 'dog,cane', 'MP3,MP3'];

  it.each([
    ['S001', 'S002', 'S003'],
    ['menu.file', 'btn_save', 'saveAs'],
    ['GEN 1:1', 'Genesi 1:2', '1 Re 2:10'],
    ['news', 'news', 'news'],
  ])('passes over a column of ids or labels such as %s', async (...ids) => {
    expect(await readPairs({ 'a.csv': ROWS.map((row, at) => `${ids[at]},${row}\n`).join('') })).toEqual({
      pairs: ROWS.map((row) => row.split(',')),
      notes: [expect.stringContaining('reading columns 2 and 3')],
    });
  });

  it('finds ids under a title', async () =>
    expect((await readPairs({ 'a.csv': 'My phrases,,\nS1,dog,cane\n' })).pairs).toEqual([['dog', 'cane']]));

  it('keeps a second column that is the same throughout', async () => {
    const { pairs } = await readPairs({ 'a.csv': 'Acme,DNT,firm\nZorb,DNT,toy\nBlax,DNT,drink\n' });
    expect(pairs[0]).toEqual(['Acme', 'DNT']);
  });

  it('keeps codes that are one of only two columns', async () =>
    expect((await readPairs({ 'a.csv': 'H2O,acqua\n' })).pairs).toEqual([['H2O', 'acqua']]));
});

describe('a tab in a cell of TSV', () => {
  it.each([
    ['en\tit\n"a\tcat"\tun gatto\ndog\tcane', ['a cat', 'un gatto']],
    ['a cat\t"un\t""gatto"""\n"No", I said\t"No", dissi', ['a cat', 'un "gatto"']],
    ['"a cat\tun gatto"\ndog\tcane', ['"a cat', 'un gatto"']],
  ])('is told from a quotation in %j', async (text, pair) =>
    expect((await readPairs({ 'a.tsv': text })).pairs[0]).toEqual(pair),
  );

  it('is pointed out if it has no quotation marks', async () => {
    const { notes } = await readPairs({ 'a.tsv': 'en\tit\ndog\tcane\na\tcat\tun gatto' });
    expect(notes).toEqual([expect.stringContaining('in 1 row, first at line 3')]);
  });
});

describe('xlsx', () => {
  it('reads the sheets that have a header', async () => {
    const book = xlsx({
      About: [['Made by', 'us']],
      One: [['Phrases'], [], ['No', 'en', 'it'], [1, ...PAIRS[0]]],
      Two: [['it', 'en'], PAIRS[1].toReversed(), [1.5, 1.5]],
    });
    expect(await readPairs({ 'a.xlsx': book })).toEqual({
      pairs: [...PAIRS, ['1.5', '1.5']],
      notes: ['a.xlsx, sheet "About": left out, as it has no header for en and it'],
    });
  });

  it('reads every sheet if none has one', async () => {
    expect((await readPairs({ 'a.xlsx': xlsx({ A: [PAIRS[0]], B: [PAIRS[1]], C: [] }) })).pairs).toEqual(
      PAIRS,
    );
  });

  it('reads shared and rich strings, results, dates and cells without an address', async () => {
    const shared = (index) => `<c t="s"><v>${index}</v></c>`;
    const relation = (type, name) => `<Relationship Id="${name}" Type="x/${type}" Target="/xl/${name}.xml"/>`;
    const rows = [
      shared(0) + shared(2),
      `${shared(1)}<c t="str"><f>X</f><v>un gatto!</v></c>`,
      '<c s="1"><v>43831</v></c><c s="2"><v>43831.5</v></c>',
      '<c s="3"><v>12</v></c><c t="b"><v>1</v></c>',
      `${shared(1)}<c t="e"><v>#N/A</v></c>`,
    ];
    const formats =
      '<numFmt numFmtId="164" formatCode="d/m/yy h:mm"/><numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/>';
    const styles = [0, 14, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join('');
    const files = {
      'xl/workbook.xml': '<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
      'xl/_rels/workbook.xml.rels': `<r>${relation('worksheet', 'a')}${relation('styles', 'b')}${relation('sharedStrings', 'c')}</r>`,
      'xl/a.xml': `<worksheet>${rows.map((row) => `<row>${row}</row>`).join('')}</worksheet>`,
      'xl/b.xml': `<styleSheet><numFmts>${formats}</numFmts><cellXfs>${styles}</cellXfs></styleSheet>`,
      'xl/c.xml': `<sst><si><t>en</t></si><si><r><t>a </t></r><r><t>cat_x0021_</t></r><rPh><t>neko</t></rPh></si><si><t>it</t></si></sst>`,
    };
    expect((await readPairs({ 'a.xlsx': zip(files) })).pairs).toEqual([
      ['a cat!', 'un gatto!'],
      ['2020-01-01', '2020-01-01T12:00:00.000Z'],
      ['12', 'true'],
    ]);
    const lacking = zip({ ...files, 'xl/c.xml': '<sst/>' });
    await expect(readPairs({ 'a.xlsx': lacking })).rejects.toThrow('names a text that is not there');
  });

  it('refuses a workbook that would unpack to too much, without unpacking it', async () => {
    const book = Buffer.from(xlsx({ A: PAIRS }));
    const lastEntry = book.lastIndexOf('PK\x01\x02', undefined, 'latin1');
    const [METHOD, UNPACKED_SIZE] = [10, 24];
    book.writeUInt16LE(0, lastEntry + METHOD);
    book.writeUInt32LE(600e6, lastEntry + UNPACKED_SIZE);
    await expect(readPairs({ 'a.xlsx': book })).rejects.toThrow(/a\.xlsx unpacks to over 500 MB/);
  });

  it.each([
    ['<a>'.repeat(300), 'nested more than 256 deep'],
    [
      '<row><c r="XFD1048576"><v>1</v></c></row>',
      'with cell XFD1048576 the sheet spans over 50 million cells',
    ],
  ])('refuses a sheet that is too deep or too wide %#', async (rows, message) => {
    const book = zipSync({
      ...unzipSync(xlsx({ A: [] })),
      'xl/worksheets/sheet0.xml': strToU8(`<w>${rows}</w>`),
    });
    await expect(readPairs({ 'a.xlsx': book })).rejects.toThrow(message);
  });

  it.each([COMMAS, '', xlsx({ A: PAIRS }).subarray(0, 300)])(
    'refuses what is no workbook %#',
    async (bytes) => {
      await expect(readPairs({ 'a.xlsx': bytes })).rejects.toThrow(/a\.xlsx is damaged/);
    },
  );
});
