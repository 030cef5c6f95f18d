import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { type Env, limitBodies } from './bodies.ts';
import { refusalFor } from './errors.ts';
import type { Guard } from './guard.ts';
import { addLibreTranslate } from './protocols/libretranslate.ts';
import { addMoses } from './protocols/moses.ts';
import { addOpusCat } from './protocols/opus-cat/routes.ts';
import { addOwnRoutes } from './protocols/own.ts';
import type { Services } from './services.ts';

const PAGE = fileURLToPath(new URL('../web', import.meta.url));
const TAKES_FILES =
  /^\/translate_file$|^\/api\/(?:trainings(?:\/pairs)?|models\/[^/]+\/(?:document|glossary\/read|jobs(?:\/\w+\/export)?))$/;

const PAGE_HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'same-origin',
};
const PREFLIGHT_HEADERS = {
  'access-control-allow-methods': 'GET, POST, PUT, DELETE',
  'access-control-allow-headers': 'authorization, content-type',
  'access-control-max-age': '600',
};

/** It uses Node's own headers, which cost much less than the web's. */
function admit(guard: Guard): MiddlewareHandler<Env> {
  return async (c, next) => {
    const { incoming, outgoing } = c.env;
    outgoing.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
    guard.checkUser(incoming.socket);
    guard.checkHost(incoming.headers);
    // Anyone may link to the page, which holds no data.
    const isLink = incoming.url === '/' && incoming.headers['sec-fetch-dest'] === 'document';
    const origin = isLink ? undefined : guard.checkOrigin(incoming.headers);
    if (origin) outgoing.setHeader('access-control-allow-origin', origin).setHeader('vary', 'origin');
    return origin && incoming.method === 'OPTIONS' ? c.body(null, 204, PREFLIGHT_HEADERS) : next();
  };
}

export function createApp(services: Services): Hono<Env> {
  const app = new Hono<Env>({ strict: false });
  app.use(
    admit(services.guard),
    limitBodies((path) => TAKES_FILES.test(path)),
  );
  for (const add of [addLibreTranslate, addMoses, addOpusCat, addOwnRoutes]) add(app, services);
  app.get(
    '*',
    (c, next) => {
      for (const [name, value] of Object.entries(PAGE_HEADERS)) c.env.outgoing.setHeader(name, value);
      return next();
    },
    serveStatic({ root: PAGE }),
  );
  app.notFound((c) => c.json({ error: 'there is no such route. /openapi.json lists our own' }, 404));
  app.onError((error, c) => {
    const { status, message } = refusalFor(error, services.log);
    return c.json(
      { error: services.models.withoutPaths(message) },
      status,
      status === 503 ? { 'retry-after': '1' } : {},
    );
  });
  return app;
}
