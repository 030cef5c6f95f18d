/** The things that our own routes take and give. Ranges count UTF-16 code units, as strings do. */
import { z } from 'zod';
import { FLAG_KINDS } from '../check/index.ts';
import type { Match } from '../memory/near/matches.ts';
import type { ModelSummary } from '../model/summary.ts';
import { ORIGIN_NAMES } from '../text/origins.ts';
import type { Phrase, Translation } from '../translate/output/translation.ts';
import { LIMITS } from './limits.ts';

export const text = z.string().max(LIMITS.characters);
export const range = z.tuple([z.int().min(0), z.int().min(0)]);
export const byFeature = z.record(z.string(), z.number());
export const pair = z.object({ source: text, target: text });
export const pairs = z.array(pair).max(LIMITS.pairs);
const term = pair.extend({
  source: text.default('').describe('Empty for a target that is forbidden everywhere'),
  forms: z.array(text).optional().describe('Further forms of the target'),
  forbidden: z.boolean().optional().describe('The target must not be used'),
});
export const terms = z.array(term).max(LIMITS.pairs);

export const encoding = z.string().optional().describe('Of a file that declares none. The default is UTF-8');

const origin = z.enum(ORIGIN_NAMES);

export const flag = z
  .object({
    kind: z.enum(FLAG_KINDS),
    message: z.string().describe('In plain words, for a translator'),
    sourceRange: range.optional(),
    targetRange: range.optional(),
  })
  .meta({ id: 'Flag' });

const phrase: z.ZodType<Phrase> = z
  .object({
    source: z.string(),
    sourceRange: range,
    target: z.string(),
    targetRange: range,
    score: z.number(),
    features: byFeature,
    occurrences: z.number(),
    origin,
    children: z.array(z.lazy(() => phrase)).describe('What fills the gaps of a hierarchical rule'),
  })
  .meta({ id: 'Phrase' });

export const match: z.ZodType<Match> = pair
  .extend({
    similarity: z.int().describe('In percent. Only the very same text has 100'),
    origin: z.enum(['memory', 'correction', 'attached']),
    file: z.string().optional().describe('The name of the file that the pair came from'),
    differences: z.object({ asked: z.array(range), stored: z.array(range) }),
  })
  .meta({ id: 'Match' });

export const translation: z.ZodType<Translation> = z
  .object({
    source: z.string().describe('The line, or the path chosen through a lattice'),
    text: z.string(),
    confidence: z.number(),
    words: z.array(z.object({ range, sourceRanges: z.array(range), confidence: z.number() })),
    score: z.number(),
    features: byFeature,
    phrases: z.array(phrase),
    unknown: z.array(z.string()),
    flags: z.array(flag),
    matches: z.array(match).optional().describe('Only on the best translation'),
    reranking: z.object({ instead: z.string(), rank: z.int(), gains: byFeature }).optional(),
  })
  .meta({ id: 'Translation' });

export const choice = z.object({ text: z.string(), origin, probability: z.number() });

export const arc = z.object({
  from: z.int().describe('Nodes count from 0, and every arc leads to a higher one'),
  to: z.int(),
  word: z.string().describe('Empty for an epsilon arc'),
  score: z.number().describe('A natural logarithm'),
  chosen: z.boolean().describe('On the path that was translated'),
  likeliest: z.boolean().describe("On the recogniser's own best path"),
});

export const correction = pair.extend({ number: z.int(), batch: z.int(), time: z.string() });

export const modelName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u, 'use up to 64 letters, digits, dots and dashes');

export const model = z.object({
  name: z.string(),
  summary: z.custom<ModelSummary>().meta({ type: 'object', description: 'What `tsuji info --json` prints' }),
  corrections: z.int(),
  terms: z.int(),
});

export const training = z.object({
  name: z.string().describe('Of the model, which is served from the moment that the state is "done"'),
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  stages: z
    .array(
      z.object({
        stage: z.string(),
        done: z.int(),
        total: z.int(),
        seconds: z.number(),
        secondsLeft: z.number().optional(),
        finished: z.boolean(),
      }),
    )
    .describe('In the order that they began'),
  notes: z.array(z.string()).describe('What was skipped or assumed'),
  error: z.string().optional(),
});
