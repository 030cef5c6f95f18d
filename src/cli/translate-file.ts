import { UserError } from '../base/errors.ts';
import type { OutputOptions } from '../batch/render.ts';
import type { ThreadOptions } from '../batch/threads.ts';
import { translateOnThreads } from '../batch/translate-document.ts';
import { checkDocumentSize, type DocumentFormat, extractDocument } from '../documents/index.ts';
import { inputName, readBytes, type ReadOptions } from '../io/text-file.ts';
import type { Manifest } from '../model/manifest.ts';
import { showProgress } from './progress.ts';

/** The bytes of a translated document. */
export async function translateFile(
  folder: string,
  manifest: Manifest,
  path: string,
  format: DocumentFormat,
  options: OutputOptions & ReadOptions & ThreadOptions,
): Promise<ArrayBuffer> {
  const name = inputName(path);
  const listing = (['nbest', 'explain', 'json'] as const).find((option) => options[option]);
  if (listing) {
    throw new UserError(
      `--${listing} is for lines of text, but ${name} is read as ${format}. Leave it out, or give --input-format text`,
    );
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readBytes(path)) {
    checkDocumentSize(name, (size += chunk.length));
    chunks.push(chunk);
  }
  const { from, to } = manifest;
  const onProgress = showProgress();
  const note = (message: string): void => onProgress({ type: 'note', message });
  const { encoding } = options;
  const document = await extractDocument(Buffer.concat(chunks), format, { name, from, to, encoding, note });
  const bytes = await translateOnThreads(folder, manifest, document, { ...options, name, note, onProgress });
  return new Uint8Array(bytes).buffer;
}
