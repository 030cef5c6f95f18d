/** How a model did on text that it was neither trained nor tuned on. The manifest keeps one, and `evaluate` gives more. */
import { z } from 'zod';

const scoresSchema = z.object({
  bleu: z.number(),
  chrf: z.number(),
  /** Edits for each 100 words of the reference. */
  ter: z.number(),
  /** Segments that are the reference, letter for letter. */
  unedited: z.int(),
});

const groupSchema = z.object({
  segments: z.int(),
  model: scoresSchema,
  /** The translation of the nearest stored pair, untouched. */
  match: scoresSchema,
});

export const trialSchema = groupSchema.extend({
  /** By similarity to the nearest stored pair, in percent. Empty bands are left out. */
  bands: z.array(groupSchema.extend({ from: z.int(), to: z.int() })),
  /** Segments with a flag, and with an unknown word. */
  flagged: z.int(),
  withUnknown: z.int(),
});

export type Scores = z.infer<typeof scoresSchema>;
export type ScoredGroup = z.infer<typeof groupSchema>;
export type Trial = z.infer<typeof trialSchema>;
