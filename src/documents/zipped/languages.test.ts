import { expect, test } from 'vitest';
import { docx, open, openDocument, paragraph, pptx, run, shape } from '../../../test/support/office.ts';

const lang = (code) => `<w:lang w:val="${code}" w:eastAsia="zh-CN"/>`;
const foreignIn = async (bytes, format) => (await open(bytes, format)).segments.map(({ foreign }) => foreign);
const LONG = 'This paragraph is the longest one by far, and is in the language of the source.';

test("Word's labels come from runs, styles and defaults", async () => {
  const styles =
    `<w:docDefaults><w:rPrDefault><w:rPr>${lang('en-GB')}</w:rPr></w:rPrDefault></w:docDefaults>` +
    `<w:style w:styleId="A"><w:rPr>${lang('fr-FR')}</w:rPr></w:style>` +
    '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style><w:style w:styleId="C"><w:basedOn w:val="C"/></w:style>';
  const styled = (name) => `<w:pPr><w:pStyle w:val="${name}"/></w:pPr>`;
  const body = [
    paragraph(styled('C'), run(LONG)),
    paragraph(run('He said '), run('“bon', lang('fr-FR')), run('ne nuit”', lang('fr-CA')), run(' to us')),
    paragraph(run('A '), run('rendezvous', lang('fr-FR'))),
    paragraph(styled('B'), run('Très '), run('bien', '<w:b/>')),
  ];
  expect(await foreignIn(docx(body.join(''), ['styles', 'w:styles', styles]), 'docx')).toEqual([
    undefined,
    ['bonne nuit'],
    undefined,
    ['Très', 'bien'],
  ]);
});

test('a label on nearly all of a document says nothing', async () => {
  const body = [run(LONG, lang('de-DE')), run('Yes', lang('en-US')), run('Bonjour', lang('fr-FR'))];
  expect(await foreignIn(docx(body.map((one) => paragraph(one)).join('')), 'docx')).toEqual([
    undefined,
    undefined,
    ['Bonjour'],
  ]);
});

test('slides and OpenDocument have labels too', async () => {
  const slide = shape(`<a:r><a:t>${LONG}</a:t></a:r><a:r><a:rPr lang="fr-FR"/><a:t> Très bien</a:t></a:r>`);
  const styles =
    '<style:style style:name="T" style:family="text"><style:text-properties fo:language="fr"/></style:style>';
  const text = openDocument(
    'text',
    `<text:p>${LONG} <text:span text:style-name="T">Très bien</text:span></text:p>`,
    { styles },
  );
  expect([await foreignIn(pptx(slide), 'pptx'), await foreignIn(text, 'odt')]).toEqual([
    [['Très bien']],
    [['Très bien']],
  ]);
});
