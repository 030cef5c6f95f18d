import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { hasShared, scratch, shared } from '../../../test/support/files.ts';
import { UserError } from '../../base/errors.ts';
import { readCorpora } from './index.ts';

const IT = 'ciao\ngrazie\n';
const EN = 'hello\nthanks\n';
const ROWS = 'ciao\thello\ngrazie\tthanks\n';
const REVERSED = 'hello\tciao\nthanks\tgrazie\n';
const CLEAN = { source: ['ciao', 'grazie'], targets: [['hello', 'thanks']] };

async function read(files, names = Object.keys(files), from = 'it', to = 'en') {
  const corpora = await readCorpora(names.map(scratch(files)), { from, to });
  return corpora.map(({ source, targets }) => ({ source, targets }));
}
const readRows = async (text, from?, to?) => (await read({ 'a.tsv': text }, undefined, from, to))[0];

describe('line-aligned files', () => {
  it.each([
    ['a stem', { 'a.it': IT, 'a.en': EN, 'a.oracle.it': 'x', 'a.fr': 'x', 'a.it-en': 'x' }, ['a']],
    ['a stem as the shell completes it', { 'a.it': IT, 'a.en': EN }, ['a.']],
    ['a stem beside a folder', { 'a.it': IT, 'a.en': EN, 'a/b': '' }, ['a']],
    ['a stem with dots', { 'a.en-it.it': IT, 'a.en-it.en': EN }, ['a.en-it']],
    ['gzip, capitals and regions', { 'a.IT.gz': gzipSync(IT), 'a.en_GB': EN }, ['a']],
    ['the exact code before a regional one', { 'a.it': IT, 'a.en': EN, 'a.en-GB': 'x' }, ['a']],
    ['two files of any name', { one: IT, 'two.txt': EN }, undefined],
    ['two files the other way round', { 'a.en': EN, 'b.it': IT }, undefined],
    ['one telling extension', { 'a.txt': EN, 'b.it': IT }, undefined],
    ['surplus blank lines at the end', { 'a.it': `${IT}\n \n`, 'a.en': EN.trim() }, ['a']],
  ])('reads %s', async (_, files, names) => expect(await read(files, names)).toEqual([CLEAN]));

  it('reads files whose every line ends with CR alone', async () => {
    const expected = { source: ['a', 'b', 'c'], targets: [['x', 'y', 'z']] };
    expect(await read({ 'a.it': 'a\rb\rc\r', 'a.en': 'x\ny\nz\n' })).toEqual([expected]);
    expect(await readRows('a\tx\rb\ty\rc\tz')).toEqual(expected);
    expect(await readRows('a\tx\rb\ty\r')).toEqual(await readRows('a\tx\nb\ty\n'));
  });

  it('keeps blank lines and tabs in their places', async () => {
    expect(await read({ 'a.it': 'a\tb\n\n\n', 'a.en': '\nc\n\n' })).toEqual([
      { source: ['a\tb', '', ''], targets: [['', 'c', '']] },
    ]);
  });

  it('orders references by number, from a stem or a wildcard', async () => {
    const files = { 'a.en.10': 'ten', 'a.en.2.gz': gzipSync('two'), 'a.it': 'uno' };
    for (const names of [['a'], undefined]) {
      expect(await read(files, names)).toEqual([{ source: ['uno'], targets: [['two'], ['ten']] }]);
    }
  });

  it('tells two regions of one language apart', async () => {
    expect(await read({ 'a.pt-br': IT, 'a.pt_PT': EN }, ['a'], 'pt-BR', 'pt-PT')).toEqual([CLEAN]);
  });

  it('reads several corpora, and says where each came from', async () => {
    const path = scratch({ 'a.it': IT, 'a.en': EN, 'b.txt': ROWS, 'c.txt': ROWS, 'd.en': EN, e: IT });
    const corpora = await readCorpora(['a', 'b.txt', 'c.txt', 'd.en', 'e'].map(path), {
      from: 'it',
      to: 'en',
    });
    const files = [['a.it', 'a.en'], ['b.txt'], ['c.txt'], ['e', 'd.en']];
    expect(corpora).toMatchObject(files.map((names) => ({ ...CLEAN, files: names.map(path) })));
  });

  it.skipIf(!hasShared)('keeps Fisher aligned in spite of its bare carriage returns', async () => {
    const [{ source, targets }] = await readCorpora([shared('data/fisher-es-en/dev')], {
      from: 'es',
      to: 'en',
    });
    expect([source, ...targets].map((lines) => lines.length)).toEqual(Array(5).fill(1000));
  });
});

