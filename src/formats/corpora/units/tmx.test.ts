import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPairs, tmx } from '../../../../test/support/bilingual.ts';
import { formatTmx } from './tmx.ts';

const CLEAN = tmx([{ en: 'coffee', it: 'caffè' }]);
const read = (units, options?) => readPairs({ 'a.tmx': tmx(units) }, options);

describe('TMX', () => {
  it.each([
    ['gzip and capitals', { 'a.TMX.gz': gzipSync(CLEAN) }],
    ['UTF-16', { 'a.tmx': Buffer.from(`\ufeff${CLEAN}`, 'utf16le') }],
    ['version 1.1', { 'a.tmx': `<!DOCTYPE tmx SYSTEM "tmx11.dtd">${CLEAN.replaceAll('xml:lang', 'lang')}` }],
    ['notes', { 'a.tmx': CLEAN.replaceAll('<seg>', '<note>n</note><prop type="x">p</prop><seg>\n  ') }],
    ['codes as people write them', { 'a.tmx': tmx([{ ita: 'caffè', EN_us: 'coffee' }]) }],
  ])('reads %s', async (_, files) => {
    expect(await readPairs(files)).toEqual({ pairs: [['coffee', 'caffè']], notes: [] });
  });

  it('picks two of many languages, and counts what lacks one', async () => {
    const units = [{ de: 'x', it: 'b', en: 'a' }, { en: 'c', de: 'x' }, { en: 'd', it: ' ' }, { de: 'x' }];
    expect(await read(units)).toEqual({
      pairs: [['a', 'b']],
      notes: ['a.tmx: read 1 pair; left out 2 untranslated units'],
    });
  });

  it.each([
    ['en-US', 'en_gb', 'us', 'gb'],
    ['en', 'zh', 'us', 'cn'],
    ['en-AU', 'zh-Hant', 'gb', 'tw'],
    ['zh-HK', 'sr-Latn', 'tw', 'latin'],
  ])('takes the closest codes to %s and %s', async (from, to, ...pair) => {
    const unit = {
      'en-GB': 'gb',
      'en-US': 'us',
      'zh-TW': 'tw',
      'zh-CN': 'cn',
      'sr-RS': 'rs',
      'sr@latin': 'latin',
    };
    expect((await read([unit], { from, to })).pairs).toEqual([pair]);
  });

  it.each([
    ['a <bpt i="1">&lt;b></bpt>big<ept i="1">&lt;/b></ept> cat', 'a big cat'],
    ['<bpt i="1">{\\b </bpt>C<ept i="1">}</ept>a<hi>t</hi><ut>&lt;/i></ut>s', 'Cats'],
    ['one<ph>&lt;br/></ph>two.<ph/><ph/>Three<ph/>!', 'one two. Three!'],
    ['one<ept i="1">&lt;/li></ept><bpt i="2">&lt;li></bpt>two', 'one two'],
    ['one<it pos="begin" type="x-td"/>two', 'one two'],
    ['see <ph>&lt;img alt="<sub>a cat</sub>"></ph> (<ph/>this)', 'see (this)'],
    ['猫<ph/>です。<ph/>犬', '猫です。犬'],
    ['a\n\tb<![CDATA[ & <c>]]>\u00a0d', 'a b & <c>\u00a0d'],
  ])('takes the words of %s', async (en, text) =>
    expect((await read([{ en, it: 'x' }])).pairs).toEqual([[text, 'x']]),
  );

  it.each([
    [tmx([{ 'EN-us': 'a', 'de-de': 'b' }]), {}, /a\.tmx holds en-US and de-DE, not en and it/],
    [tmx([{ en: 'a', 'zh-TW': 'b' }]), { to: 'zh-CN' }, /holds en and zh-TW/],
    [CLEAN.replace(' xml:lang="it"', ''), {}, /line 2: this <tuv> names no language/],
    [CLEAN.slice(0, -6), {}, /line 3, column 7: broken XML/],
    ['<html/>', {}, /not TMX: its root element is <html>/],
  ])('refuses %j', (text, options, message) =>
    expect(readPairs({ 'a.tmx': text }, options)).rejects.toThrow(message),
  );

  it('reads back what it writes', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'aé<>&"]😀'), minLength: 1 });
    const pairs = fc.sample(fc.tuple(text, text), 200);
    const written = formatTmx(
      pairs.map(([source, target]) => ({ source, target })),
      { from: 'en_us', to: 'it' },
    );
    expect(written).toContain('srclang="en-US"');
    expect((await readPairs({ 'a.tmx': written })).pairs).toEqual(pairs);
  });
});
