import { expect, test } from 'vitest';
import { projectRoot, scratch } from '../../test/support/files.ts';
import { WordAligner } from './align.ts';

const options = { from: 'it', to: 'en', threads: 1 };
const nouns = { casa: 'house', porta: 'door', barca: 'boat', ['__proto__']: '|||' };
const colours = { rossa: 'red', verde: 'green', nera: 'black' };
const pairs = Object.entries(nouns).flatMap(([nome, noun]) =>
  Object.entries(colours).map(([colore, colour]) => [`${nome} ${colore}`, `${colour} ${noun}`]),
);
const CROSSED = [
  [0, 1],
  [1, 0],
];

test('pairs of strings are aligned, whatever their words', async () => {
  const { links } = await WordAligner.train(pairs, { ...options, pretokenized: true });
  expect([...links]).toEqual(pairs.map(() => CROSSED));
});

test('a saved aligner reads raw text as it did in training, and tells where its tokens are', async () => {
  const path = scratch()('aligner');
  await (await WordAligner.train(pairs.slice(1, 9), options)).aligner.save(path);
  const { source, links } = (await WordAligner.load(path)).align('Casa  ROSSA', 'red house');
  expect(links).toEqual(CROSSED);
  expect(source).toMatchObject([
    { text: 'casa', start: 0, end: 4 },
    { text: 'rossa', start: 6, end: 11 },
  ]);
});

test('an aligner that release 0.2.0 saved aligns as it did', async () => {
  const aligner = await WordAligner.load(`${projectRoot}test/fixtures/format-1.aligner`);
  const { links } = aligner.align('È possibile cambiare camera?', 'Is it possible to change room?');
  expect(links.map((link) => link.join('-')).join(' ')).toBe('0-0 1-1 2-4 3-5 4-6');
});

test.each([
  [[], {}, /no sentence pairs/],
  [['la', 'il'], {}, /pair 1 is not two strings/],
  [pairs, { symmetrize: 'best' }, /unknown symmetrisation "best"/],
  [pairs, { settings: { nullProbability: 1 } }, /nullProbability/],
  [pairs, { to: undefined }, /from and to/],
])('misuse is refused: %#', (given, wrong, message) =>
  expect(WordAligner.train(given, { ...options, ...wrong })).rejects.toThrow(message),
);
