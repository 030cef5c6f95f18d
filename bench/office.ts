/** How reading and merging zipped documents compare with translating them, and how they grow. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { type DocumentFormat, documentFormatOf, translateDocument, Translator } from 'tsuji';
import { extractDocument } from '#internal/documents/index';
import { escapeXml } from '#internal/documents/xml/tree';
import { benchCommand, lines, openFolders, printRow } from './setup.ts';

const PARAGRAPHS = 1000;
const ROUNDS = 3;

/** A real file, and where and how it takes another paragraph, whose `…` are its two halves. */
const FILES: [file: string, member: string, before: string, paragraph: string][] = [
  [
    'okapi/docxsegtest.docx',
    'word/document.xml',
    '<w:sectPr',
    '<w:p><w:r><w:t xml:space="preserve">…</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>…</w:t></w:r></w:p>',
  ],
  [
    'okapi/999.pptx',
    'ppt/slides/slide1.xml',
    '</p:txBody>',
    '<a:p><a:r><a:t>…</a:t></a:r><a:r><a:rPr b="1"/><a:t>…</a:t></a:r></a:p>',
  ],
  [
    'okapi/Formattings.xlsx',
    'xl/sharedStrings.xml',
    '</sst>',
    '<si><r><t xml:space="preserve">…</t></r><r><rPr><b/></rPr><t>…</t></r></si>',
  ],
  [
    'okapi/TestDocument01.odt',
    'content.xml',
    '</office:text>',
    '<text:p>…<text:span text:style-name="Strong">…</text:span></text:p>',
  ],
  [
    'okapi/TestPresentation01.odp',
    'content.xml',
    '</draw:text-box>',
    '<text:p>…<text:span text:style-name="Strong">…</text:span></text:p>',
  ],
  [
    'okapi/TestSpreadsheet01.ods',
    'content.xml',
    '</table:table>',
    '<table:table-row><table:table-cell><text:p>……</text:p></table:table-cell></table:table-row>',
  ],
  ['pandoc/wasteland.epub', 'EPUB/wasteland-content.xhtml', '</body>', '<p>…<b>…</b></p>'],
];

const program = benchCommand('node bench/build/office.js')
  .argument('<model>', 'a model that translates English')
  .argument('<text>', `at least ${PARAGRAPHS} lines of English`)
  .parse();
const { data } = openFolders(program);
const translator = await Translator.load(program.args[0]);
const sentences = lines(program.args[1]).slice(0, PARAGRAPHS);
const options = { name: 'bench', from: 'en', to: 'de' };

function grown([file, member, before, paragraph]: (typeof FILES)[number], times: number): Uint8Array {
  const members = unzipSync(readFileSync(join(data, 'formats', file)));
  const added = sentences.map((sentence) => {
    const cut = sentence.indexOf(' ', sentence.length / 2) + 1;
    const halves = [sentence.slice(0, cut), sentence.slice(cut)];
    return paragraph.replaceAll('…', () => escapeXml(halves.shift() ?? ''));
  });
  const xml = strFromU8(members[member]).replace(before, () => added.join('').repeat(times) + before);
  return zipSync({ ...members, [member]: strToU8(xml) });
}

async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Every paragraph is written anew. */
async function readAndMerge(bytes: Uint8Array, format: DocumentFormat): Promise<number> {
  const work = async (): Promise<Uint8Array> => {
    const document = await extractDocument(bytes, format, options);
    return document.merge(document.segments.map(({ source }) => ({ inlines: source })));
  };
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(await cpuSeconds(work));
  return Math.min(...times);
}

printRow(['Format', 'Translating, s', 'Reading and merging, s', 'Share', 'At 10 times the size, s'], true);
for (const file of FILES) {
  const format = documentFormatOf(file[0]) as DocumentFormat;
  const [usual, large] = [grown(file, 1), grown(file, 10)];
  const whole = await cpuSeconds(() => translateDocument(usual, format, translator, options));
  const [once, tenfold] = [await readAndMerge(usual, format), await readAndMerge(large, format)];
  printRow([
    format,
    whole.toFixed(1),
    once.toFixed(2),
    `${((100 * once) / whole).toFixed(1)}%`,
    tenfold.toFixed(2),
  ]);
}
