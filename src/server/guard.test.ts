import { expect, it } from 'vitest';
import { traceOf } from './errors.ts';
import { Guard } from './guard.ts';

const apiKey = 'a-key-of-some-length';

it.each([
  [{ host: '0.0.0.0' }, 'needs a key'],
  [{ host: '::' }, 'needs a key'],
  [{ host: '' }, 'needs a key'],
  [{ host: '127.0.0.1.example' }, 'needs a key'],
  [{ host: '127.0.0.1', allowHost: ['mt.example'] }, 'needs a key'],
  [{ host: '0.0.0.0', apiKey: '' }, 'at least 16'],
  [{ host: '127.0.0.1', cors: ['*'] }, 'one site'],
])('refuses the settings %j', (options, message) => {
  expect(() => new Guard(options)).toThrow(message);
});

it('goes by the names that it is given, and no others', () => {
  const guard = new Guard({ host: '0.0.0.0', apiKey, allowHost: ['MT.example'] });
  expect(() => guard.checkHost({ host: 'mt.example:443' })).not.toThrow();
  expect(() => guard.checkHost({ host: 'other.example' })).toThrow('--allow-host');
  expect(() => guard.checkHost({})).toThrow('--allow-host');
});

it('logs where a fault arose, and nothing of its message', () => {
  const trace = traceOf(new TypeError('secret\n    at secret'));
  expect(trace).toMatch(/^internal error: TypeError\n {4}at .*guard\.test\.ts/);
  expect(trace).not.toContain('secret');
});
