import { describe, expect, test } from 'vitest';
import { readPairs } from '../../../test/support/bilingual.ts';
import { extract, translated } from '../../../test/support/documents.ts';

const one = (units, spaces = '') =>
  `<xliff version="1.2"${spaces}><file source-language="en" target-language="it"><body>${units}</body></file></xliff>`;
const unit = (rest = '') => `<trans-unit><source>a</source>${rest}</trans-unit>`;
const PHRASE = ' xmlns:m="http://www.memsource.com/mxlf/2.0"';
const FILES = {
  '1.2': one(unit()),
  '2': '<xliff version="2.0" srcLang="en" trgLang="it"><file><unit><segment><source>a</source></segment></unit></file></xliff>',
  Trados: one(
    unit(
      '<seg-source><mrk mtype="seg" mid="1">a</mrk></seg-source><sdl:seg-defs><sdl:seg id="1"/></sdl:seg-defs>',
    ),
  ),
  memoQ: one(unit(), ' xmlns:mq="MQXliff"'),
  Phrase: one(unit(), PHRASE),
};
const filled = async (kind, fields) =>
  Buffer.from(
    (await extract('xliff', FILES[kind])).merge([{ inlines: ['x'], confidence: 0.5, ...fields }]),
  ).toString();

describe.each([
  ['1.2', 'state-qualifier="exact-match"'],
  ['2', 'subState="tsuji:needs-review-exact-match"'],
  ['Trados', 'origin="tm"'],
  ['memoQ', 'mq:status="PreTranslated"'],
  ['Phrase', 'm:trans-origin="tm"'],
])('%s', (kind, mark) => {
  test("a stored translation is not marked as the machine's", async () => {
    const isMachines = /"mt["-]|Machine/;
    expect(await filled(kind, {})).toMatch(isMachines);
    expect(await filled(kind, { stored: true })).not.toMatch(isMachines);
    expect(await filled(kind, { stored: true })).toContain(mark);
  });

  test('only a reviewed one is trained on', async () => {
    const pairsOf = async (fields) => (await readPairs({ 'a.xlf': await filled(kind, fields) })).pairs;
    expect([await pairsOf({}), await pairsOf({ stored: true }), await pairsOf({ reviewed: true })]).toEqual([
      [],
      [],
      [['a', 'x']],
    ]);
  });
});

test.each([
  [
    '1.2',
    '<alt-trans match-quality="80" origin="old.tmx"><source>a &lt;</source><target>y &amp;</target></alt-trans>',
  ],
  [
    '2',
    '<mtc:match ref="#s1" type="tm" origin="old.tmx" similarity="80"><source>a &lt;</source><target>y &amp;</target></mtc:match>',
  ],
])('near matches in %s', async (kind, expected) => {
  const matches = [{ source: 'a <', target: 'y &', similarity: 80, origin: 'attached', file: 'old.tmx' }];
  expect(await filled(kind, { matches })).toContain(expected);
});

describe('Phrase', () => {
  const source = '<source>a {b>b&lt;b} {1>c&lt;1}{2} d</source>';

  test('tags move with their words, and locked units stay', async () => {
    const locked = '<trans-unit m:locked="true"><source>e f</source><target/></trans-unit>';
    const written = await translated(
      'xliff',
      one(`<trans-unit>${source}<target/></trans-unit>${locked}`, PHRASE),
    );
    expect(written).toMatch(/>D \{1&gt;C(?:&lt;1\}\{2\}|\{2\}&lt;1\}) \{b&gt;B&lt;b\} A<\/target>/);
    expect(written).toContain(locked);
  });

  test('confirmed units are trained on, without their tags', async () => {
    const units = ['0', '2'].map(
      (step) =>
        `<trans-unit m:confirmed="${step}">${source}<target>{i>x&lt;i}{2}y${step}</target></trans-unit>`,
    );
    expect((await readPairs({ 'a.mxliff': one(units.join(''), PHRASE) })).pairs).toEqual([
      ['a b c d', 'x y2'],
    ]);
  });
});
