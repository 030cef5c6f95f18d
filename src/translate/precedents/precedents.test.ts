import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { TINY_PAIRS, tinyModel } from '../../../test/support/tiny-model.ts';
import { link } from '../../align/links.ts';
import { Translator } from '../../index.ts';
import { loadModel } from '../../store/model-folder.ts';
import { Engine } from '../engine.ts';
import { layPrecedent } from './lay.ts';
import { matchWholeWords, unmatchOrphans } from './shared-words.ts';

const stepsAt = (...places) => places.map((place, arc) => ({ arc, place }));

describe('laying a match', () => {
  // could not open file NAME -> Datei NAME konnte nicht geöffnet werden, with "werden" unlinked.
  const pair = {
    sourceLength: 5,
    words: [10, 11, 12, 13, 14, 15],
    links: Int32Array.of(link(0, 2), link(1, 3), link(2, 4), link(3, 0), link(4, 1)),
  };

  test('a changed word leaves a hole where its translation stood', () => {
    expect(layPrecedent(pair, stepsAt(0, 1, 2, -1, 4), 0.8)).toMatchObject({
      links: [null, [4], [0], [1], [2], []],
      holes: [{ arcs: [3], places: [0] }],
    });
  });

  test('a word that is gone takes its translation along, and an added one may go by either neighbour', () => {
    expect(layPrecedent(pair, stepsAt(0, 2, -1, 3, 4), 0.6)).toMatchObject({
      links: [[3], [4], [0], null, [1], []],
      holes: [{ arcs: [2], places: [5, 0] }],
    });
  });

  test('a compound that holds a changed word is translated anew as a whole', () => {
    const compound = {
      sourceLength: 3,
      words: [10, 11],
      links: Int32Array.of(link(0, 0), link(1, 1), link(2, 1)),
    };
    expect(layPrecedent(compound, stepsAt(0, -1, 2), 0.6)).toMatchObject({
      links: [[0], null],
      holes: [{ arcs: [1, 2], places: [1] }],
    });
  });

  test('an unlinked content word does not match where its neighbour has changed', () => {
    const source = ['archive', 'name', 'is', 'too', 'long'].map((text) => ({ text }));
    const links = Int32Array.of(link(0, 0), link(2, 1), link(4, 2));
    const unmatch = (isContent) =>
      unmatchOrphans(stepsAt(-1, 1, 2, 3, 4), { source, sourceIds: [], links }, () => isContent);
    expect([unmatch(true), unmatch(false)]).toEqual([stepsAt(-1, -1, 2, 3, 4), stepsAt(-1, 1, 2, 3, 4)]);
  });

  test('a stem does not match the same stem with a prefix, on either side', () => {
    const [plain, negated] = [
      ['as', 'read'],
      ['as', 'un ', 'read'],
    ].map((texts) => texts.map((text) => ({ text })));
    expect(matchWholeWords(stepsAt(0, 2), plain, negated)).toEqual(stepsAt(0, -1));
    expect(matchWholeWords(stepsAt(0, -1, 1), negated, plain)).toEqual(stepsAt(0, -1, -1));
    expect(matchWholeWords(stepsAt(0, 1, 2), negated, negated)).toEqual(stepsAt(0, 1, 2));
  });
});

const FEATURES = ['rules', 'lm', 'words', 'phrases', 'unknown', 'input', 'matches'];
const STORED = [
  'Vorrei una camera per 3 notti (con bagno).',
  'For 3 nights (with bath), I would like a room.',
];

describe.each(['phrase', 'chart'])('with %s search', (type) => {
  let translator;
  beforeAll(async () => {
    const search =
      type === 'chart'
        ? { search: { type }, features: [...FEATURES, 'glue'] }
        : { features: [...FEATURES, 'distortion'] };
    const recipe = {
      extends: 'baseline',
      ...search,
      matches: {},
      rerank: { size: 20, features: ['matches'] },
    };
    const model = await loadModel(await tinyModel(recipe));
    // The model is too small to tune, so it is told to trust its matches.
    Object.assign(model.manifest.rerankWeights, { 'agreed-words': 1, 'agreed-pairs': 3 });
    translator = await Translator.fromModel(model);
    translator.learn({ source: STORED[0], target: STORED[1] });
  });

  test('what differs is translated, and the rest keeps its wording', () => {
    const { text, phrases, flags } = translator.explain('Vorrei un tavolo per 3 notti (con bagno).');
    expect(text).toBe('For 3 nights (with bath), I would like a table.');
    expect(phrases.find(({ origin }) => origin === 'rule').target).toMatch(/table$/);
    expect(phrases[0]).toMatchObject({ origin: 'match', target: expect.stringMatching(/^For 3 nights/) });
    expect(flags).toEqual([]);
  });

  test('a name is not translated as the word that the match has in its place', () => {
    const texts = translator
      .alternatives('Ora vorrei una Camera per 3 notti (con bagno).', 10)
      .map(({ text }) => text);
    expect(texts.filter((text) => !text.includes('Camera'))).toEqual([]);
  });

  test('no candidate keeps a number, a bracket or a placeholder that the input has changed', () => {
    const source = fc.tuple(
      fc.constantFrom('4', '12', '%d', 'tre'),
      fc.constantFrom('(con bagno)', 'con bagno', '[con bagno]'),
    );
    fc.assert(
      fc.property(source, ([count, rest]) => {
        const line = `Vorrei una camera per ${count} notti ${rest}.`;
        const marksOf = (text) => text.match(/%d|[124]+|[()[\]]/g)?.sort() ?? [];
        for (const { text } of translator.alternatives(line, 40)) {
          expect(marksOf(text)).toEqual(marksOf(line));
          if (count !== 'tre') expect(text).not.toContain('3');
        }
      }),
      { numRuns: 12 },
    );
  });
});

test('without the memory, a stored sentence does not find itself', async () => {
  const recipe = { extends: 'baseline', features: [...FEATURES, 'distortion'], matches: { least: 99 } };
  const folder = await tinyModel(recipe);
  const source = TINY_PAIRS.find(([one]) => one.split(' ').length > 5)[0];
  const piecesUsed = async (memory) =>
    (await Translator.load(folder, { memory }))
      .alternatives(source, 50)
      .some(({ features }) => features['match-pieces'] > 0);
  expect([await piecesUsed(true), await piecesUsed(false)]).toEqual([true, false]);
});

test('a match whose negation the input lacks gives nothing', async () => {
  const recipe = { extends: 'baseline', features: [...FEATURES, 'distortion'], matches: { least: 70 } };
  const model = await loadModel(await tinyModel(recipe));
  const engine = await Engine.load(model.manifest, model.buffers, {});
  engine.changeCorrections((own) =>
    own.learn({ source: 'Oggi il conto non è pagato.', target: 'Today the bill is unpaid.' }),
  );
  const precedentsOf = (line) => engine.clausesOf(engine.reader.read(line))[0].lattice.precedents;
  expect(precedentsOf('Oggi il tavolo non è pagato.')).toHaveLength(1);
  expect(precedentsOf('Oggi il conto è pagato.')).toEqual([]);
});
