import { statSync } from 'node:fs';
import { confirmedFormatOf, type DocumentFormat, documentFormatOf } from '../documents/index.ts';
import { fileError } from '../io/file-errors.ts';
import { readBytes } from '../io/text-file.ts';

export const TO_INSIST = 'To translate its lines all the same, give --input-format text';

function canBeReadTwice(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}

/** The format that a file's extension names, unless its first bytes show that the extension is a language's code. */
export async function formatOfFile(path: string): Promise<DocumentFormat | undefined> {
  const format = documentFormatOf(path);
  if (format && canBeReadTwice(path)) {
    for await (const head of readBytes(path)) return confirmedFormatOf(path, head);
  }
  return format;
}
