/** The same sentences as a file of each format. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { DocumentFormat } from 'tsuji';
import { escapeXml } from '#internal/documents/xml/tree';

/** `data` is the folder that holds `formats/`, and `language` is that of the sentences. */
type Sample = (sentences: string[], data: string, language: string) => Uint8Array;

const quote = (text: string): string => JSON.stringify(text);

/** `…` stands for each half of the sentence. */
function marked(sentence: string, markup: string, escape = escapeXml): string {
  const cut = sentence.indexOf(' ', sentence.length / 2) + 1;
  const halves = [sentence.slice(0, cut), sentence.slice(cut)];
  return markup.replaceAll('…', () => escape(halves.shift() ?? ''));
}

/** `…` in the frame stands for the entries, and `¤` anywhere for their language. */
const text =
  (frame: string, entry: (sentence: string, at: number) => string, between = '\n'): Sample =>
  (sentences, _, language) =>
    strToU8(frame.replace('…', () => sentences.map(entry).join(between)).replaceAll('¤', language));

/** A real file without its own words, with a paragraph for each sentence before a tag in one of its members. */
const zipped =
  (file: string, member: string, before: string, paragraph: string): Sample =>
  (sentences, data) => {
    const members = unzipSync(readFileSync(join(data, 'formats', file)));
    for (const name of Object.keys(members).filter((one) => /\.(?:xml|xhtml|ncx)$/.test(one)))
      members[name] = strToU8(strFromU8(members[name]).replace(/>[^<>]*\p{L}[^<>]*</gu, '><'));
    const added = sentences.map((sentence) => marked(sentence, paragraph)).join('');
    return zipSync({
      ...members,
      [member]: strToU8(strFromU8(members[member]).replace(before, () => added + before)),
    });
  };

const time = (seconds: number, point: string): string =>
  `${new Date(1000 * seconds).toISOString().slice(11, 19)}${point}000`;
const cue =
  (point: string) =>
  (sentence: string, at: number): string =>
    `${at + 1}\n${time(4 * at, point)} --> ${time(4 * at + 3, point)}\n${escapeXml(sentence)}\n`;
const OPEN_PARAGRAPH = '<text:p>…<text:span text:style-name="Strong">…</text:span></text:p>';

export const SAMPLES: Record<DocumentFormat, Sample> = {
  paragraphs: text('…', (sentence) => sentence, '\n\n'),
  docx: zipped(
    'okapi/docxsegtest.docx',
    'word/document.xml',
    '<w:sectPr',
    '<w:p><w:r><w:t xml:space="preserve">…</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>…</w:t></w:r></w:p>',
  ),
  pptx: zipped(
    'okapi/999.pptx',
    'ppt/slides/slide1.xml',
    '</p:txBody>',
    '<a:p><a:r><a:t>…</a:t></a:r><a:r><a:rPr b="1"/><a:t>…</a:t></a:r></a:p>',
  ),
  xlsx: zipped(
    'okapi/Formattings.xlsx',
    'xl/sharedStrings.xml',
    '</sst>',
    '<si><r><t xml:space="preserve">…</t></r><r><rPr><b/></rPr><t>…</t></r></si>',
  ),
  odt: zipped('okapi/TestDocument01.odt', 'content.xml', '</office:text>', OPEN_PARAGRAPH),
  odp: zipped('okapi/TestPresentation01.odp', 'content.xml', '</draw:text-box>', OPEN_PARAGRAPH),
  ods: zipped(
    'okapi/TestSpreadsheet01.ods',
    'content.xml',
    '</table:table>',
    '<table:table-row><table:table-cell><text:p>……</text:p></table:table-cell></table:table-row>',
  ),
  epub: zipped('pandoc/wasteland.epub', 'EPUB/wasteland-content.xhtml', '</body>', '<p>…<b>…</b></p>'),
  html: text('<!doctype html>\n…', (sentence) => marked(sentence, '<p>…<b>…</b></p>')),
  xliff: text(
    '<xliff version="1.2"><file source-language="¤"><body>…</body></file></xliff>',
    (sentence, at) =>
      `<trans-unit id="${at}"><source>${marked(sentence, '…<g id="1">…</g>')}</source></trans-unit>`,
  ),
  tmx: text('<tmx version="1.4"><header srclang="¤"/><body>…</body></tmx>', (sentence) =>
    marked(sentence, '<tu><tuv xml:lang="¤"><seg>……</seg></tuv></tu>'),
  ),
  po: text('…', (sentence, at) => `#: a.c:${at}\nmsgctxt "${at}"\nmsgid ${quote(sentence)}\nmsgstr ""\n`),
  json: text('{\n…\n}', (sentence, at) => `  "k${at}": ${quote(sentence)}`, ',\n'),
  yaml: text('¤:\n…', (sentence, at) => `  k${at}: ${quote(sentence)}`),
  android: text(
    '<resources>\n…</resources>',
    (sentence, at) => `  <string name="k${at}">${escapeXml(quote(sentence))}</string>`,
  ),
  properties: text('…', (sentence, at) => `k${at}=${sentence.replaceAll('\\', '\\\\')}`),
  strings: text('…', (sentence, at) => `/* A note */\n"k${at}" = ${quote(sentence)};\n`),
  xcstrings: text(
    '{"sourceLanguage" : "¤", "strings" : {\n…}}',
    (sentence, at) =>
      `  "k${at}" : {"localizations" : {"¤" : {"stringUnit" : {"value" : ${quote(sentence)}}}}}`,
    ',\n',
  ),
  resx: text('<root>\n…</root>', (sentence, at) =>
    marked(sentence, `  <data name="k${at}"><value>……</value></data>`),
  ),
  qt: text('<TS version="2.1"><context><name>Main</name>\n…</context></TS>', (sentence, at) =>
    marked(sentence, `<message id="k${at}"><source>……</source><translation type="unfinished"/></message>`),
  ),
  csv: text('key,¤\n…', (sentence, at) => `k${at},"${sentence.replaceAll('"', '""')}"`),
  markdown: text(
    '…',
    (sentence) => marked(sentence, '…**…**', (half) => half.replace(/[^\p{L}\p{N}\s.,]/gu, '\\$&')),
    '\n\n',
  ),
  usfm: text(
    '\\id GEN\n…',
    (sentence, at) =>
      `${at % 30 ? '' : `\\c ${at / 30 + 1}\n\\p\n`}\\v ${(at % 30) + 1} ${sentence.replaceAll('\\', '')}`,
  ),
  srt: text('…', cue(',')),
  vtt: text('WEBVTT\n\n…', cue('.')),
};
