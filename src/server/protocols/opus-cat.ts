/** The route of OPUS-CAT's engine that its plugins call. */
import type { Hono } from 'hono';
import { z } from 'zod';
import { checkSize, type Env } from '../bodies.ts';
import { checked } from '../errors.ts';
import { modelForPair } from '../languages.ts';
import type { Services } from '../services.ts';

const query = z.object({
  input: z.string(),
  srcLangCode: z.string(),
  trgLangCode: z.string(),
  modelTag: z.string().optional(),
});

export function addOpusCat(app: Hono<Env>, { guard, models, workers }: Services): void {
  // Plugins differ in their capitals.
  app.get('/:service/:method', async (c, next) => {
    if (c.req.path.toLowerCase() !== '/mtrestservice/translatejson') return next();
    guard.checkKey(c.env.incoming.headers, c.req.query());
    const { input, srcLangCode, trgLangCode, modelTag } = checked(query, c.req.query());
    const { edition } = modelForPair(
      modelTag ? [models.get(modelTag)] : models.all,
      srcLangCode,
      trgLangCode,
    );
    const [translation] = await workers.run(edition, 'text', [input], checkSize(input.length));
    return c.json({ translation });
  });
}
