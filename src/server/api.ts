/**
 * Our own routes, from which the OpenAPI description is made. It needs nothing of Node's, so a page can take
 * its types. A failure is `{ error }` with a status of 400 or more; 403 also means a missing or wrong API key,
 * which goes in `Authorization: Bearer KEY`.
 */
import { z } from 'zod';
import { SHOWN_MATCHES } from '../memory/near/matches.ts';
import type { Evaluation } from '../report/evaluation.ts';
import * as s from './api-schemas.ts';
import { JOB_ROUTES } from './jobs/routes.ts';
import { LIMITS } from './limits.ts';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** `:model` stands for a model's name, percent-encoded, and `:job` for a job's id. */
  path: string;
  summary: string;
  /** Sent as JSON, unless `multipart`. */
  request?: z.ZodObject;
  multipart?: true;
  response: z.ZodType;
}

const count = (usual: number): z.ZodDefault<z.ZodInt> =>
  z.int().min(1).max(LIMITS.alternatives).default(usual);
const strings = z.array(z.string());
const { encoding } = s;
const language = z.string().max(35).optional().describe('May be left out if the files name just two');
const latticeFormat = z.enum(['plf', 'cn', 'slf', 'kaldi', 'mesh']);
const corrections = z.object({ corrections: z.array(s.correction).describe('Oldest first') });
const struck = z.object({ struck: z.array(s.correction).describe('Oldest first') });
const documents = z.array(z.file()).max(LIMITS.jobFiles).default([]);
const trainingFiles = z.object({
  'files[]': z.array(z.file()).max(100).default([]).describe('As the CORPUS... of `tsuji train`'),
  'original[]': documents.describe(
    'As `--original`: a file, or those of a folder, which their names may have in them',
  ),
  'translation[]': documents.describe('As `--translation`'),
  from: language,
  to: language,
  encoding,
});
const glossary = z.object({
  entries: s.terms.describe('A term whose target is its source is not translated'),
});

