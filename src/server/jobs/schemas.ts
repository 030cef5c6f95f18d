/** The things that the routes of jobs take and give, and that a saved job holds. */
import { z } from 'zod';
import * as s from '../api-schemas.ts';
import type { Edit } from './shared/edits.ts';
import type { Row } from './shared/pieces.ts';

const place = z.int().min(0);
const writer = z.string().regex(/^[0-9a-f]{1,32}$/);

export const rowNumber = place.describe('From 0');
export const pieces = z
  .array(z.union([z.string().min(1), place]))
  .describe("Text, and the places of tags in the row's `tags`");

export const row = z.custom<Row>().meta({ type: 'object', description: 'A segment, with its tags' });

export const edit: z.ZodType<Edit, Edit> = z
  .object({
    row: rowNumber,
    target: pieces.optional().describe('Left out, the row goes back to the model'),
    confirmed: z.boolean(),
    writer: writer.describe('Names the client'),
    time: z.int().min(1).describe('Greater than that of any edit which the client knows in this row'),
    seen: z.record(writer, place).describe('By writer, the time of the last edit that this one replaces'),
  })
  .meta({ id: 'Edit' });

export const proposal = z
  .object({
    row: rowNumber,
    target: pieces,
    confidence: z.number().optional().describe('Missing if there was nothing to translate'),
    stored: z.boolean().optional().describe('The memory holds it'),
    flags: z.array(s.flag),
  })
  .meta({ id: 'Proposal' });

export const header = z.object({
  name: z.string(),
  from: z.string(),
  to: z.string(),
  created: z.string(),
  files: z.array(z.object({ name: z.string(), format: z.string(), encoding: z.string().optional() })),
  notes: z.array(z.string()).describe('What was kept or left out'),
});

export const summary = z.object({
  id: z.string(),
  name: z.string(),
  changed: z.string(),
  words: z.int(),
  confirmedWords: z.int(),
  error: z.string().optional().describe('Why it cannot be opened'),
});

export const changes = z.object({
  edits: z.array(edit).describe('All that stand in the rows that have changed'),
  revision: z.string().describe('The `since` of the next request'),
  edition: z.string().describe('Changes whenever the model, its corrections or its terms do'),
  warning: z.string().optional().describe('The edits are saved, but the model could not be taught'),
});

export type Proposal = z.output<typeof proposal>;
export type JobHeader = z.output<typeof header>;
export type JobSummary = z.output<typeof summary>;
export type Changes = z.output<typeof changes>;
