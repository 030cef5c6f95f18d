import { extname } from 'node:path';
import { UserError } from '../base/errors.ts';
import { type LineTranslator, writeInlines } from '../text/frame/inline.ts';
import { translateMessage } from '../translate/markup/message.ts';
import type { FormatModule } from './document.ts';
import { decode, encode } from './encoding.ts';

const FORMATS = {
  // Plain text is translated line by line unless this is asked for.
  paragraphs: { extensions: [], load: () => import('./prose/paragraphs.ts') },
  html: { extensions: ['html', 'htm', 'xhtml'], load: () => import('./xml/html.ts') },
  xliff: {
    extensions: ['xlf', 'xliff', 'sdlxliff', 'mqxliff', 'mxliff', 'txlf'],
    load: () => import('./xml/xliff.ts'),
  },
  po: { extensions: ['po', 'pot'], load: () => import('./keyed/po.ts') },
  srt: { extensions: ['srt'], load: () => import('./subtitles/srt.ts') },
  vtt: { extensions: ['vtt'], load: () => import('./subtitles/vtt.ts') },
} satisfies Record<string, { extensions: string[]; load: () => Promise<FormatModule> }>;

export type DocumentFormat = keyof typeof FORMATS;
export const DOCUMENT_FORMATS = Object.keys(FORMATS) as DocumentFormat[];
export const DOCUMENT_EXTENSIONS: string[] = Object.values(FORMATS).flatMap(({ extensions }) => extensions);
export const MAX_DOCUMENT_BYTES = 200_000_000;
const MAX_SEGMENT_LENGTH = 5_000_000;

export interface DocumentOptions {
  /** What messages call the document. */
  name: string;
  /** The translator's languages. */
  from: string;
  to: string;
  /** For a document that has no byte-order mark and declares no encoding. */
  encoding?: string;
  /** Hears what was kept, left out or converted. */
  note?: (message: string) => void;
}

export function documentFormatOf(path: string): DocumentFormat | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return DOCUMENT_FORMATS.find((format) => (FORMATS[format].extensions as string[]).includes(extension));
}

export function checkDocumentSize(name: string, byteCount: number): void {
  if (byteCount > MAX_DOCUMENT_BYTES)
    throw new UserError(`${name} is larger than ${MAX_DOCUMENT_BYTES / 1e6} MB. Split it`);
}

/** The document with its text translated, and all else as it was. */
export async function translateDocument(
  bytes: Uint8Array,
  format: DocumentFormat,
  translator: LineTranslator,
  options: DocumentOptions,
): Promise<Uint8Array> {
  const { name, from, to } = options;
  if (!DOCUMENT_FORMATS.includes(format)) {
    throw new UserError(`unknown document format "${format}". Choose from ${DOCUMENT_FORMATS.join(', ')}`);
  }
  checkDocumentSize(name, bytes.length);
  const { declaration, translate }: FormatModule = await FORMATS[format].load();
  const note = (message: string): void => options.note?.(`${name}: ${message}`);
  const decoded = decode(bytes, declaration, options);
  const text = translate(decoded.text, {
    name,
    from,
    to,
    note,
    translate(segment, how) {
      if (writeInlines(segment).length <= MAX_SEGMENT_LENGTH)
        return translateMessage(segment, translator, how);
      throw new UserError(
        `${name} has a paragraph of over ${MAX_SEGMENT_LENGTH / 1e6} million characters. Split it`,
      );
    },
  });
  return text === decoded.text ? bytes : encode({ ...decoded, text }, declaration, note);
}
