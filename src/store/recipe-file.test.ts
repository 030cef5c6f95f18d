import { expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { readSettings } from './recipe-file.ts';

const TEXT = '// più veloce\r\n{ "extends": "baseline" }';

it.each([
  ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['a legacy encoding', Buffer.from(TEXT, 'latin1')],
])('reads settings saved in %s', (_, bytes) => {
  expect(readSettings(scratch({ a: bytes })('a'))).toEqual({ extends: 'baseline' });
});
