import { expect, it } from 'vitest';
import { primaryLanguage } from './language-code.ts';

it.each([
  ['EN-us', 'en'],
  ['en_GB.UTF-8', 'en'],
  ['eng', 'en'],
  ['zh-Hant', 'zh'],
  ['cmn', 'zh'],
  ['chi', 'zh'],
  ['jpn', 'ja'],
  ['JP', 'ja'],
  ['arb_Arab', 'ar'],
  ['Italian', 'it'],
  ['quc', 'quc'],
  ['source1', 'source1'],
  ['constructor', 'constructor'],
  ['', ''],
])('reads %j as %j', (code, primary) => {
  expect(primaryLanguage(code)).toBe(primary);
});
