/** LibreTranslate's API. Some clients tell errors apart by their wording, so that follows it too. */
import type { Context, Hono } from 'hono';
import { z } from 'zod';
import { VERSION } from '../../base/version.ts';
import { checkBatch, type Env, readFields } from '../bodies.ts';
import { checked } from '../errors.ts';
import {
  describeLanguage,
  detect,
  type Guess,
  listLanguages,
  modelForPair,
  modelsFor,
  modelsOfPair,
} from '../languages.ts';
import { LIMITS } from '../limits.ts';
import type { ServedModel } from '../served-model.ts';
import { type Services, workersFor } from '../services.ts';
import { plainName } from '../uploads.ts';
import { FILE_EXTENSIONS } from '../workers/documents.ts';
import { Downloads } from './downloads.ts';

const given = z.string({ error: 'missing parameter' }).min(1, 'missing parameter');
/** A client may send null or nothing in place of a parameter that it has no use for. */
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema);
const languages = z.object({ source: given, target: given, model: optional(z.string().optional()) });
const translation = languages.extend({
  q: z.union([given, z.array(z.string()).min(1)], { error: 'missing parameter' }),
  format: optional(z.enum(['text', 'html'], { error: 'this format is not supported' }).default('text')),
  alternatives: optional(z.coerce.number().int().min(0).max(LIMITS.alternatives).default(0)),
});
const suggestion = languages.extend({ q: given, s: given });
const upload = languages.extend({ file: z.file() });
const detection = z.object({ q: given });

/** Weblate saves its settings, and Dialect 2.1 a key, only if it gets an answer to this, whatever is served. */
const PROBES = [
  { q: 'test', source: 'en', target: 'de' },
  { q: 'hello', source: 'en', target: 'es' },
];

/** As many characters of a file as detection needs. */
const FILE_SAMPLE = 1000;
/** A few borrowed words must not leave a text untranslated. */
const isCredible = ({ model, confidence }: Guess): boolean => model !== undefined || confidence >= 90;
const shown = ({ confidence, language }: Guess): object => ({ confidence, language });

export function addLibreTranslate(app: Hono<Env>, services: Services): void {
  const { guard, models } = services;

  async function read<Schema extends z.ZodType>(c: Context<Env>, schema: Schema): Promise<z.output<Schema>> {
    const fields = await readFields(c);
    guard.checkKey(c.env.incoming.headers, fields);
    return checked(schema, fields);
  }

  /** For each text its language and model. One that is found to be in the target language has no model. */
  function route({ source, target, model }: z.output<typeof languages>, texts: string[]): Guess[] {
    const offered = model === undefined ? models.all : [models.get(model)];
    if (source.toLowerCase() !== 'auto') {
      const guess = { language: source, confidence: 100, model: modelForPair(offered, source, target) };
      return texts.map(() => guess);
    }
    const candidates = modelsFor(offered, 'to', target);
    return texts.map((text) => detect(candidates, text.replace(/<[^<>]*>/g, ' ')).filter(isCredible)[0]);
  }

  /** Where the text must be in a source language, the likeliest of those. */
  function sourceModel(request: z.output<typeof languages>, text: string): ServedModel {
    const [{ model, language }] = route(request, [text]);
    return model ?? modelsFor(request.model ? [models.get(request.model)] : models.all, 'to', language)[0];
  }

  /** For each text, its translation and then the alternatives. */
  async function translate(
    c: Context<Env>,
    { edition }: ServedModel,
    texts: string[],
    { format, alternatives: count }: z.output<typeof translation>,
  ): Promise<string[][]> {
    const size = checkBatch(texts, count + 1);
    const workers = workersFor(c, services);
    if (format === 'text' && count > 0) return workers.run(edition, 'alternatives', { texts, count }, size);
    return (await workers.run(edition, format, texts, size)).map((text) => [text]);
  }

  const isUnservedProbe = ({ source, target }: z.output<typeof languages>, texts: string[]): boolean =>
    texts.length === 1 &&
    PROBES.some((probe) => probe.q === texts[0] && probe.source === source && probe.target === target) &&
    modelsOfPair(models.all, source, target).length === 0;

  app.post('/translate', async (c) => {
    const request = await read(c, translation);
    const { q, source, alternatives } = request;
    const texts = [q].flat();
    checkBatch(texts, alternatives + 1);
    const guesses = isUnservedProbe(request, texts) ? [] : route(request, texts);
    const results = texts.map((text) => [text]);
    for (const model of new Set(guesses.flatMap((guess) => guess.model ?? []))) {
      const places = guesses.flatMap((guess, at) => (guess.model === model ? at : []));
      const translated = await translate(
        c,
        model,
        places.map((at) => texts[at]),
        request,
      );
      places.forEach((at, nth) => (results[at] = translated[nth]));
    }
    const shaped = (list: unknown[]): unknown => (Array.isArray(q) ? list : list[0]);
    return c.json({
      translatedText: shaped(results.map(([best]) => best)),
      ...(source.toLowerCase() === 'auto' && { detectedLanguage: shaped(guesses.map(shown)) }),
      ...(alternatives > 0 && { alternatives: shaped(results.map((list) => list.slice(1))) }),
    });
  });

  app.post('/detect', async (c) => {
    const guesses = detect(models.all, (await read(c, detection)).q).filter(
      ({ language, confidence }, at, all) =>
        confidence > 0 && all.findIndex((other) => other.language === language) === at,
    );
    return c.json(guesses.length > 0 ? guesses.map(shown) : [{ confidence: 0, language: 'en' }]);
  });

  app.post('/suggest', async (c) => {
    const request = await read(c, suggestion);
    sourceModel(request, request.q).teach([{ source: request.q, target: request.s }]);
    return c.json({ success: true });
  });

  const downloads = new Downloads(app, '/download_file');
  app.post('/translate_file', async (c) => {
    const { file, ...request } = await read(c, upload);
    const { edition } = sourceModel(request, await file.slice(0, FILE_SAMPLE).text());
    const args = { name: plainName(file), buffer: await file.arrayBuffer() };
    const path = downloads.offer(await workersFor(c, services).run(edition, 'file', args, file.size));
    return c.json({ translatedFileUrl: new URL(path, c.req.url).href });
  });

  // Clients ask for these before they have a key.
  app.get('/health', (c) => c.json({ status: 'ok' }));
  app.get('/languages', (c) => c.json(listLanguages(models.all)));
  app.get('/frontend/settings', (c) =>
    c.json({
      charLimit: LIMITS.characters,
      frontendTimeout: 100,
      apiKeys: guard.needsKey,
      keyRequired: guard.needsKey,
      suggestions: true,
      filesTranslation: true,
      supportedFilesFormat: FILE_EXTENSIONS.map((extension) => `.${extension}`),
      language: {
        source: describeLanguage(models.all.at(0)?.from ?? 'auto'),
        target: describeLanguage(models.all.at(0)?.to ?? 'en'),
      },
    }),
  );
  // Dialect accepts a server by this title.
  app.get('/spec', (c) =>
    c.json({
      swagger: '2.0',
      info: {
        title: 'LibreTranslate',
        version: VERSION,
        description: "tsuji, speaking LibreTranslate's API",
      },
      paths: {},
    }),
  );
}
