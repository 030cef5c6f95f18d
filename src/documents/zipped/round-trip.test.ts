import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { fakeTranslator } from '../../../test/support/fake-translator.ts';
import { hasShared, shared } from '../../../test/support/files.ts';
import {
  docx,
  epub,
  membersOf,
  open,
  openDocument,
  pptx,
  run,
  shape,
  workbook,
} from '../../../test/support/office.ts';
import { isCode } from '../../text/frame/inline.ts';
import { translateMessage } from '../../translate/markup/message.ts';
import { documentFormatOf } from '../index.ts';
import { escapeXml } from '../xml/tree.ts';

const text = fc
  .array(fc.constantFrom('cat', 'é', 'dog', ' ', ' ', '   ', '. ', '& ', ' < ', '"', '=', '7', '猫'), {
    minLength: 1,
    maxLength: 5,
  })
  .map((parts) => escapeXml(parts.join('')));
const many = (one) => fc.array(one, { maxLength: 5 }).map((all) => all.join(''));
const within = (content, ...templates) =>
  fc
    .tuple(fc.constantFrom(...templates), content)
    .map(([template, inner]) => template.replace('…', () => inner));
/** Leaves, and the templates that hold more of the same. */
const tree = (leaf, ...templates) =>
  fc.letrec((tie) => ({
    content: many(fc.oneof({ maxDepth: 2 }, leaf, within(tie('content'), ...templates))),
  })).content;

const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const word = tree(
  fc.oneof(
    {
      weight: 3,
      arbitrary: within(text, run('…'), run('…', '<w:b/>'), run('…', '<w:vertAlign w:val="superscript"/>')),
    },
    fc.constantFrom(
      ...['begin', 'separate', 'end'].map(mark),
      '<w:r><w:tab/></w:r>',
      '<w:r><w:footnoteReference/></w:r>',
      '<w:bookmarkStart w:id="1"/>',
      '<w:bookmarkEnd w:id="1"/>',
    ),
  ),
  '<w:hyperlink>…</w:hyperlink>',
  '<w:ins>…</w:ins>',
  '<w:sdt><w:sdtPr/><w:sdtContent>…</w:sdtContent></w:sdt>',
  '<w:r><w:pict><w:p>…</w:p></w:pict></w:r>',
  `${mark('begin')}<w:r><w:instrText>REF a</w:instrText></w:r>${mark('separate')}…${mark('end')}`,
);
const odf = tree(
  fc.oneof(
    text,
    fc.constantFrom(
      '<text:s/>',
      '<text:tab/>',
      '<text:bookmark-start text:name="a"/>',
      '<text:bookmark-end text:name="a"/>',
    ),
  ),
  '<text:span text:style-name="Strong">…</text:span>',
  '<text:a>…</text:a>',
  '<text:note><text:p>…</text:p></text:note>',
);
const slide = many(within(text, '<a:r><a:t>…</a:t></a:r>', '<a:r><a:rPr b="1"/><a:t>…</a:t></a:r><a:br/>'));
const cell = many(within(text, '<r><t>…</t></r>', '<r><rPr><b/></rPr><t>…</t></r>'));
const row = '<table:table-row><table:table-cell><text:p>…</text:p></table:table-cell></table:table-row>';

const GENERATED = {
  docx: many(within(word, '<w:p>…</w:p>')).map((body) => docx(body)),
  pptx: many(slide.map((content) => shape(content))).map((shapes) => pptx(shapes)),
  xlsx: fc.array(cell, { maxLength: 5 }).map((strings) => workbook(strings)),
  odt: many(within(odf, '<text:p>…</text:p>', '<text:h>…</text:h>')).map((body) =>
    openDocument('text', body),
  ),
  ods: many(within(odf, row)).map((body) => openDocument('spreadsheet', body)),
  epub: fc
    .array(within(tree(text, '<em>…</em>'), '<p>…</p>'), { maxLength: 3 })
    .map((chapters) => epub(chapters)),
};

const visible = (inlines) =>
  inlines
    .filter((inline) => !isCode(inline))
    .join('')
    .replace(/\s/g, '');
const textsOf = ({ segments }) => segments.map(({ source }) => visible(source));
/** How many there are of each element that no translation may add or lose. */
const objectsIn = (bytes) =>
  Object.values(membersOf(bytes))
    .flatMap(
      (xml) =>
        xml.match(
          /<(?:\w+:)?(?:h|a|f|c|br|tab|sdt|pict|drawing|note|img|fldChar|bookmark[\w-]*|\w+Reference)(?=[\s/>])|<[wa]:p>|:formula=/g,
        ) ?? [],
    )
    .sort();

async function expectRoundTrips(bytes, format) {
  const document = await open(bytes, format);
  expect(Buffer.from(document.merge([])).equals(bytes)).toBe(true);

  // Its own source as a translation has every paragraph written anew.
  const rewritten = document.merged((source) => source);
  expect(Object.keys(membersOf(rewritten)).sort()).toEqual(Object.keys(membersOf(bytes)).sort());
  expect(textsOf(await open(rewritten, format, { from: 'de' }))).toEqual(textsOf(document));

  const translator = fakeTranslator();
  const translations = document.segments.map(({ source, syntax, locked }) =>
    locked ? source : translateMessage(source, translator, syntax).inlines,
  );
  const translated = document.merged((_, at) => translations[at]);
  // A note or a text box may move within its paragraph, and so change its turn.
  expect(textsOf(await open(translated, format, { from: 'de' })).sort()).toEqual(
    translations.map(visible).sort(),
  );
  expect(objectsIn(translated)).toEqual(objectsIn(bytes));
}

test.each(Object.keys(GENERATED))('a generated %s keeps all that is not translated', (format) =>
  fc.assert(
    fc.asyncProperty(GENERATED[format], (bytes) => expectRoundTrips(bytes, format)),
    { numRuns: 40 },
  ),
);

describe.skipIf(!hasShared)('real files', () => {
  const paths = globSync('**/*.{docx,pptx,xlsx,odt,odp,ods,epub}', { cwd: shared('data/formats') });
  test.each(paths)('%s keeps all that is not translated', (path) =>
    expectRoundTrips(readFileSync(shared(`data/formats/${path}`)), documentFormatOf(path)),
  );
});
