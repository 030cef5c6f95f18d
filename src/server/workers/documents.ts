import { extname } from 'node:path';
import { UserError } from '../../base/errors.ts';
import { translateDocument } from '../../batch/translate-document.ts';
import { FlagSummary, type PlacedFlag } from '../../check/summary.ts';
import { decode, encode } from '../../documents/encoding.ts';
import { confirmedFormatOf, DOCUMENT_EXTENSIONS } from '../../documents/index.ts';
import { refuseStructured } from '../../documents/unknown-files.ts';
import type { Translator } from '../../translate/translator.ts';

export const FILE_EXTENSIONS = ['txt', ...DOCUMENT_EXTENSIONS];
const TO_INSIST = 'To translate its lines all the same, send them as text, not as a file';

export async function translateHtml(translator: Translator, texts: string[]): Promise<string[]> {
  const { from, to } = translator.manifest;
  const translated: string[] = [];
  for (const text of texts) {
    // The mark overrules whatever encoding the page declares.
    const bytes = await translateDocument(Buffer.from(`\ufeff${text}`), 'html', translator, {
      name: 'q',
      from,
      to,
    });
    translated.push(new TextDecoder().decode(bytes));
  }
  return translated;
}

export function translatedName(name: string, to: string): string {
  const extension = extname(name);
  return `${name.slice(0, name.length - extension.length)}.${to}${extension.replace(/^\.pot$/i, '.po')}`;
}

export async function translateFile(
  translator: Translator,
  { name, buffer, encoding }: { name: string; buffer: ArrayBuffer; encoding?: string },
): Promise<{ name: string; bytes: Uint8Array; notes: string[]; flags: PlacedFlag[] }> {
  const { from, to } = translator.manifest;
  const extension = extname(name);
  const notes: string[] = [];
  const options = { name, from, to, encoding, note: (note: string) => notes.push(note) };
  let flags: PlacedFlag[] = [];
  let bytes: Uint8Array = new Uint8Array(buffer);
  const format = confirmedFormatOf(name, bytes);
  if (!format) refuseStructured(name, bytes, { from, toInsist: TO_INSIST });
  if (format) {
    bytes = await translateDocument(bytes, format, translator, {
      ...options,
      onFlags: (all) => (flags = all),
    });
  } else if (extension.toLowerCase() === '.txt') {
    const decoded = decode(bytes, undefined, options);
    const text = translator.translate(decoded.text);
    const [sources, targets] = [decoded.text, text].map((lines) => lines.split(/\r\n?|\n/));
    flags = sources.flatMap((source, at) =>
      translator
        .check(source, targets.at(at) ?? '', { byModel: true })
        .map((flag) => ({ ...flag, line: at + 1 })),
    );
    notes.push(...new FlagSummary(flags).lines(name));
    const warning = translator.languageWarning(decoded.text);
    if (warning) notes.push(warning);
    bytes = encode({ ...decoded, text }, undefined, options.note);
  } else {
    throw new UserError(
      `${name}: this kind of file is not supported. Send one of .${FILE_EXTENSIONS.join(', .')}`,
    );
  }
  return {
    name: translatedName(name, to),
    bytes,
    notes,
    flags,
  };
}
