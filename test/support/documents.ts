import { translateDocument } from '../../src/batch/translate-document.ts';
import { extractDocument } from '../../src/documents/index.ts';
import { fakeTranslator } from './fake-translator.ts';

export const OPTIONS = { name: 'f', from: 'en', to: 'it' };

export const extract = (format, input, options = {}) =>
  extractDocument(Buffer.from(input), format, { ...OPTIONS, ...options });

/** By default with the stand-in, which writes the words in capitals and in reverse. */
export async function translated(
  format,
  input,
  { fake, translator = fakeTranslator(fake), ...options } = {},
) {
  const bytes = await translateDocument(Buffer.from(input), format, translator, { ...OPTIONS, ...options });
  return Buffer.from(bytes).toString();
}

/** Each segment's text is replaced by what `say` gives, and its codes stay where they are. */
export function mergedWith(document, say) {
  const translations = document.segments.map(({ source }) => ({
    inlines: source.map((inline) => (typeof inline === 'string' ? inline.replace(/\p{L}+/gu, say) : inline)),
  }));
  return Buffer.from(document.merge(translations)).toString();
}
