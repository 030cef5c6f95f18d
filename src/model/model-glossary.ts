/** A model's own glossary: a JSON list in its folder, which people may edit too. */
import { z } from 'zod';
import { parseJson } from '../base/json.ts';
import type { Pair } from '../memory/memory.ts';
import { validate } from './recipe-plan.ts';

export const GLOSSARY_FILE = 'glossary.json';

const term = z.string().trim().min(1, 'an entry needs both a source and a target');
const glossarySchema = z.array(z.object({ source: term, target: term }));

/** The entries, trimmed. `name` is what messages call them. */
export function checkGlossary(entries: unknown, name: string): Pair[] {
  return validate(glossarySchema, entries, name);
}

/** A file that has been emptied has no terms. */
export function parseGlossary(text: string, name: string): Pair[] {
  return text.trim() === '' ? [] : checkGlossary(parseJson(text, name), name);
}