describe('tab-separated files', () => {
  it.each([
    ['bare rows', ROWS],
    ['gzip', gzipSync(ROWS)],
    ['UTF-16 from a spreadsheet', Buffer.from(`\ufeff${ROWS.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['codes as the header', `it\ten\n${ROWS}`],
    ['a header the other way round', `EN-us\t IT \n${REVERSED}`],
    ['names as the header', `English\tItaliano\n${REVERSED}`],
    ['roles as the header', `Target text\tSource text\n${REVERSED}`],
    ['languages before roles', `Source (en)\tTarget (it)\n${REVERSED}`],
    ['a title', `Phrases\t\nExported\ttoday\n\nit\ten\n${ROWS}`],
    ['other languages', 'fr\ten\tit\nsalut\thello\tciao\nmerci\tthanks\tgrazie\n'],
    ['attribution', 'ciao\thello\tCC-BY\ngrazie\tthanks\tCC-BY\n'],
    ['sentence numbers', '1\tciao\t7\thello\n2\tgrazie\t8\tthanks\n'],
    ['every cell quoted', '"it"\t"en"\n"ciao"\t"hello"\n"grazie"\t"thanks"\n'],
  ])('reads %s', async (_, text) => expect(await readRows(text)).toEqual(CLEAN));

  it('keeps empty and short rows in their places', async () => {
    expect(await readRows('a\tb\n\nc\n\td\n')).toEqual({
      source: ['a', '', 'c', ''],
      targets: [['b', '', '', 'd']],
    });
  });

  it.each([
    ['"Ciao"\t"Hello"\nno\tno', ['"Ciao"', 'no']],
    ['"Sì, ciao"\tHello\nno, no\tno', ['"Sì, ciao"', 'no, no']],
    ['"Ciao\tHello\naddio"\tbye', ['"Ciao', 'addio"']],
    ['"Ciao", disse\tHello\n"no\tno', ['"Ciao", disse', '"no']],
    ['"Disse ""ciao"""\tHello\nno\tno', ['Disse "ciao"', 'no']],
    ['"Sì, ciao"\tHello\nno\tno', ['Sì, ciao', 'no']],
    ['"due\nrighe"\ttwo lines\nno\tno', ['due righe', 'no']],
  ])("tells quotation from a spreadsheet's quoting in %j", async (text, source) => {
    expect((await readRows(text)).source).toEqual(source);
  });

  it('does not take short words for a header', async () => {
    expect((await readRows('No\tno\n')).source).toEqual(['No']);
    expect((await readRows('per\tto\n')).source).toEqual(['per']);
  });

  it('goes by the scripts when there is no header', async () => {
    const expected = { source: ['行け。', 'CDです'], targets: [['Go.', 'A CD']] };
    expect(await readRows('Go.\t行け。\nA CD\tCDです\n', 'ja')).toEqual(expected);
    expect(await readRows('行け。\tGo.\nCDです\tA CD\n', 'ja')).toEqual(expected);
    expect((await readRows('ike\tGo.\n', 'ja')).source).toEqual(['ike']);
    expect(await read({ a: 'Go.\nA CD', b: '行け。\nCDです' }, undefined, 'ja')).toEqual([expected]);
  });
});

describe('refusals', () => {
  it.each([
    [{ 'a.it': IT, 'a.en': 'hello\n' }, ['a'], /a\.it has 2 lines but .*a\.en has 1 line\./],
    [{ 'a.it': `${IT}\n`, 'a.en': 'hello\n\n' }, ['a'], /has 3 lines but .* has 2 lines/],
    [{ 'a.it': IT, 'a.en': EN, 'a.en.gz': '' }, ['a'], /a\.en and .*a\.en\.gz could each be the en side/],
    [{ 'a.it': IT, 'a.en': EN, 'a.en.0': EN }, ['a'], /could each be/],
    [{ 'a.it': IT }, ['a'], /but no .*a\.en\. Check --to/],
    [{ 'a.it': IT }, undefined, /one side of a corpus/],
    [{ 'a.en': EN, 'b.en': EN }, undefined, /are both en/],
    [{}, ['a'], /cannot find the corpus/],
    [{ a: '' }, ['a/b/c'], /cannot find the corpus/],
    [{ 'data/dev.it': IT }, ['data'], /is a folder.*data\/dev$/],
    [{ 'a.tsv': 'ciao;hello, you\ngrazie;thanks\n' }, undefined, /no tabs.*semicolons/],
    [{ 'a.txt': 'ciao ||| hello\n' }, undefined, /no tabs.*\|\|\|/],
    [{ 'a.tsv': `German\tEnglish\n${ROWS}` }, undefined, /line 1: the header names German and English/],
    [{ 'a.tsv': 'it\ten-GB\ten-US\n' }, undefined, /"en-GB" and "en-US" could each be en/],
    [{ 'a.JSONL.gz': '' }, undefined, /cannot read a corpus from a \.jsonl file/],
    [{ 'a.JSON.gz': '' }, undefined, /holds one language\. Give its translation too/],
    [{ 'a.csv': IT, 'b.csv': EN }, undefined, /a\.csv has text for only one language/],
  ])('refuses %j', async (files, names, message) => {
    const error = await read(files, names).catch((error) => error);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
  });

  it('refuses one language on both sides', async () => {
    await expect(read({}, ['a'], 'en', 'EN')).rejects.toThrow(/--from and --to are both/);
  });
});
