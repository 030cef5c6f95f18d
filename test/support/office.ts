/** Small zipped documents, each with just the members that a reader needs. */
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { extractDocument } from '../../src/documents/index.ts';
import { mapText, writeInlines } from '../../src/text/frame/inline.ts';

const OOXML = 'http://schemas.openxmlformats.org';
const RELATIONS = `${OOXML}/officeDocument/2006/relationships`;
const NAMESPACES = Object.entries({
  w: `${OOXML}/wordprocessingml/2006/main`,
  a: `${OOXML}/drawingml/2006/main`,
  p: `${OOXML}/presentationml/2006/main`,
  mc: `${OOXML}/markup-compatibility/2006`,
  r: RELATIONS,
})
  .map(([prefix, name]) => `xmlns:${prefix}="${name}"`)
  .join(' ');
const ODF = 'urn:oasis:names:tc:opendocument:xmlns';

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

export const membersOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, member]) => [name, strFromU8(member)]));

const relations = (targets) =>
  `<Relationships xmlns="${OOXML}/package/2006/relationships">${targets
    .map(([type, target]) => `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="/${target}"/>`)
    .join('')}</Relationships>`;

/** Each part is its type, its root element and the content of that. The first is the main one. */
function ooxml(folder, family, parts) {
  const named = parts.map(([type, root, content]) => ({
    type,
    name: `${folder}/${type.replace('.main', '')}.xml`,
    xml: `<${root} xmlns="${OOXML}/${family}/2006/main" ${NAMESPACES}>${content}</${root}>`,
  }));
  const [main, ...others] = named;
  const types = named.map(
    ({ name, type }) =>
      `<Override PartName="/${name}" ContentType="application/vnd.openxmlformats-officedocument.${family}.${type}+xml"/>`,
  );
  return zip({
    '[Content_Types].xml': `<Types xmlns="${OOXML}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relations([['officeDocument', main.name]]),
    [`${main.name.replace('/', '/_rels/')}.rels`]: relations(others.map(({ type, name }) => [type, name])),
    ...Object.fromEntries(named.map(({ name, xml }) => [name, xml])),
  });
}

export const run = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (...content) => `<w:p>${content.join('')}</w:p>`;

export const docx = (body, ...parts) =>
  ooxml('word', 'wordprocessingml', [['document.main', 'w:document', `<w:body>${body}</w:body>`], ...parts]);

export const shape = (content, placeholder = '') =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody><a:p>${content}</a:p></p:txBody></p:sp>`;

export const pptx = (shapes, ...parts) =>
  ooxml('ppt', 'presentationml', [
    ['presentation.main', 'p:presentation', ''],
    ['slide', 'p:sld', shapes],
    ...parts,
  ]);

/** Column A shows the shared strings, and `rows` follow. */
export function workbook(strings, rows = '', ...parts) {
  const cells = strings.map((_, at) => `<row r="${at + 1}"><c r="A${at + 1}" t="s"><v>${at}</v></c></row>`);
  return ooxml('xl', 'spreadsheetml', [
    [
      'sheet.main',
      'workbook',
      '<sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets><calcPr/>',
    ],
    ['worksheet', 'worksheet', `<sheetData>${cells.join('')}${rows}</sheetData>`],
    ['sharedStrings', 'sst', strings.map((string) => `<si>${string}</si>`).join('')],
    ...parts,
  ]);
}

/** `kind` is `text`, `presentation` or `spreadsheet`. */
export function openDocument(kind, body, { styles = '', manifest = '' } = {}) {
  const type = `application/vnd.oasis.opendocument.${kind}`;
  const namespaces = ['office', 'text', 'table', 'style'].map((name) => `xmlns:${name}="${ODF}:${name}:1.0"`);
  return zip({
    'content.xml': `<office:document-content ${namespaces.join(' ')} xmlns:fo="${ODF}:xsl-fo-compatible:1.0" xmlns:of="${ODF}:of:1.2"><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    'META-INF/manifest.xml': `<m:manifest xmlns:m="${ODF}:manifest:1.0"><m:file-entry m:full-path="/" m:media-type="${type}"/><m:file-entry m:full-path="content.xml" m:media-type="text/xml">${manifest}</m:file-entry></m:manifest>`,
    mimetype: type,
  });
}

/** The chapters are in the spine in this order, and in the zip in the other. */
export function epub(chapters, files = {}) {
  const each = (write) => chapters.map((_, at) => write(chapters.length - at)).join('');
  const items = each(
    (id) => `<item id="c${id}" href="part%20${id}.xhtml" media-type="application/xhtml+xml"/>`,
  );
  return zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml':
      '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>',
    'book/a.opf': `<package version="3.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>The title</dc:title><dc:creator>An author</dc:creator><dc:language>en</dc:language></metadata><manifest>${items}</manifest><spine>${each((id) => `<itemref idref="c${id}"/>`)}</spine></package>`,
    ...Object.fromEntries(
      chapters.map((body, at) => [
        `book/part ${chapters.length - at}.xhtml`,
        `<html lang="en"><body>${body}</body></html>`,
      ]),
    ),
    ...files,
  });
}

/** The document, with its sources as text, its notes, and ways to get its members once it is translated. */
export async function open(bytes, format, options = {}) {
  const notes = [];
  const note = (message) => notes.push(message);
  const document = await extractDocument(bytes, format, {
    name: 'a',
    from: 'en',
    to: 'de',
    note,
    ...options,
  });
  const merged = (translate) =>
    document.merge(document.segments.map(({ source }, at) => ({ inlines: translate(source, at) })));
  return {
    ...document,
    notes,
    sources: document.segments.map(({ source }) => writeInlines(source)),
    merged,
    saying: (say = (text) => text.toUpperCase()) => membersOf(merged((source) => mapText(source, say))),
  };
}
