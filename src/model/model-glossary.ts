/** A model's own glossary: a JSON list in its folder, which people may edit too. */
import { z } from 'zod';
import { parseJson } from '../base/json.ts';
import type { Term } from '../check/terms/term.ts';
import { validate } from './recipe-plan.ts';

export const GLOSSARY_FILE = 'glossary.json';

const NEEDS = 'an entry needs both a source and a target';
const term = z.string().trim().min(1, NEEDS);
const glossarySchema = z.array(
  z
    .object({
      source: z.string().trim().default(''),
      target: term,
      forms: z.array(term).optional(),
      forbidden: z.boolean().optional(),
    })
    .refine(({ source, forbidden }) => source !== '' || forbidden, { error: NEEDS, path: ['source'] }),
);

/** The entries, trimmed. `name` is what messages call them. */
export function checkGlossary(entries: unknown, name: string): Term[] {
  return validate(glossarySchema, entries, name);
}

/** A file that has been emptied has no terms. */
export function parseGlossary(text: string, name: string): Term[] {
  return text.trim() === '' ? [] : checkGlossary(parseJson(text, name), name);
}