export const ROUTES = {
  models: {
    method: 'GET',
    path: '/api/models',
    summary: 'The models with their reports, and what the server accepts',
    response: z.object({
      models: z.array(s.model),
      modelsFolder: z.string().describe('Where models trained here are saved'),
      recipes: strings,
      latticeFormats: z.array(latticeFormat),
      documentExtensions: strings.describe('Without dots'),
      limits: z.record(z.enum(Object.keys(LIMITS) as (keyof typeof LIMITS)[]), z.int()),
    }),
  },
  explain: {
    method: 'POST',
    path: '/api/models/:model/explain',
    summary: 'Translates text, with the phrases and scores behind it',
    request: z.object({ text: s.text, alternatives: count(1) }),
    response: z.object({
      lines: z
        .array(z.array(s.translation))
        .describe(
          'For each line, even an empty one, its translations, best first. Ranges count within the line',
        ),
      weights: s.byFeature,
      warning: z
        .string()
        .optional()
        .describe("Only if the text is clearly not in the model's source language"),
    }),
  },
  lattice: {
    method: 'POST',
    path: '/api/models/:model/lattice',
    summary: "Translates a recogniser's lattices, and shows the path chosen through each",
    request: z.object({
      text: s.text.describe('What a lattice file would hold'),
      format: latticeFormat.default('plf'),
      scores: z.enum(['log', 'probability']).optional().describe('As `--scores`'),
      acousticScale: z.number().min(0).optional(),
      alternatives: count(1),
    }),
    response: z.object({
      lattices: z.array(z.object({ arcs: z.array(s.arc), translations: z.array(s.translation) })),
      weights: s.byFeature,
    }),
  },
  choices: {
    method: 'POST',
    path: '/api/models/:model/choices',
    summary: "Other translations of one stretch of a line, such as a phrase's `sourceRange`",
    request: z.object({ line: s.text, range: s.range, count: count(10) }),
    response: z.object({ choices: z.array(s.choice) }),
  },
  complete: {
    method: 'POST',
    path: '/api/models/:model/complete',
    summary: 'The best translation of a line that begins with what has been typed',
    request: z.object({
      line: s.text,
      prefix: s.text,
      best: s.text.optional().describe("The line's translation, if the client has it already"),
    }),
    response: z.object({ text: z.string().describe('Begins with the prefix') }),
  },
  check: {
    method: 'POST',
    path: '/api/models/:model/check',
    summary: "Checks anyone's translations, with the model and its glossary",
    request: z.object({ pairs: s.pairs }),
    response: z.object({ flags: z.array(z.array(s.flag)).describe('For each pair') }),
  },
  evaluate: {
    method: 'POST',
    path: '/api/models/:model/evaluate',
    summary: "Translates the pairs' sources, and scores the result against their targets",
    request: z.object({ pairs: s.pairs.min(1).max(LIMITS.batch) }),
    response: z
      .custom<Evaluation>()
      .meta({ type: 'object', description: 'What `tsuji evaluate --json` prints' }),
  },
  examples: {
    method: 'POST',
    path: '/api/models/:model/examples',
    summary: 'Training pairs that hold a phrase',
    request: z.object({ source: s.text, target: s.text.default(''), count: count(10) }),
    response: z.object({
      examples: z.array(s.pair.extend({ file: z.string().optional() })),
      total: z.int().describe('How many different pairs hold it'),
    }),
  },
  matches: {
    method: 'POST',
    path: '/api/models/:model/matches',
    summary: 'The stored pairs whose sources are most like a text, the best first',
    request: z.object({
      text: s.text,
      limit: count(SHOWN_MATCHES.limit),
      least: z.int().min(1).max(100).default(SHOWN_MATCHES.least).describe('In percent'),
    }),
    response: z.object({ matches: z.array(s.match) }),
  },
  struck: {
    method: 'GET',
    path: '/api/models/:model/struck',
    summary: 'The stored pairs that are struck out',
    response: struck,
  },
  strike: {
    method: 'POST',
    path: '/api/models/:model/struck',
    summary: 'Strikes stored pairs out for good, and gives them, numbered',
    request: z.object({ pairs: s.pairs.min(1) }),
    response: struck,
  },
  restore: {
    method: 'POST',
    path: '/api/models/:model/struck/undo',
    summary: 'Brings struck pairs back by number, or else the last batch, and gives them',
    request: z.object({ numbers: z.array(z.int()).max(LIMITS.pairs).optional() }),
    response: struck,
  },
  corrections: {
    method: 'GET',
    path: '/api/models/:model/corrections',
    summary: 'What the model has been taught',
    response: corrections,
  },
  teach: {
    method: 'POST',
    path: '/api/models/:model/corrections',
    summary: 'Teaches corrections. They are on the disk and in use when they come back, numbered',
    request: z.object({ pairs: s.pairs.min(1) }),
    response: corrections.extend({
      flags: z
        .array(z.array(s.flag))
        .optional()
        .describe(
          'For each pair, which is learnt all the same. Missing if the server was too busy to check them',
        ),
    }),
  },
  undo: {
    method: 'POST',
    path: '/api/models/:model/corrections/undo',
    summary: 'Takes back corrections by number, or else the last batch, and gives them',
    request: z.object({ numbers: z.array(z.int()).max(LIMITS.pairs).optional() }),
    response: corrections,
  },
  glossary: {
    method: 'GET',
    path: '/api/models/:model/glossary',
    summary: "The model's glossary",
    response: glossary,
  },
  setGlossary: {
    method: 'PUT',
    path: '/api/models/:model/glossary',
    summary: 'Replaces the glossary, which is kept in the folder of the model',
    request: glossary,
    response: glossary,
  },
  readGlossary: {
    method: 'POST',
    path: '/api/models/:model/glossary/read',
    summary: 'Gives the terms of a CSV, TSV, xlsx or TBX file, and changes nothing',
    multipart: true,
    request: z.object({ file: z.file(), encoding }),
    response: glossary.extend({ notes: strings }),
  },
  document: {
    method: 'POST',
    path: '/api/models/:model/document',
    summary: "Translates a file, whose name's extension gives its format",
    multipart: true,
    request: z.object({ file: z.file(), encoding }),
    response: z.object({
      name: z.string(),
      base64: z.string(),
      notes: strings,
      flags: z.array(s.flag.extend({ line: z.int() })),
    }),
  },
  ...JOB_ROUTES,
  train: {
    method: 'POST',
    path: '/api/trainings',
    summary: 'Starts to train a model in `modelsFolder`. One training runs at a time',
    multipart: true,
    request: trainingFiles.extend({
      name: s.modelName,
      recipe: z.string().default('default').describe('One of `recipes`'),
      replace: z.stringbool().default(false).describe('"true" trains an existing model again'),
    }),
    response: s.training,
  },
  readPairs: {
    method: 'POST',
    path: '/api/trainings/pairs',
    summary: 'Shows what a training would make of files, and changes nothing',
    multipart: true,
    request: trainingFiles.extend({ count: z.coerce.number().int().min(1).max(1000).default(30) }),
    response: z.object({
      from: z.string(),
      to: z.string(),
      count: z.int(),
      pairs: s.pairs.describe('Some from all over the files'),
      notes: strings,
    }),
  },
  trainings: {
    method: 'GET',
    path: '/api/trainings',
    summary: 'The latest training of each name, oldest first. Ask again to follow the progress',
    response: z.object({ trainings: z.array(s.training) }),
  },
  cancelTraining: {
    method: 'DELETE',
    path: '/api/trainings/:model',
    summary: 'Stops a training',
    response: s.training,
  },
} as const satisfies Record<string, Route>;

export type RouteName = keyof typeof ROUTES;
type RequestSchema<Name extends RouteName> = (typeof ROUTES)[Name] extends { request: infer Schema }
  ? Schema
  : z.ZodUndefined;

/** What a client sends. */
export type RequestOf<Name extends RouteName> = z.input<RequestSchema<Name>>;
/** The same with its defaults filled in. */
export type ArgumentsOf<Name extends RouteName> = z.output<RequestSchema<Name>>;
export type ResponseOf<Name extends RouteName> = z.output<(typeof ROUTES)[Name]['response']>;

export type Handlers = {
  [Name in RouteName]: (
    model: string,
    args: ArgumentsOf<Name>,
    job: string,
  ) => ResponseOf<Name> | Promise<ResponseOf<Name>>;
};

export type ModelInfo = z.output<typeof s.model>;
export type Arc = z.output<typeof s.arc>;
export type Training = z.output<typeof s.training>;
