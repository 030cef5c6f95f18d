import { expect, test } from 'vitest';
import { readPairs } from '../../../test/support/bilingual.ts';
import { translated } from '../../../test/support/documents.ts';

const tmx = (...units) =>
  `<tmx><header srclang="EN-US"/><body>${units.map((unit) => `<tu>${unit}</tu>`).join('')}</body></tmx>`;
const tuv = (language, text, more = '') => `<tuv xml:lang="${language}"${more}><seg>${text}</seg></tuv>`;
const DRAFT = ' creationtool="tsuji" creationid="MT!"';

test('missing and empty targets are filled, and all else stays', async () => {
  const tagged =
    tuv('EN-US', 'a <bpt i="1">&lt;b></bpt>b<ept i="1">&lt;/b></ept> <hi>c</hi>') + tuv('fr', 'x');
  const [done, other, plain] = [
    tuv('en', 'a b') + tuv('IT-IT', 'x'),
    tuv('de', 'a b'),
    tuv('en', 'c &amp; d'),
  ];
  const target = '<hi>C</hi> <bpt i="1">&lt;b></bpt>B<ept i="1">&lt;/b></ept> A';
  expect(await translated('tmx', tmx(tagged, done, other, plain + tuv('it', ' ')))).toBe(
    tmx(tagged + tuv('IT-IT', target, DRAFT), done, other, plain + tuv('it', 'D &amp; C', DRAFT)),
  );
});

test('another variety of the target language is no translation', async () => {
  const unit = tuv('en', 'a') + tuv('pt-PT', 'x');
  expect(await translated('tmx', tmx(unit), { to: 'pt-BR' })).toBe(tmx(unit + tuv('pt-BR', 'A', DRAFT)));
});

test("the machine's targets are not trained on until someone changes them", async () => {
  const written = await translated('tmx', tmx(tuv('en', 'a') + tuv('fr', 'x')));
  const pairsOf = async (text, to) => (await readPairs({ 'a.tmx': text }, { from: 'en', to })).pairs;
  expect(await pairsOf(written, 'it')).toEqual([]);
  expect(await pairsOf(written, 'fr')).toEqual([['a', 'x']]);
  expect(await pairsOf(written.replace('creationid', 'changeid="jo" $&'), 'it')).toEqual([['a', 'A']]);
});

test('a memory without the source language is refused', async () => {
  await expect(translated('tmx', tmx(tuv('de', 'a')))).rejects.toThrow(
    'f holds de, but the model translates en to it',
  );
});
