import { errorAt, UserError } from '../base/errors.ts';
import { writeInlines } from '../text/frame/inline.ts';
import type { Document, DocumentOptions, Format } from './document.ts';
import { extensionOf, isNamedForLanguage } from './unknown-files.ts';

export const XLIFF_EXTENSIONS: string[] = ['xlf', 'xliff', 'sdlxliff', 'mqxliff', 'mxliff', 'txlf'];

const FORMATS = {
  // Plain text is translated line by line unless this is asked for.
  paragraphs: { extensions: [], load: () => import('./prose/paragraphs.ts') },
  docx: { extensions: ['docx', 'docm', 'dotx', 'dotm'], load: () => import('./zipped/ooxml/index.ts') },
  pptx: { extensions: ['pptx', 'pptm', 'ppsx', 'potx'], load: () => import('./zipped/ooxml/index.ts') },
  xlsx: { extensions: ['xlsx', 'xlsm', 'xltx'], load: () => import('./zipped/ooxml/index.ts') },
  odt: { extensions: ['odt', 'ott'], load: () => import('./zipped/opendocument/index.ts') },
  odp: { extensions: ['odp', 'otp', 'odg'], load: () => import('./zipped/opendocument/index.ts') },
  ods: { extensions: ['ods', 'ots'], load: () => import('./zipped/opendocument/index.ts') },
  epub: { extensions: ['epub'], load: () => import('./zipped/epub.ts') },
  html: { extensions: ['html', 'htm', 'xhtml'], load: () => import('./xml/html.ts') },
  xliff: { extensions: XLIFF_EXTENSIONS, load: () => import('./xliff/index.ts') },
  tmx: { extensions: ['tmx'], load: () => import('./xml/tmx.ts') },
  po: { extensions: ['po', 'pot'], load: () => import('./keyed/po.ts') },
  json: { extensions: ['json', 'arb'], load: () => import('./keyed/nested/json.ts') },
  yaml: { extensions: ['yml', 'yaml'], load: () => import('./keyed/nested/yaml.ts') },
  android: { extensions: ['xml'], load: () => import('./keyed/xml/android.ts') },
  properties: { extensions: ['properties'], load: () => import('./keyed/properties.ts') },
  strings: { extensions: ['strings'], load: () => import('./keyed/apple-strings.ts') },
  xcstrings: { extensions: ['xcstrings'], load: () => import('./keyed/nested/xcstrings.ts') },
  resx: { extensions: ['resx', 'resw'], load: () => import('./keyed/xml/resx.ts') },
  qt: { extensions: ['ts'], load: () => import('./keyed/xml/qt.ts') },
  csv: { extensions: ['csv'], load: () => import('./keyed/tables/csv.ts') },
  markdown: { extensions: ['md', 'markdown'], load: () => import('./prose/markdown.ts') },
  usfm: { extensions: ['usfm', 'sfm'], load: () => import('./prose/usfm.ts') },
  srt: { extensions: ['srt'], load: () => import('./subtitles/srt.ts') },
  vtt: { extensions: ['vtt'], load: () => import('./subtitles/vtt.ts') },
} satisfies Record<string, { extensions: string[]; load: () => Promise<Format> }>;

export type DocumentFormat = keyof typeof FORMATS;
export const DOCUMENT_FORMATS = Object.keys(FORMATS) as DocumentFormat[];
export const DOCUMENT_EXTENSIONS: string[] = Object.values(FORMATS).flatMap(({ extensions }) => extensions);
const MAX_DOCUMENT_BYTES = 200_000_000;
const MAX_SEGMENT_LENGTH = 5_000_000;

export function documentFormatOf(path: string): DocumentFormat | undefined {
  const extension = extensionOf(path);
  return DOCUMENT_FORMATS.find((format) => (FORMATS[format].extensions as string[]).includes(extension));
}

/** The same, but by its first bytes a corpus such as `dev.ts` is told from a document. */
export function confirmedFormatOf(path: string, head: Uint8Array): DocumentFormat | undefined {
  return isNamedForLanguage(path, head) ? undefined : documentFormatOf(path);
}

/** Whether a file of the format holds translations beside their sources. */
export const isBilingual = (format: DocumentFormat | undefined): boolean =>
  format !== undefined && ['po', 'xliff', 'tmx', 'qt', 'xcstrings', 'csv'].includes(format);

/** Whether a translation of the file has the same keys, though perhaps not all, nor in their order. */
export const isKeyed = (format: DocumentFormat): boolean =>
  ['json', 'yaml', 'android', 'properties', 'strings', 'resx'].includes(format);

/** Whether one file holds the translations into any number of languages. */
export const isMultilingual = (format: DocumentFormat): boolean => ['xcstrings', 'csv'].includes(format);

export const loadFormat = (format: DocumentFormat): Promise<Format> => FORMATS[format].load();

export function checkDocumentSize(name: string, byteCount: number): void {
  if (byteCount > MAX_DOCUMENT_BYTES)
    throw new UserError(`${name} is larger than ${MAX_DOCUMENT_BYTES / 1e6} MB. Split it`);
}

export async function extractDocument(
  bytes: Uint8Array,
  format: DocumentFormat,
  options: DocumentOptions,
): Promise<Document> {
  if (!DOCUMENT_FORMATS.includes(format)) {
    throw new UserError(`unknown document format "${format}". Choose from ${DOCUMENT_FORMATS.join(', ')}`);
  }
  checkDocumentSize(options.name, bytes.length);
  const document = (await loadFormat(format)).extract(bytes, options);
  const long = document.segments.find(({ source }) => writeInlines(source).length > MAX_SEGMENT_LENGTH);
  if (!long) return document;
  throw errorAt(
    options.name,
    long.line,
    `this paragraph has over ${MAX_SEGMENT_LENGTH / 1e6} million characters. Split it`,
  );
}
