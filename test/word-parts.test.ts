import { beforeAll, expect, test } from 'vitest';
import { range } from '#internal/base/lists';
import { Random } from '#internal/base/random';
import { train } from '#internal/index';
import { loadModel } from '#internal/store/model-folder';
import { Translator } from '#internal/translate/translator';
import { scratch } from './support/files.ts';

// A model-written pair of languages. One has prepositions, and the other has prefixes in their place.
const random = new Random(1);
const invent = () =>
  range(3)
    .map(() => 'bdfghlmpstvz'[random.below(12)] + 'aeiou'[random.below(5)])
    .join('');
const NOUNS = range(120).map(() => [`${invent()}r`, invent()]);
const PREFIXES = Object.entries({ to: 'ku', with: 'nga', of: 'wa', from: 'yo', in: 'ezi' });

const pairOf = (noun, nth) => [
  `We go ${PREFIXES[nth][0]} ${NOUNS[noun][0]}.`,
  `Siya ${PREFIXES[nth][1]}${NOUNS[noun][1]}.`,
];
const seen = NOUNS.flatMap((_, noun) =>
  range(5).flatMap((nth) => (nth === noun % 5 ? [] : [pairOf(noun, nth)])),
);
const unseen = range(20).map((noun) => pairOf(noun, noun % 5));

const path = scratch({ 'train.tsv': seen.map((pair) => `${pair.join('\t')}\n`).join('') });
let model;

beforeAll(async () => {
  const recipe = { extends: 'baseline', wordParts: {}, tuning: { rounds: 0 } };
  await train({ corpus: path('train.tsv'), from: 'en', to: 'zu', recipe, out: path('model'), threads: 1 });
  model = await loadModel(path('model'));
});

test('forms that training never saw are built, and said to be', async () => {
  const translator = await Translator.fromModel(model);
  expect(unseen.map(([source]) => translator.translate(source))).toEqual(unseen.map(([, target]) => target));
  const [source, target] = unseen[0];
  const built = translator.explain(source).phrases.filter(({ origin }) => origin === 'built');
  expect(built.map(({ target: text }) => text)).toEqual([expect.stringContaining(target.slice(5, -1))]);
});

test('a built form is flagged, and less sure than one that was seen', async () => {
  const translator = await Translator.fromModel(model, { memory: false });
  const [built, known] = [unseen[0], seen[0]].map(([source]) => translator.explain(source));
  expect(built.flags).toMatchObject([{ kind: 'built', targetRange: [5, built.text.length - 1] }]);
  expect(known.flags).toEqual([]);
  expect(built.words[1].confidence).toBeLessThan(known.words[1].confidence / 2);
});

test('an affix clings by a hyphen to a term or a placeholder, but not to an address', async () => {
  const translator = await Translator.fromModel(model);
  expect(translator.translate('We go to {name}.')).toBe('Siya ku-{name}.');
  expect(translator.translate('We go to a@example.org.')).toContain(' a@example.org');
  translator.setGlossary([{ source: NOUNS[1][0], target: 'ikhaya' }]);
  expect(translator.explain(`We go to ${NOUNS[1][0]}.`)).toMatchObject({
    text: 'Siya ku-ikhaya.',
    flags: [],
  });
});

test('completion gives whole words', async () => {
  const translator = await Translator.fromModel(model);
  const [source, target] = unseen[1];
  expect(translator.complete(source, 'Hamba ')).toBe(target.replace('Siya', 'Hamba'));
  expect(translator.complete(source, 'Hamba ng')).toBe(target.replace('Siya', 'Hamba'));
});
