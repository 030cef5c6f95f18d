import { strToU8, zipSync } from 'fflate';
import { readCorpora } from '../../src/formats/corpora/index.ts';
import { escapeXml } from '../../src/documents/xml/tree.ts';
import { scratch } from './files.ts';

/** The pairs of the corpus `name` among `files`, and the notes without the temporary folder. */
export async function readPairs(files, options = {}, name = Object.keys(files)[0]) {
  const path = scratch(files);
  const notes = [];
  const note = (message) => notes.push(message.replaceAll(`${path()}/`, ''));
  const [{ source, targets }] = await readCorpora([path(name)], { from: 'en', to: 'it', note, ...options });
  return { pairs: source.map((text, index) => [text, targets[0][index]]), notes };
}

/** Each unit maps language codes to the markup of their segments. */
export function tmx(units, source = 'en') {
  const variant = ([code, text]) => `<tuv xml:lang="${code}"><seg>${text}</seg></tuv>`;
  const body = units.map((unit) => `<tu>${Object.entries(unit).map(variant).join('')}</tu>\n`).join('');
  return `<tmx version="1.4"><header srclang="${source}"/><body>\n${body}</body></tmx>`;
}

export const po = (header, entries = 'msgid "cat"\nmsgstr "gatto"\n') =>
  `msgid ""\nmsgstr "${header}\\n"\n\n${entries}`;

/** A workbook from the rows of each named sheet. */
export function xlsx(sheets) {
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (write) => Object.keys(sheets).map(write).join('');
  const cell = (value, at) =>
    typeof value === 'number'
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${escapeXml(value)}</t></is></c>`;
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, 'ABCDEF'[column] + (index + 1))).join('')}</row>`;
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${relations}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
  };
  for (const [id, rows] of Object.values(sheets).entries()) {
    files[`xl/worksheets/sheet${id}.xml`] =
      `<worksheet><sheetData>${rows.map(row).join('')}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}
