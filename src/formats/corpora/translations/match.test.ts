import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../../test/support/files.ts';
import { findPairs } from './index.ts';

async function matched(names, [original, translation] = ['', ''], languages = { from: 'en', to: 'de' }) {
  const path = scratch(Array.isArray(names) ? Object.fromEntries(names.map((name) => [name, 'x'])) : names);
  const notes = [];
  const pairs = await findPairs([path(original), path(translation)], {
    ...languages,
    note: (text) => notes.push(text),
  });
  return { pairs: pairs.map((pair) => pair.map((one) => relative(path(), one))), notes: notes.join('\n') };
}

describe('matching files by name', () => {
  it.each([
    ['a/guide.md', 'b/guide.md'],
    ['a/it/design.md', 'b/it/design.md'],
    ['a/Report_EN.docx', 'b/Report_DE.docx'],
    ['a/Report.docx', 'b/Report_EN_DE.docx'],
    ['a/Report.docx', 'b/report (German).docx'],
    ['a/Report english.docx', 'b/Report Deutsch.odt'],
    ['a/Report.docx', 'b/Report - translated.docx'],
    ['a/eng-manual.txt', 'b/deu-manual.txt'],
    ['a/book.en', 'b/book.de'],
    ['a/Café.md', 'b/Cafe\u0301.md'],
  ])('%s goes with %s', async (...pair) => {
    expect((await matched([...pair, 'a/other.md', 'b/else.md'], ['a', 'b'])).pairs).toEqual([pair]);
  });

  it.each([
    ['en.json', 'de.json', 'fr.json'],
    ['values/strings.xml', 'values-de/strings.xml', 'values-de-rAT/strings.xml'],
    ['Base.lproj/A.strings', 'de.lproj/A.strings', 'fr.lproj/A.strings'],
    ['App.resx', 'App.de-DE.resx', 'App.da.resx'],
    ['m.properties', 'm_de.properties', 'm_de_CH.properties'],
    ['en-us/index.html', 'de-de/index.html', 'fr-fr/index.html'],
    ['guide.md', 'de/guide.md', 'fr/guide.md'],
  ])('in one folder, %s goes with %s and not %s', async (...names) => {
    const { pairs, notes } = await matched(names);
    expect(pairs).toEqual([names.slice(0, 2)]);
    expect(notes).toContain(names[2]);
  });

  it('tells regions apart', async () => {
    const { pairs } = await matched(['zh_CN.json', 'zh_TW.json', 'en.json'], undefined, {
      from: 'zh-CN',
      to: 'zh-TW',
    });
    expect(pairs).toEqual([['zh_CN.json', 'zh_TW.json']]);
  });

  it('takes a folder inside the other, and patterns', async () => {
    const names = ['docs/a.md', 'docs/out/a.md', 'docs/logo.png'];
    expect((await matched(names, ['docs', 'docs/out'])).pairs).toEqual([names.slice(0, 2)]);
    expect((await matched(names, ['docs/*.md', 'docs/out/*.md'])).pairs).toEqual([names.slice(0, 2)]);
  });

  it('matches scripture by its book', async () => {
    const files = {
      'a/41MATWEB.SFM': '\\id MAT',
      'a/42MRKWEB.SFM': '\\id MRK',
      'b/1.usfm': '\\id MRK',
      'b/2.usfm': '\\id MAT',
    };
    expect((await matched(files, ['a', 'b'])).pairs).toEqual([
      ['a/41MATWEB.SFM', 'b/2.usfm'],
      ['a/42MRKWEB.SFM', 'b/1.usfm'],
    ]);
  });

  it('refuses rivals, and sides that are named the other way round', async () => {
    await expect(matched(['a/x.md', 'b/x_de.md', 'b/x.de.md'], ['a', 'b'])).rejects.toThrow(
      'no files whose names match',
    );
    await expect(matched(['en/x.md', 'de/x.md'], ['de', 'en'])).rejects.toThrow('Swap them');
  });
});
