import { UserError } from '../base/errors.ts';
import type { OutputOptions } from '../batch/render.ts';
import { checkDocumentSize, type DocumentFormat, translateDocument } from '../documents/index.ts';
import { inputName, readBytes, type ReadOptions } from '../io/lines.ts';
import type { Model } from '../model/model.ts';
import { Translator, type TranslatorOptions } from '../translate/translator.ts';

/** The bytes of a translated document. */
export async function translateFile(
  model: Model,
  path: string,
  format: DocumentFormat,
  options: OutputOptions & ReadOptions & TranslatorOptions,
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
  const { from, to } = model.manifest;
  const translator = await Translator.fromModel(model, options);
  const note = (message: string): void => void process.stderr.write(`${message}\n`);
  const bytes = await translateDocument(Buffer.concat(chunks), format, translator, {
    name,
    from,
    to,
    encoding: options.encoding,
    note,
  });
  return new Uint8Array(bytes).buffer;
}
