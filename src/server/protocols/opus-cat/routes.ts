/** The methods of OPUS-CAT's engine that its plugins call. */
import type { Context, Hono } from 'hono';
import { z } from 'zod';
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import { checkSize, type Env, readQuery } from '../../bodies.ts';
import { checked, Refusal } from '../../errors.ts';
import { modelForPair, modelsOfPair } from '../../languages.ts';
import { LIMITS } from '../../limits.ts';
import type { ServedModel } from '../../served-model.ts';
import { type Services, workersFor } from '../../services.ts';

const pair = z.object({
  srcLangCode: z.string(),
  trgLangCode: z.string(),
  // memoQ's plugin writes an empty tag as two quotation marks.
  modelTag: z.preprocess((tag) => (tag === '""' ? '' : tag), z.string().default('')),
});
const segment = pair.extend({ input: z.string() });

type Pair = z.output<typeof pair>;
type Method = (query: object, c: Context<Env>) => unknown;

function methodsFor(services: Services): Record<string, Method> {
  const { models } = services;

  /** Trados has one tag for all of a project's pairs, so a model of another pair is passed over. */
  function modelFor({ srcLangCode: from, trgLangCode: to, modelTag }: Pair): ServedModel {
    const [tagged] = modelTag ? modelsOfPair([models.get(modelTag)], from, to) : [];
    return tagged ?? modelForPair(models.all, from, to);
  }

  return {
    // The plugins split these at the hyphen, and compare them with codes that have no region.
    'GET ListSupportedLanguagePairs': () => [
      ...new Set(models.all.map(({ from, to }) => [from, to].map(primaryLanguage).join('-'))),
    ],
    'GET GetLanguagePairModelTags'(query) {
      const { srcLangCode, trgLangCode } = checked(pair, query);
      return modelsOfPair(models.all, srcLangCode, trgLangCode).map(({ name }) => name);
    },
    // The dialog shows this, and does not survive a failure.
    'GET CheckModelStatus'(query) {
      const asked = checked(pair, query);
      const { srcLangCode: from, trgLangCode: to, modelTag } = asked;
      if (modelsOfPair(models.all, from, to).length === 0) return `No model translates ${from}-${to}.`;
      if (modelTag && !models.find(modelTag)) return `No model is named ${modelTag}. Choose another tag.`;
      return `The model ${modelFor(asked).name} translates ${from}-${to}.`;
    },
    'GET TranslateJson'(query, c) {
      const { input, ...asked } = checked(segment, query);
      const size = checkSize(input.length, 1, LIMITS.explained);
      return workersFor(c, services).run(modelFor(asked).edition, 'opusCat', input, size);
    },
    // A translation made ahead would miss what is taught meanwhile, so there is nothing to do.
    'POST PreOrderBatch': () => 'Each segment is translated when it is asked for.',
    'POST Customize'() {
      throw new Refusal(
        501,
        'a plugin cannot fine-tune this server. Teach or train a model in the workbench',
      );
    },
  };
}

export function addOpusCat(app: Hono<Env>, services: Services): void {
  // Plugins differ in their capitals.
  const methods = new Map(
    Object.entries(methodsFor(services)).map(([name, run]) => [name.toLowerCase(), run]),
  );
  app.on(['GET', 'POST'], '/:service/:method', async (c, next) => {
    const { service, method } = c.req.param();
    const run = methods.get(`${c.req.method} ${method}`.toLowerCase());
    if (!run || service.toLowerCase() !== 'mtrestservice') return next();
    const query = readQuery(c);
    services.guard.checkKey(c.env.incoming.headers, query);
    return c.json((await run(query, c)) as object);
  });
}
