/** Reads requests, within the limits. */
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { decoderOf, encodingNamed } from '../base/decoding.ts';
import { UserError } from '../base/errors.ts';
import { sum } from '../base/lists.ts';
import { Refusal } from './errors.ts';
import { LIMITS } from './limits.ts';

export interface Env {
  Bindings: HttpBindings;
}
type Fields = Record<string, unknown>;

/** Of all the bodies that are in memory at once. A small one is never turned away for want of room. */
const MOST_BYTES_HELD = 500_000_000;
const SMALL_BYTES = 100_000;
const UTF8 = new TextDecoder('utf-8', { fatal: true });

const hasType = (c: Context<Env>, type: string): boolean =>
  c.env.incoming.headers['content-type']?.toLowerCase().startsWith(type) ?? false;

export function limitBodies(takesFiles: (path: string) => boolean): MiddlewareHandler<Env> {
  let held = 0;
  return async (c, next) => {
    const { 'content-length': length = 0, 'transfer-encoding': chunked } = c.env.incoming.headers;
    if (!chunked && Number(length) <= SMALL_BYTES) return next();
    const maxSize = takesFiles(c.req.path) ? LIMITS.uploadBytes : LIMITS.bodyBytes;
    const onError = (): never => {
      throw new Refusal(413, `the request is larger than ${maxSize / 1e6} MB. Split it`);
    };
    const size = chunked ? maxSize : Number(length);
    if (size > maxSize) onError();
    if (held + size > MOST_BYTES_HELD)
      throw new Refusal(503, 'the server is busy with other large requests. Try again soon');
    held += size;
    try {
      return await bodyLimit({ maxSize, onError })(c, next);
    } finally {
      held -= size;
    }
  };
}

async function parsed<T>(what: string, parse: () => Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch {
    throw new UserError(`Invalid request: the body is not ${what}`);
  }
}

export const readBytes = (c: Context<Env>): Promise<ArrayBuffer> =>
  parsed('whole', () => c.req.arrayBuffer());

export const readJson = (c: Context<Env>): Promise<unknown> =>
  parsed('JSON in UTF-8', async () => JSON.parse(UTF8.decode(await c.req.arrayBuffer()) || '{}'));

const notIn = (encoding: string, what: string): UserError =>
  new UserError(`Invalid request: ${what} is not valid ${encoding.toUpperCase()}. Send it in UTF-8`);

/** `bytes` has a character for each byte. The web's own parser would put U+FFFD in place of a bad one. */
function percentDecoded(bytes: string, encoding: string, what: string): Record<string, string> {
  const decode = (part: string): string => {
    if (!/[%+\x80-\xff]/.test(part)) return part;
    const plain = part
      .replaceAll('+', ' ')
      .replace(/%[\da-f]{2}/gi, (escape) => String.fromCharCode(parseInt(escape.slice(1), 16)));
    try {
      return decoderOf(encoding).decode(Buffer.from(plain, 'latin1'));
    } catch {
      throw notIn(encoding, what);
    }
  };
  const fields = Array.from(bytes.matchAll(/([^&=]+)=?([^&]*)/g), ([, name, value]) =>
    [name, value].map(decode),
  );
  return Object.fromEntries(fields) as Record<string, string>;
}

export const readQuery = (c: Context<Env>): Record<string, string> =>
  percentDecoded(/\?([^#]*)/.exec(c.env.incoming.url ?? '')?.[1] ?? '', 'utf-8', 'the query');

async function readUrlEncoded(c: Context<Env>): Promise<Fields> {
  const label = /charset="?([\w:.-]{1,40})/i.exec(c.env.incoming.headers['content-type'] ?? '')?.[1];
  const encoding = encodingNamed(label ?? 'utf-8');
  if (!encoding) throw new UserError(`Invalid request: the charset ${label} is unknown. Send UTF-8`);
  return percentDecoded(Buffer.from(await readBytes(c)).toString('latin1'), encoding, 'the form');
}

export async function readForm(c: Context<Env>): Promise<Fields> {
  if (hasType(c, 'application/x-www-form-urlencoded')) return readUrlEncoded(c);
  const fields = await parsed('a form', () => c.req.parseBody());
  for (const value of Object.values(fields).flat()) {
    const isSuspect = typeof value === 'string' && value.includes('\ufffd');
    if (isSuspect && !Buffer.from(await readBytes(c)).includes('\ufffd')) throw notIn('utf-8', 'the form');
  }
  return fields;
}

/** The query's parameters, and those of a body in JSON or either kind of form. */
export async function readFields(c: Context<Env>): Promise<Fields> {
  const body = await (hasType(c, 'application/json') ? readJson(c) : readForm(c));
  return { ...readQuery(c), ...(body as Fields) };
}

/** Gives the work that is asked for: the characters, times the translations that are wanted of them. */
export function checkSize(characters: number, translations = 1, limit: number = LIMITS.characters): number {
  const size = characters * translations;
  if (size <= limit) return size;
  const asked = translations > 1 ? `${characters}, times ${translations} translations` : characters;
  throw new UserError(`Invalid request: request (${asked}) exceeds text limit (${limit})`);
}

export function checkBatch(texts: readonly string[], translations = 1): number {
  checkSize(texts.length, 1, LIMITS.batch);
  return checkSize(sum(texts.map(({ length }) => length)), translations);
}
