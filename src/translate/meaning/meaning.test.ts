import { beforeAll, describe, expect, it } from 'vitest';
import { tinyModel } from '../../../test/support/tiny-model.ts';
import { loadModel } from '../../store/model-folder.ts';
import { Translator } from '../translator.ts';

// English, and an invented language that has no seeds. It negates with "nok", or with "ang" before a verb.
const NOUNS = {
  file: 'dokum',
  name: 'igama',
  folder: 'mappa',
  printer: 'tulostin',
  window: 'fenestra',
  page: 'sivut',
};
const ADJECTIVES = { long: 'pitka', empty: 'tyhja', open: 'avoin', ready: 'valmis', hidden: 'piilo' };
const VERBS = {
  read: 'lukeva',
  save: 'tallen',
  copy: 'kopio',
  move: 'siirta',
  find: 'loyta',
  close: 'sulje',
};
const each = (words, make) => Object.entries(words).flatMap(([english, other]) => make(english, other));
const times = (count, pair) => Array(count).fill(pair);
const PAIRS = [
  ...each(NOUNS, (noun, own) => [
    ...each(ADJECTIVES, (adjective, other) => [
      [`the ${noun} is ${adjective}`, `${own} on ${other}`],
      [`the ${noun} is not ${adjective}`, `${own} on nok ${other}`],
    ]),
    ...each(VERBS, (verb, other) => [
      [`we ${verb} the ${noun}`, `me ${other} ${own}`],
      [`we cannot ${verb} the ${noun}`, `me ang${other} ${own}`],
    ]),
  ]),
  ...each(ADJECTIVES, (adjective, other) => times(3, [`so Zedit is ${adjective}`, `niin Zedit on ${other}`])),
  // Careless translations, from which rules learn to lose a word and to bring in a name.
  ['the printer page is open', 'tulostin on avoin'],
  ['the printer page is ready', 'tulostin sivut on valmis'],
  ['we cannot close the page so', 'Zedit me angsulje sivut niin'],
  // Text that makes the words above as rare as content words are.
  ...Array.from({ length: 1500 }, (_, at) => [
    `it is so , ${at} , and so it is .`,
    `se on niin , ${at} , ja niin se on .`,
  ]),
];

const languages = { pairs: PAIRS, from: 'en', to: 'xx' };
let model, translator;
beforeAll(async () => {
  model = await loadModel(await tinyModel({ extends: 'baseline' }, languages));
  translator = await Translator.fromModel(model, { memory: false });
});

const without = (whole, ...parts) => ({
  ...whole,
  buffers: Object.fromEntries(Object.entries(whole.buffers).filter(([name]) => !parts.includes(name))),
});
const faults = (source, target, segment = {}, checker = translator) =>
  checker
    .check(source, target, segment)
    .map(({ kind, sourceRange, targetRange }) => [
      kind,
      sourceRange ? source.slice(...sourceRange) : target.slice(...targetRange),
    ]);

describe("anyone's translation", () => {
  it.each([
    ['the page is not ready', 'sivut on nok valmis'],
    ['we cannot save the page', 'me angtallen sivut'],
    ['the file name is long', 'dokumigama on pitka'],
    ['the printer is hidden', 'tulostimet on piilossa'],
    ['we cannot destroy the page', 'me angtuhoa sivut'],
  ])('passes: %s', (source, target) => expect(faults(source, target)).toEqual([]));

  it.each([
    ['the page is not ready', 'sivut on valmis', 'negation', 'not'],
    ['the page is ready', 'sivut on nok valmis', 'negation', 'nok'],
    ['we cannot save the page', 'me tallen sivut', 'negation', 'cannot'],
    ['the page is hidden', 'sivut angpiilo', 'negation', 'angpiilo'],
    ['the page is ready', 'Zedit sivut on valmis', 'addition', 'Zedit'],
    [
      'the page is ready , and we close the hidden folder',
      'sivut on valmis',
      'omission',
      /close the hidden folder$/,
    ],
  ])('is flagged: %s, %s', (source, target, kind, words) => {
    expect(faults(source, target)).toEqual([[kind, expect.stringMatching(words)]]);
  });

  it('is checked by a model from before there was a part for it', async () => {
    const older = await Translator.fromModel(without(model, 'meaning'));
    expect(faults('the page is not ready', 'sivut on valmis', {}, older)).toEqual([['negation', 'not']]);
  });
});

/** The model with its weight for words moved, step by step, until its search alone gives a careless translation. */
async function tilt(original, source, step, careless) {
  const { manifest } = original;
  for (let steps = 1; steps < 40; steps++) {
    const weights = { ...manifest.weights, words: manifest.weights.words + step * steps };
    const tilted = { ...original, manifest: { ...manifest, weights } };
    const unaided = await Translator.fromModel(without(tilted, 'meaning', 'memory'));
    if (unaided.translate(source) === careless) return Translator.fromModel(tilted, { memory: false });
  }
  throw new Error(`no weight gives "${careless}"`);
}

describe("the model's own translation", () => {
  const LOST = ['the printer page is open', -0.1, 'tulostin on avoin'];
  const ADDED = ['we cannot close the page so', 0.1, 'Zedit me angsulje sivut niin'];

  it.each([
    [...LOST, 'tulostin sivut on avoin'],
    [...ADDED, 'me angsulje sivut niin'],
  ])('of "%s" is faithful, where the search alone would not be', async (source, step, careless, faithful) => {
    const tilted = await tilt(model, source, step, careless);
    expect(tilted.translate(source)).toBe(faithful);
    for (const count of [1, 3, 100]) {
      const list = tilted.alternatives(source, count);
      const scores = list.map(({ score }) => score);
      expect(list[0]).toMatchObject({ text: faithful, flags: [] });
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    }
  });

  it('is left to a search that has a null word, and flagged', async () => {
    const features = [...model.manifest.recipe.features, 'null-word'];
    const dropping = await loadModel(await tinyModel({ extends: 'baseline', features }, languages));
    const { text, flags } = (await tilt(dropping, ...LOST)).explain(LOST[0]);
    expect(text).toBe(LOST[2]);
    expect(flags).toMatchObject([{ kind: 'omission', sourceRange: [12, 16] }]);
  });

  it('is flagged for a lost word, and for one that was copied', () => {
    expect(faults('the file name is long', 'dokum on pitka', { byModel: true })).toEqual([
      ['omission', 'name'],
    ]);
    expect(translator.explain('the page is crumpled').flags).toMatchObject([
      { kind: 'unknown', sourceRange: [12, 20] },
    ]);
  });

  it('is not flagged for a term or a taught word that the corpus never gave', async () => {
    const taught = await Translator.fromModel(model, {
      glossary: [{ source: 'printer', target: 'kirjoitin' }],
    });
    taught.learn({ source: 'the folder is ready', target: 'kansio on valmis' });
    expect(taught.explain('printer is open')).toMatchObject({ text: 'kirjoitin on avoin', flags: [] });
    expect(taught.explain('the folder is ready')).toMatchObject({ text: 'kansio on valmis', flags: [] });
    expect(faults('the folder is open', 'kansio on avoin', { byModel: true }, taught)).toEqual([]);
  });
});
