import { describe, expect, it } from 'vitest';
import { readPairs } from '../../../../test/support/bilingual.ts';

const version1 = (body, languages = 'source-language="en-US" target-language="it"') => ({
  'a.xlf': `<xliff version="1.2"><file ${languages}><body><group>${body}</group></body></file></xliff>`,
});
const unit = (own = '', target = '') =>
  `<trans-unit ${own}><source>cat</source><target ${target}>gatto</target><alt-trans><source>x</source><target>y</target></alt-trans></trans-unit>`;

describe('XLIFF', () => {
  it.each([
    ['', ''],
    ['approved="no"', 'state="translated"'],
    ['approved="yes"', 'state="needs-review-translation"'],
    ['', 'state="final" state-qualifier="fuzzy-match"'],
    ['mq:status="ManuallyConfirmed"', ''],
    ['mq:status="PartiallyEdited"', ''],
  ])('keeps a unit with %j and %j', async (own, target) => {
    expect(await readPairs(version1(unit(own, target)))).toEqual({ pairs: [['cat', 'gatto']], notes: [] });
  });

  it.each([
    ['', 'state="needs-review-translation"'],
    ['', 'state="new"'],
    ['', 'state-qualifier="mt-suggestion"'],
    ['approved="no"', ''],
    ['mq:status="PreTranslated"', ''],
  ])('leaves out a unit with %j and %j', async (own, target) => {
    expect(await readPairs(version1(unit(own, target)))).toEqual({
      pairs: [],
      notes: ['a.xlf: read 0 pairs; left out 1 fuzzy unit'],
    });
  });

  it('reads either way round, and says what it assumes', async () => {
    const body = unit() + unit('translate="no"');
    expect((await readPairs(version1(body), { from: 'it', to: 'en' })).pairs).toEqual([['gatto', 'cat']]);
    expect(await readPairs(version1(body, 'source-language="it"'))).toEqual({
      pairs: [['gatto', 'cat']],
      notes: ['a.xlf names only one language. The other is taken to be en'],
    });
    await expect(readPairs(version1(body, 'source-language="de"'))).rejects.toThrow(
      /holds de, not en and it/,
    );
  });

  it("pairs Trados's segments by id, without drafts and deletions", async () => {
    const seg = (id, text) => `<mrk mtype="seg" mid="${id}">${text}</mrk>`;
    const edited = '<mrk mtype="x-sdl-deleted">tre</mrk><mrk mtype="x-sdl-added">due</mrk>';
    const body = `<trans-unit><source>all</source>
      <seg-source><g>${seg(1, 'one')} ${seg(2, 'two')}</g>${seg('3_x0020_a', 'three')}${seg(4, 'four')}</seg-source>
      <target>${seg(2, edited)}${seg(1, 'u<mrk mq:tctype="del">x</mrk>no')}${seg('3_x0020_a', 'tre')}${seg(4, '')}</target>
      <sdl:seg-defs><sdl:seg id="1" conf="ApprovedSignOff"/><sdl:seg id="2" conf="Translated"/>
      <sdl:seg id="3 a" conf="Draft"/><sdl:seg id="4"/></sdl:seg-defs></trans-unit>`;
    expect(await readPairs(version1(body))).toEqual({
      pairs: [
        ['one', 'uno'],
        ['two', 'due'],
      ],
      notes: ['a.xlf: read 2 pairs; left out 1 untranslated unit and 1 fuzzy unit'],
    });
  });

  it('reads the segments of version 2', async () => {
    const text = `<x:xliff version="2.0" srcLang="en" trgLang="it"><x:file translate="no"><x:unit translate="yes">
      <mtc:matches><mtc:match><source>x</source><target>y</target></mtc:match></mtc:matches>
      <segment><source>a<ph/><pc>b</pc><sc/>c<ec/></source><target>d<cp hex="0001"/>e</target></segment>
      <ignorable><source>-</source><target>-</target></ignorable>
      <segment state="initial"><source>f</source><target>g</target></segment>
      <segment state="translated" subState="tsuji:needs-review"><source>f</source><target>g</target></segment></x:unit>
      <unit><segment><source>h</source><target>h</target></segment></unit></x:file></x:xliff>`;
    expect(await readPairs({ 'a.xliff': text })).toEqual({
      pairs: [['a bc', 'd e']],
      notes: ['a.xliff: read 1 pair; left out 2 fuzzy units'],
    });
  });
});
