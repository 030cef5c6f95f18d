import { expect, test } from 'vitest';
import { UNSPACED } from './characters.ts';

test('the unspaced letters are those that Unicode gives to their scripts', () => {
  const scripts = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
  const named = String.raw`[${scripts}&&[\p{L}\p{Nl}]]`;
  const inOneAlone = new RegExp(`[[${named}--${UNSPACED}][${UNSPACED}--${named}]]`, 'v');
  const codes = Array.from({ length: 0x40000 }, (_, code) => code);
  expect(codes.filter((code) => inOneAlone.test(String.fromCodePoint(code)))).toEqual([]);
});
