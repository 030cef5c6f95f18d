/** The routes of jobs, which are among those of ../api.ts. */
import { z } from 'zod';
import type { Analysis } from '../../report/analysis.ts';
import * as s from '../api-schemas.ts';
import { LIMITS } from '../limits.ts';
import * as j from './schemas.ts';

const JOBS = '/api/models/:model/jobs';
const JOB = `${JOBS}/:job`;

export const JOB_ROUTES = {
  jobs: {
    method: 'GET',
    path: JOBS,
    summary: "The model's saved jobs, the last changed first",
    response: z.object({ jobs: z.array(j.summary) }),
  },
  createJob: {
    method: 'POST',
    path: JOBS,
    summary: 'Makes a job of documents. Of several, those that cannot be read are left out and noted',
    multipart: true,
    request: z.object({
      'files[]': z.array(z.file()).min(1).max(LIMITS.jobFiles).describe('A name may have folders in it'),
      name: z.string().max(255).optional(),
      pasted: z.stringbool().default(false).describe('"true" takes the lines of a file, whatever they hold'),
      encoding: s.encoding,
    }),
    response: z.object({ id: z.string() }),
  },
  job: {
    method: 'GET',
    path: JOB,
    summary: 'A job, with all its rows, their edits, and what the model last proposed for them',
    response: j.changes.extend({ header: j.header, rows: z.array(j.row), proposals: z.array(j.proposal) }),
  },
  deleteJob: {
    method: 'DELETE',
    path: JOB,
    summary: 'Deletes a job. What it taught stays among the corrections',
    response: z.object({}),
  },
  saveEdits: {
    method: 'POST',
    path: `${JOB}/edits`,
    summary:
      'Saves edits, teaches the rows that are confirmed and takes back those that no longer are. It may be repeated',
    request: z.object({ edits: z.array(j.edit).max(LIMITS.jobRows), since: z.string().optional() }),
    response: j.changes,
  },
  review: {
    method: 'POST',
    path: `${JOB}/review`,
    summary: 'Translates rows, and checks drafts',
    request: z.object({
      rows: z.array(j.rowNumber).max(LIMITS.batch),
      drafts: z.array(z.object({ row: j.rowNumber, target: j.pieces })).max(LIMITS.batch),
      background: z.boolean().default(false).describe('Nobody waits for it, so it holds up no short request'),
    }),
    response: z.object({
      proposals: z.array(j.proposal),
      flags: z.array(z.array(s.flag)).describe('For each draft'),
    }),
  },
  aids: {
    method: 'POST',
    path: `${JOB}/aids`,
    summary: "What helps with one row: its near matches, its terms, and the model's best translations",
    request: z.object({ row: j.rowNumber }),
    response: z.object({
      matches: z.array(s.match),
      terms: s.terms,
      translations: z.array(s.translation).describe("Of the row's words, without its codes"),
      weights: s.byFeature,
    }),
  },
  analyzeJob: {
    method: 'GET',
    path: `${JOB}/analysis`,
    summary: 'The analysis of the rows that are still to do. An `index` in it is a row of the job',
    response: z
      .custom<Analysis>()
      .meta({ type: 'object', description: 'What `tsuji analyze --json` prints' }),
  },
  exportJob: {
    method: 'POST',
    path: `${JOB}/export`,
    summary:
      'Writes the given translations into the documents, as XLIFF or as TMX. Several files come in a zip',
    request: z.object({
      format: z.enum(['document', 'xliff', 'tmx']),
      rows: z
        .array(z.object({ target: j.pieces, confirmed: z.boolean() }))
        .max(LIMITS.jobRows)
        .describe('One for each row of the job'),
    }),
    response: z.object({ name: z.string(), base64: z.string(), notes: z.array(z.string()) }),
  },
} as const;
