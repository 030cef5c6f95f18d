/** The routes that api.ts describes. */
import { resolve } from 'node:path';
import type { Hono } from 'hono';
import { sum } from '../../base/lists.ts';
import { LATTICE_FORMATS } from '../../formats/lattices/index.ts';
import { bundledRecipes } from '../../store/recipe-file.ts';
import { summarize } from '../../model/summary.ts';
import {
  type ArgumentsOf,
  type Handlers,
  type ResponseOf,
  type Route,
  type RouteName,
  ROUTES,
} from '../api.ts';
import { checkBatch, checkSize, type Env, readForm, readJson } from '../bodies.ts';
import { checked } from '../errors.ts';
import { jobHandlers } from '../jobs/handlers.ts';
import { LIMITS } from '../limits.ts';
import { type Services, workersFor } from '../services.ts';
import { plainName, withUploads } from '../uploads.ts';
import { FILE_EXTENSIONS } from '../workers/documents.ts';
import type { Edition } from '../workers/messages.ts';
import { describeApi } from './openapi.ts';

/** A form sends its blank fields too. */
const filledIn = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ''));

function handlersFor(
  { models, workers, trainings }: Services,
  jobs: ReturnType<typeof jobHandlers>,
): Handlers {
  const edition = (name: string): Edition => models.get(name).edition;
  const check = (name: string, args: ArgumentsOf<'check'>): Promise<ResponseOf<'check'>> => {
    const size = sum(args.pairs.map(({ source, target }) => source.length + target.length));
    return workers.run(edition(name), 'check', args, size);
  };
  return {
    models: () => ({
      models: models.all.map(({ edition: { name, model, corrections, glossary } }) => ({
        name,
        summary: summarize(model),
        corrections: corrections.length,
        terms: glossary.length,
      })),
      modelsFolder: resolve(trainings.folder),
      recipes: bundledRecipes(),
      latticeFormats: [...LATTICE_FORMATS],
      documentExtensions: FILE_EXTENSIONS,
      limits: LIMITS,
    }),
    explain: (name, args) =>
      workers.run(
        edition(name),
        'explain',
        args,
        checkSize(args.text.length, args.alternatives, LIMITS.explained),
      ),
    lattice: (name, { text, ...args }) =>
      withUploads([new File([text], 'lattice')], ({ paths: [path] }) =>
        workers.run(edition(name), 'lattices', { ...args, path }, checkSize(text.length, args.alternatives)),
      ),
    choices: (name, args) => workers.run(edition(name), 'choices', args, args.line.length),
    complete: (name, args) =>
      workers.run(edition(name), 'complete', args, args.line.length + args.prefix.length),
    examples: (name, args) =>
      workers.run(edition(name), 'examples', args, args.source.length + args.target.length),
    matches: (name, args) => workers.run(edition(name), 'matches', args, args.text.length),
    struck: (name) => ({ struck: edition(name).struck }),
    strike: (name, { pairs }) => ({ struck: models.get(name).strike(pairs) }),
    restore: (name, { numbers }) => ({ struck: models.get(name).restore(numbers) }),
    evaluate: (name, { pairs }) => {
      checkBatch(pairs.map(({ source }) => source));
      return workers.run(edition(name), 'evaluate', pairs, Infinity);
    },
    corrections: (name) => ({ corrections: edition(name).corrections }),
    check,
    async teach(name, args) {
      // Corrections are learnt in the order of their arrival, and even when the threads are too busy to check them.
      const vetting = check(name, args).catch(() => undefined);
      return { corrections: models.get(name).teach(args.pairs), ...(await vetting) };
    },
    undo: (name, { numbers }) => ({ corrections: models.get(name).undo(numbers) }),
    glossary: (name) => ({ entries: edition(name).glossary }),
    setGlossary: async (name, { entries }) => ({ entries: await models.get(name).setGlossary(entries) }),
    readGlossary: (name, { file, encoding }) =>
      withUploads([file], async ({ paths: [path], tidy }) => {
        const { entries, notes } = await workers.run(edition(name), 'glossary', { path, encoding }, Infinity);
        return { entries, notes: notes.map(tidy) };
      }),
    async document(name, { file, encoding }) {
      const args = { name: plainName(file), buffer: await file.arrayBuffer(), encoding };
      const { bytes, ...rest } = await workers.run(edition(name), 'file', args, file.size);
      return { ...rest, base64: Buffer.from(bytes).toString('base64') };
    },
    ...jobs,
    train: (_, args) => trainings.start(args),
    readPairs: (_, args) => trainings.readPairs(args),
    trainings: () => ({ trainings: [...trainings.byName.values()] }),
    cancelTraining: (name) => trainings.cancel(name),
  };
}

export function addOwnRoutes(app: Hono<Env>, services: Services): void {
  // A job keeps what was translated for it, so that work goes on without its client.
  const jobs = jobHandlers(services);
  for (const name of Object.keys(ROUTES) as RouteName[]) {
    const { method, path, request, multipart }: Route = ROUTES[name];
    app.on(method, path, async (c) => {
      services.guard.checkKey(c.env.incoming.headers);
      const args = request && checked(request, await (multipart ? readForm(c).then(filledIn) : readJson(c)));
      const { model = '', job = '' } = c.req.param() as Record<string, string>;
      const handlers = handlersFor({ ...services, workers: workersFor(c, services) }, jobs);
      return c.json((await handlers[name](model, args as never, job)) as object);
    });
  }
  app.get('/openapi.json', (c) => c.json(describeApi()));
}
