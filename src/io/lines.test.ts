import { execFileSync } from 'node:child_process';
import { open } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { UserError } from '../base/errors.ts';
import { readAllLines, readLines } from './lines.ts';

const read = (content, options?) => readAllLines(scratch({ text: content })('text'), options);
const utf16le = (text) => Buffer.from(text, 'utf16le');
const latin1 = (text) => Buffer.from(text, 'latin1');

describe('readLines', () => {
  it.each([
    ['', []],
    ['\n', ['']],
    ['a', ['a']],
    ['a\r\n\r\nb', ['a', '', 'b']],
    ['one\u2028two\rthree\x85\f\nfour\n', ['one\u2028two\rthree\x85\f', 'four']],
    ['a\r\rb\r', ['a', '', 'b']],
    ['a\rb\nc\rd', ['a\rb', 'c\rd']],
    ['\ufeffa\n\ufeffb\n', ['a', 'b']],
  ])('splits %j', async (text, lines) => expect(await read(text)).toEqual(lines));

  it('gives the same lines in every Unicode form, gzipped or not, across chunks', async () => {
    // 上 and ਊ hold the byte of a line feed in UTF-16.
    const line = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '上', 'ਊ', '😀'), maxLength: 30 });
    const forms = [Buffer.from, utf16le, (text) => utf16le(text).swap16()];
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 5 }), fc.nat(2), fc.boolean(), async (some, form, zip) => {
        const lines = Array(1000).fill(some).flat();
        const bytes = forms[form](`\ufeff${lines.join('\r\n')}\r\n`);
        expect(await read(zip ? gzipSync(bytes) : bytes)).toEqual(lines);
      }),
      { numRuns: 15 },
    );
  });

  it('reads joined gzip members', async () => {
    expect(await read(Buffer.concat([gzipSync('a\nb'), gzipSync('c\n')]))).toEqual(['a', 'bc']);
  });

  it('reads a named encoding, unless a byte-order mark says otherwise', async () => {
    expect(await read(latin1('\x80 caf\xe9'), { encoding: 'Windows-1252' })).toEqual(['€ café']);
    expect(await read(latin1('\x93\xfa\x96\x7b\n'), { encoding: 'shift_jis' })).toEqual(['日本']);
    expect(await read('\ufeffcafé', { encoding: 'latin1' })).toEqual(['café']);
  });

  it.skipIf(process.platform === 'win32')('answers a pipe line by line', async () => {
    const path = scratch()('pipe');
    execFileSync('mkfifo', [path]);
    const batches = readLines(path)[Symbol.asyncIterator]();
    const first = batches.next();
    const pipe = await open(path, 'w');
    await pipe.write('\n');
    expect((await first).value).toEqual(['']);
    await pipe.write('b\nc');
    expect((await batches.next()).value).toEqual(['b']);
    await pipe.close();
    expect((await batches.next()).value).toEqual(['c']);
  });

  it.each([
    ['a bad byte', latin1(`${'fine\n'.repeat(30000)}caf\xe9\nx\n`), /text, line 30001: .*UTF-8.*--encoding/],
    ['a character cut short', latin1('a\n\xe6\x97'), /line 2: .*UTF-8/],
    ['a lone surrogate', utf16le('\ufeffa\nb\n\udc00\n'), /line 3: .*UTF-16LE/],
    ['unmarked UTF-16', utf16le('hello\n'), /line 1: .*--encoding.*utf-16le/],
    ['gzip cut short', gzipSync('hello\n').subarray(0, -5), /text: the gzip data is cut short/],
    ['gzip with a wrong checksum', gzipSync('hello\n').fill(1, 18), /gzip/],
    ['an endless line', gzipSync(`a\n${'b'.repeat(16_000_001)}`), /line 2: .*16 million/],
  ])('refuses %s', async (_, content, message) => {
    const error = await read(content).catch((error) => error);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
  });

  it('refuses a folder, a missing file and an unknown encoding', async () => {
    const path = scratch();
    await expect(readAllLines(path())).rejects.toThrow(/it is a folder/);
    await expect(readAllLines(path('gone'))).rejects.toThrow(/cannot read .*gone: no such file/);
    await expect(read('', { encoding: 'klingon' })).rejects.toThrow(/unknown encoding "klingon"/);
  });
});
