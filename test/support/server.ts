import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { bin } from './cli.ts';

export const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 25 });

export function form(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields))
    for (const one of [value].flat()) body.append(name, one);
  return body;
}

/** Calls a server of the tests' own. An object is sent as JSON. */
export function clientOf(url) {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  async function call(method, path, body = undefined, headers = {}) {
    const isJson = body?.constructor === Object;
    const response = await fetch(url + path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...headers },
    });
    const isParsed = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: await response[isParsed ? 'json' : 'text'](),
    };
  }
  const post = (path, body, headers = {}) => call('POST', path, body, headers);
  const translate = (q, more = {}) => post('/translate', { q, source: 'it', target: 'en', ...more });
  return {
    url,
    call,
    post,
    translate,
    get: (path, headers = {}) => call('GET', path, undefined, headers),
    english: async (q, more = {}) => (await translate(q, more)).body.translatedText,
    /** For what `fetch` will not do: set Host, or stop halfway. The caller ends the request. */
    open(method, path, headers) {
      const sent = request(url + path, { method, headers, agent: false });
      const reply = once(sent, 'response').then(async ([response]) => ({
        status: response.statusCode,
        body: await text(response),
      }));
      return { sent, reply };
    },
  };
}

/** Runs `tsuji serve` until the test ends, through the command `launcher` if there is one. */
export async function serveCommand(args, options = {}, launcher = []) {
  const [command, ...rest] = [
    ...launcher,
    process.execPath,
    bin,
    'serve',
    '--port',
    '0',
    '--threads',
    '1',
    ...args,
  ];
  const child = spawn(command, rest, options);
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'close');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  await until(() => expect(/^Open \S+\n/m.test(log) || child.exitCode !== null).toBe(true));
  expect(log).toContain('Open');
  return { ...clientOf(/^Open (\S+)/m.exec(log)[1]), child, exited, log: () => log };
}
