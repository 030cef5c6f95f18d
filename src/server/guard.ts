/** Keeps other web sites, machines and users away from a private translation memory. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { hostname } from 'node:os';
import { UserError } from '../base/errors.ts';
import { Refusal } from './errors.ts';
import { canTellUsers, isOwnUser } from './peers.ts';

const HTTP_PORT = 80;

export interface GuardOptions {
  /** The address to listen on. */
  host: string;
  apiKey?: string;
  /** Further names under which the server is reached. */
  allowHost?: string[];
  /** Origins whose pages may call the server. */
  cors?: string[];
}

const SHORTEST_KEY = 16;
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function keyIn(authorization = ''): string | undefined {
  const [, scheme, value] = /^(bearer|basic) +(.+)/i.exec(authorization) ?? [];
  if (scheme?.toLowerCase() !== 'basic') return value;
  return Buffer.from(value, 'base64')
    .toString()
    .replace(/^[^:]*:/, '');
}

function checkedOrigin(origin: string): string {
  if (/^[a-z-]+:\/\/[^/*]+\/?$/i.test(origin)) return origin.toLowerCase().replace(/\/$/, '');
  throw new UserError(`--cors takes one site, such as https://cat.example.org, not ${origin}`);
}

export class Guard {
  private readonly key?: Buffer;
  private readonly names: Set<string>;
  private readonly origins: string[];
  /** The connections of our own user, where that is what stands in for a key. */
  private admitted?: WeakSet<Socket>;

  constructor({ host, apiKey, allowHost = [], cors = [] }: GuardOptions) {
    const isLoopback = /^(?:localhost|::1|127(?:\.\d+){3})$/i.test(host);
    if (apiKey === undefined && (!isLoopback || allowHost.length > 0)) {
      throw new UserError(
        `${isLoopback ? '--allow-host' : `--host ${host}`} opens the server to other machines, so it needs a key. Set TSUJI_API_KEY, or give --api-key`,
      );
    }
    if (apiKey !== undefined && (apiKey.length < SHORTEST_KEY || /[^!-~]/.test(apiKey)))
      throw new UserError(`an API key needs at least ${SHORTEST_KEY} ASCII characters, and no spaces`);
    this.key = apiKey === undefined ? undefined : digest(apiKey);
    const names = ['localhost', host, ...allowHost, ...(isLoopback ? [] : [hostname()])];
    this.names = new Set(names.map((name) => name.toLowerCase()));
    this.origins = cors.map(checkedOrigin);
  }

  get needsKey(): boolean {
    return this.key !== undefined;
  }

  /** Call it once the server listens. It tells whether the machine's other users can be kept out. */
  keepOutOthers(url: string): boolean {
    if (this.key) return true;
    if (canTellUsers(Number(new URL(url).port || HTTP_PORT))) this.admitted = new WeakSet();
    return this.admitted !== undefined;
  }

  checkUser(socket: Socket): void {
    if (!this.admitted || this.admitted.has(socket)) return;
    if (!isOwnUser(socket))
      throw new Refusal(
        403,
        'this server answers only the user who started it. To share it, set TSUJI_API_KEY',
      );
    this.admitted.add(socket);
  }

  /** A site can point a name of its own at this machine, but cannot pass for a number. */
  checkHost({ host = '' }: IncomingHttpHeaders): void {
    const name = host.toLowerCase().replace(/^\[|\]?(?::\d+)?$/g, '');
    if (!this.names.has(name) && !isIP(name))
      throw new Refusal(403, 'this server does not go by that host name. Start it with --allow-host');
  }

  /** Gives the request's origin if that is another site, which has been allowed. */
  checkOrigin({ host, origin, 'sec-fetch-site': site = 'none' }: IncomingHttpHeaders): string | undefined {
    if (origin !== undefined && this.origins.includes(origin)) return origin;
    // An image or a script is fetched without an origin.
    const isOwn =
      origin === undefined
        ? site === 'none' || site === 'same-origin'
        : origin === `http://${host}` || origin === `https://${host}`;
    if (!isOwn) throw new Refusal(403, 'other web sites may not use this server. Start it with --cors');
    return undefined;
  }

  /** `fields` are a request's parameters, among which each family of clients has its own name for the key. */
  checkKey({ authorization }: IncomingHttpHeaders, fields: Record<string, unknown> = {}): void {
    const { key } = this;
    if (!key) return;
    const offered = [keyIn(authorization), fields.api_key, fields.apiKey, fields.tokenCode];
    if (!offered.some((text) => typeof text === 'string' && timingSafeEqual(digest(text), key)))
      throw new Refusal(403, 'Invalid API key');
  }
}
