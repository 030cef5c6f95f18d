import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../../test/support/files.ts';
import { decode } from '../../../documents/encoding.ts';
import { DECLARATION, inherited, parseXml, textOf } from '../../../documents/xml/tree.ts';
import { readXmlUnits } from './xml-units.ts';

async function unitsIn(bytes, encoding?) {
  const format = { name: 'a list', roots: ['a'], units: ['b'], read: (unit) => [unit] };
  const units = [];
  for await (const batch of readXmlUnits(scratch({ a: bytes })('a'), format, { encoding }))
    units.push(...batch);
  return units;
}

it('streams units across chunks of the file, with their ancestors', async () => {
  const units = await unitsIn(`<a l="x">${'<b>é&amp;<c>😀</c></b>'.repeat(9000)}</a>`);
  expect(units.map((unit) => textOf(unit) + inherited(unit, 'l'))).toEqual(Array(9000).fill('é&😀x'));
  expect(units[0].parent.children).toEqual([]);
});

const declared = (name, gap = '') =>
  `<?xml version="1.0" encoding="${name}"?><!--${gap}--><a><b>café</b></a>`;

describe.each([
  ['a corpus', async (bytes, encoding?) => textOf((await unitsIn(bytes, encoding))[0])],
  ['a gzipped corpus', async (bytes, encoding?) => textOf((await unitsIn(gzipSync(bytes), encoding))[0])],
  [
    'a document',
    async (bytes, encoding?) =>
      textOf(parseXml('a', decode(Buffer.from(bytes), DECLARATION, { name: 'a', encoding }).text)),
  ],
])('the encoding of %s', (_, read) => {
  it.each([
    ['UTF-16LE', Buffer.from(`\ufeff${declared('utf-8')}`, 'utf16le'), 'shift_jis'],
    ['UTF-16BE', Buffer.from(`\ufeff${declared('utf-16')}`, 'utf16le').swap16(), undefined],
    ['unmarked UTF-16', Buffer.from(declared('utf-16'), 'utf16le'), 'utf-16le'],
    ['a declared encoding', Buffer.from(declared('ISO-8859-1'), 'latin1'), 'shift_jis'],
    ['declared UTF-8', declared('UTF-8'), 'windows-1252'],
    ['an undeclared encoding', Buffer.from('<a><b>café</b></a>', 'latin1'), 'windows-1252'],
    ['a false claim of UTF-8', Buffer.from(declared('utf-8'), 'latin1'), 'windows-1252'],
    ['UTF-8 that claims UTF-16', declared('utf-16'), undefined],
    ['UTF-8 that claims a legacy encoding', declared('windows-1251', ' '.repeat(30000)), undefined],
  ])('reads %s', async (_, bytes, encoding) => expect(await read(bytes, encoding)).toBe('café'));

  it.each([
    [Buffer.from(`<a>${'x\n'.repeat(50000)}café</a>`, 'latin1'), /line 50001: .*UTF-8.*--encoding/],
    [Buffer.from('<a/>', 'utf16le'), /--encoding.*utf-16le/],
    ['<?xml version="1.0" encoding="x"?><a/>', /unknown encoding "x"/],
  ])('names the cause of bad text %#', (bytes, message) => expect(read(bytes)).rejects.toThrow(message));
});
