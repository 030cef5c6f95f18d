import { checkDocumentSize } from '../documents/index.ts';
import { inputName, readBytes } from './text-file.ts';

/** Stops as soon as the file is too large for a document. */
export async function readDocumentBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readBytes(path)) {
    checkDocumentSize(inputName(path), (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
