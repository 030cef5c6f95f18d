/** Saves translated lines as they come, with a record, and never over a person's work. */
import { open } from 'node:fs/promises';
import { writeAtomically } from '../../io/atomic-file.ts';
import { readBytes, stampOf } from '../../io/text-file.ts';
import type { Languages } from '../../memory/corrections/history.ts';
import { Digest, readRecords, writeRecords } from '../../store/translation-record.ts';
import { holdsText, isMachines, isStream, limitOf, notOurs, refuseChanged } from './output.ts';
import type { Place } from './places.ts';

async function digestOfFile(path: string): Promise<string> {
  const digest = new Digest();
  for await (const chunk of readBytes(path)) digest.add(chunk);
  return digest.toString();
}

/** The same texts, which must be what `out` holds. The first that is not stops the work. */
async function* repeating(out: string, texts: AsyncIterable<string>): AsyncGenerator<string> {
  const file = await open(out);
  const next = async (length: number): Promise<Buffer> => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length));
    return buffer.subarray(0, bytesRead);
  };
  try {
    for await (const text of texts) {
      const bytes = Buffer.from(text);
      if (!bytes.equals(await next(bytes.length))) throw notOurs(out, []);
      yield text;
    }
    if ((await next(1)).length > 0) throw notOurs(out, []);
  } finally {
    await file.close();
  }
}

export async function writeLines(
  { source, out }: Omit<Place, 'isFound'>,
  texts: AsyncIterable<string>,
  { from, to }: Languages,
): Promise<void> {
  if (isStream(out)) return writeAtomically(out, texts);
  const [stamp, written] = [stampOf(out), new Digest()];
  // A pipe can be read only once.
  const original = isStream(source) ? '' : await digestOfFile(source);
  const old = holdsText(out) ? await digestOfFile(out) : undefined;
  const records = old ? readRecords(out) : [];
  const mayReplace = !old || old === original || isMachines(records, old);
  if (!mayReplace && records.length > 0) throw notOurs(out, records);
  async function* recorded(): AsyncGenerator<string> {
    for await (const text of mayReplace ? texts : repeating(out, texts)) {
      written.add(text);
      yield text;
    }
    refuseChanged(out, stamp);
  }
  await writeAtomically(out, recorded(), limitOf(source, out));
  const file = { by: 'machine', source: original, translation: written.toString() } as const;
  await writeRecords(out, [{ from, to, file, entries: new Map() }]);
}
