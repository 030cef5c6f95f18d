import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { RECIPES, tinyModel } from '../../test/support/tiny-model.ts';
import { Translator } from '../index.ts';
import { loadModel } from '../store/model-folder.ts';
import { readDraft } from './candidates/draft.ts';
import { Passes } from './candidates/passes.ts';
import { Engine } from './engine.ts';

const WORDS = ['vorrei', 'una', 'camera', 'doppia', 'per', 'tre', 'notti', 'xilofono', '%s', '12', ',', '.'];
const words = fc
  .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 })
  .map((some) => some.join(' '));
const stretch = fc.oneof(
  words,
  words.map((text) => `<b>${text}</b>`),
  words.map((text) => `<a href="x">${text}<br/></a>`),
  words.map((text) => `{n, plural, one {${text}} other {# notti}}`),
);
const line = fc.array(stretch, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' '));

describe.each(Object.keys(RECIPES))('%s', (name) => {
  let translator;
  beforeAll(async () => {
    translator = await Translator.load(await tinyModel(RECIPES[name]));
  });

  it('gives one best translation, whatever is asked for', () => {
    fc.assert(
      fc.property(line, (source) => {
        const text = translator.translate(source);
        const listed = translator.alternatives(source, 4).map((one) => one.text);
        expect([translator.explain(source).text, listed[0]]).toEqual([text, text]);
        expect(new Set(listed).size).toBe(listed.length);
      }),
      { numRuns: 40 },
    );
  });

  it('keeps indents, trailing space and line ends, and counts ranges past them', () => {
    const margin = fc.constantFrom('', ' ', '\t', '    ', '\u3000', '\u00a0 ');
    const rows = fc.array(fc.tuple(margin, fc.oneof(stretch, fc.constant('')), margin), { maxLength: 3 });
    const linksOf = (text) => {
      const { source, text: target, words } = translator.explain(text);
      return words.map(({ range, sourceRanges }) => [
        target.slice(...range),
        ...sourceRanges.map((from) => source.slice(...from)),
      ]);
    };
    fc.assert(
      fc.property(rows, fc.constantFrom('\n', '\r\n', '\r'), (lines, end) => {
        const source = lines.map((parts) => parts.join('')).join(end);
        const text = lines.map(([left, bare, right]) => left + translator.translate(bare) + right).join(end);
        expect([translator.translate(source), translator.explain(source).text]).toEqual([text, text]);
        expect(linksOf(source)).toEqual(lines.flatMap(([, bare]) => linksOf(bare)));
      }),
      { numRuns: 15 },
    );
  });

  it('takes a bare CR for a space in text that has an LF', () => {
    expect(translator.translate('una\rcamera\n')).toBe(`${translator.translate('una camera')}\n`);
  });

  it('keeps a range of an indented line, even one that holds a line end', () => {
    const text = translator.translate('  vorrei una\ncamera', { keep: [[9, 19]] });
    expect(text).toMatch(/^ {2}\S.*una\ncamera/);
  });

  it('explains a line with tags by ranges in that line', () => {
    const { source, text, words, phrases } = translator.explain(
      'Vorrei <a href="x">una <b>camera</b></a> con xilofono.',
    );
    const links = words.map(({ range, sourceRanges }) => [
      text.slice(...range),
      ...sourceRanges.map((from) => source.slice(...from)),
    ]);
    expect(text).toContain('<b>room</b>');
    expect(links).toEqual(
      expect.arrayContaining([expect.arrayContaining(['room', 'camera']), ['xilofono', 'xilofono']]),
    );
    expect(phrases.map((phrase) => phrase.target).join(' ')).toContain('xilofono');
  });
});

it('lets the judges choose a candidate that no search derived', async () => {
  const recipe = { extends: 'baseline', rerank: { size: 5, features: ['length-ratio'] } };
  const { manifest, buffers } = await loadModel(await tinyModel(recipe));
  const engine = await Engine.load(manifest, buffers, {});
  const [clause] = engine.clausesOf(engine.reader.read('una camera'));
  const suggested = 'a very very nice double room'.split(' ');
  const propose = () => [
    {
      origin: 'memory',
      path: [0, 1],
      words: suggested.map((word) => ({
        id: clause.ids.of(word),
        links: [0, 1],
        origin: 'memory',
        occurrences: 0,
      })),
    },
  ];
  const bestUnder = (weight) => {
    const rerankWeights = { ...manifest.weights, 'length-ratio': weight };
    const passes = new Passes({ ...manifest, rerankWeights }, buffers, {
      rerank: true,
      proposers: [propose],
    });
    return readDraft(passes.rank(clause.lattice, 1).best[0], clause, []);
  };
  expect(bestUnder(10).phrases).toMatchObject([
    { origin: 'memory', sourceRange: [0, 10], wordRange: [0, 6] },
  ]);
  expect(bestUnder(-0.01).phrases.map(({ origin }) => origin)).not.toContain('memory');
});
