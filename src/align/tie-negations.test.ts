import { expect, test } from 'vitest';
import { TINY_PAIRS, tinyModel } from '../../test/support/tiny-model.ts';
import { sequenceAt, toSequences } from '../base/sequences.ts';
import { Translator } from '../index.ts';
import { link } from './links.ts';
import { findTies, withTies } from './tie-negations.ts';

const NOT = 9;
const negationsIn = (_, words) => [...words.keys()].filter((at) => words[at] === NOT);
const tiesOf = (...pairs) =>
  findTies(...[0, 1].map((side) => toSequences(pairs.map((pair) => pair[side]))), negationsIn);

test('a negation is tied to the word that is most often seen with one', () => {
  const ties = tiesOf(
    [
      [1, 2, 3],
      [5, NOT, 6],
    ],
    [
      [2, 4],
      [NOT, 6],
    ],
    [
      [1, 4],
      [5, 7],
    ],
    [
      [NOT, 8],
      [NOT, 7],
    ],
    [[1, 4], [NOT]],
    [[1, 4], [7]],
  );
  expect([...ties]).toEqual([
    [0, [link(1, 1)]],
    [1, [link(0, 0)]],
    [4, []],
  ]);
  const links = withTies(toSequences([[link(0, 0), link(1, 2)], [link(0, 0)], [link(1, 1)]]), ties);
  expect([0, 1, 2].map((pair) => [...sequenceAt(links, pair)])).toEqual([
    [link(0, 0), link(1, 1), link(1, 2)],
    [link(0, 0)],
    [link(1, 1)],
  ]);
});

test('a rare word that holds a negation is not translated as its opposite', async () => {
  const pairs = [...TINY_PAIRS, ['Il cane è interdetto.', 'The dog is not at all allowed.']];
  const reversals = async (tiesNegations) => {
    const translator = await Translator.load(
      await tinyModel({ extends: 'baseline', tiesNegations }, { pairs }),
    );
    const texts = translator.alternatives('Il tavolo è interdetto.', 50).map(({ text }) => text);
    return texts.filter((text) => text.includes('allowed') && !text.includes('not'));
  };
  expect(await reversals(false)).not.toEqual([]);
  expect(await reversals(true)).toEqual([]);
});
