/** A model's own glossary: a JSON list in its folder, which people may edit too. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../base/json.ts';
import { writeAtomically } from '../io/atomic-file.ts';
import { readText } from '../io/text-file.ts';
import type { Pair } from '../memory/memory.ts';
import { validate } from '../model/recipe-plan.ts';

const term = z.string().trim().min(1, 'an entry needs both a source and a target');
const glossarySchema = z.array(z.object({ source: term, target: term }));

export const glossaryIn = (folder: string): string => join(folder, 'glossary.json');

/** The entries, trimmed. `name` is what messages call them. */
export function checkGlossary(entries: unknown, name: string): Pair[] {
  return validate(glossarySchema, entries, name);
}

export function loadGlossary(folder: string): Pair[] {
  const path = glossaryIn(folder);
  return existsSync(path) ? checkGlossary(parseJson(readText(path), path), path) : [];
}

export async function saveGlossary(folder: string, entries: Pair[]): Promise<void> {
  const lines = entries.map((entry) => JSON.stringify(entry));
  await writeAtomically(glossaryIn(folder), `[\n${lines.join(',\n')}\n]\n`);
}
