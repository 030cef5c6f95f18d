/** A model's own glossary, on the disk. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../io/atomic-file.ts';
import { readText } from '../io/text-file.ts';
import type { Term } from '../check/terms/term.ts';
import { GLOSSARY_FILE, parseGlossary } from '../model/model-glossary.ts';
import { modelPermissions } from './model-files.ts';

export const glossaryIn = (folder: string): string => join(folder, GLOSSARY_FILE);

export function loadGlossary(folder: string): Term[] {
  const path = glossaryIn(folder);
  // A link to a file that has gone is an error, not an empty glossary.
  return lstatSync(path, { throwIfNoEntry: false }) ? parseGlossary(readText(path), path) : [];
}

export async function saveGlossary(folder: string, entries: Term[]): Promise<void> {
  const lines = entries.map((entry) => JSON.stringify(entry));
  await writeAtomically(glossaryIn(folder), `[\n${lines.join(',\n')}\n]\n`, modelPermissions(folder));
}
