import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasShared, shared } from '../../../test/support/files.ts';
import { readCorpora } from './index.ts';

/** Pairs as the Translate Toolkit counts them, or lxml for XLIFF 2, or msgfmt for PO. */
const COUNTS = {
  'en ja': {
    'ChangeTracking_Trados_1.sdlxliff': 5,
    'ChangeTracking_memoQ_1.mqxliff': 5,
    'The_Man_in_the_Moon_txt.txlf': 7,
  },
  'en fr': {
    'Language_Support.doc.sdlxliff': 3,
    'everything-core.xlf': 2,
    'sourceOnly.xlf': 0,
    'withMatches.xlf': 1,
    'ImportTest2A.tmx': 7,
  },
  'en-US en-GB': { 'ImportTest1C.tmx': 3, 'ImportTest1F.tmx': 3, 'ImportTest1G.tmx': 3 },
  'de en': { 'XuanZang.tmx': 51, 'file-xliff-BUGS1221.xlf': 4 },
  'ru en': { 'my_memory.tmx': 113 },
  'en ca': { 'test-match-stat-en-ca.tmx': 259, 'test-match-stat-en-ca11.tmx': 259 },
  'en be': { 'file-POFilter-be.po': 885, 'file-POFilter-be-utf8.po': 885, 'file-POFilter-multilines.po': 2 },
};

describe.skipIf(!hasShared)("files from translators' tools", () => {
  const cases = Object.entries(COUNTS).flatMap(([languages, files]) =>
    Object.entries(files).map(([name, count]) => [name, count, ...languages.split(' ')]),
  );

  it.each(cases)('finds in %s its %i pairs', async (name, count, from, to) => {
    const folder = shared('data/formats');
    const path = readdirSync(folder, { recursive: true }).find((file) => basename(file) === name);
    const [{ source }] = await readCorpora([join(folder, path)], { from, to });
    expect(source).toHaveLength(count);
  });
});
