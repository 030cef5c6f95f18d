/** Opens a file in any format, for its words alone. */
import type { Segment } from '../document.ts';
import { decode } from '../encoding.ts';
import { checkDocumentSize, confirmedFormatOf, type DocumentFormat, extractDocument } from '../index.ts';
import { refuseBinary, refuseStructured } from '../unknown-files.ts';

export interface NamedBytes {
  /** Its extension gives the format. */
  name: string;
  bytes: Uint8Array;
  /** Of a translation: what a machine wrote and no person has reviewed, which is left out. */
  unreviewed?: 'all' | ((key: string, translation: string) => boolean);
}

/** With `text`, each line is a sentence. */
export type PairFormat = DocumentFormat | 'text';

export interface OpenOptions {
  /** For both files, in place of what their extensions say. */
  inputFormat?: PairFormat;
  /** For a file that has no byte-order mark and declares no encoding. */
  encoding?: string;
}

const TO_INSIST = 'To pair its lines all the same, give --input-format text';

/** Nothing for plain text. */
export function formatOfBytes(
  { name, bytes }: NamedBytes,
  { inputFormat }: OpenOptions,
): DocumentFormat | undefined {
  return inputFormat === 'text'
    ? undefined
    : (inputFormat ?? confirmedFormatOf(name.replace(/\.gz$/i, ''), bytes));
}

export function plainTextOf(
  { name, bytes }: NamedBytes,
  language: string,
  { inputFormat, encoding }: OpenOptions,
): string {
  checkDocumentSize(name, bytes.length);
  if (inputFormat) refuseBinary(name, bytes);
  else refuseStructured(name, bytes, { from: language, toInsist: TO_INSIST });
  return decode(bytes, undefined, { name, encoding }).text;
}

/** Without `to`, no plural form is added for a language that the file is not in. */
export async function segmentsOf(
  { name, bytes }: NamedBytes,
  format: DocumentFormat,
  { from = '', to = '', encoding }: { from?: string; to?: string; encoding?: string },
): Promise<Segment[]> {
  return (await extractDocument(bytes, format, { name, from, to, encoding })).segments;
}
