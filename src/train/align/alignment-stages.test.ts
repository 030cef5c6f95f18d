import { expect, test } from 'vitest';
import { Aligner } from '../../align/aligner.ts';
import { MAX_WORDS } from '../../align/grid.ts';
import { Lexicon } from '../../align/lexicon.ts';
import { link } from '../../align/links.ts';
import { alignerSchema } from '../../align/settings.ts';
import { SYMMETRIZATIONS } from '../../align/symmetrize.ts';
import { range } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { sequenceAt, toSequences } from '../../base/sequences.ts';
import { read } from '../../jobs/artifact.ts';
import { Stages } from '../../jobs/stages.ts';
import { FIRST_WORD, UNKNOWN } from '../../text/vocabulary.ts';
import { trainAligner } from './alignment-stages.ts';

const translate = (word) => 2 * word;
const mirror = (length) => Int32Array.from(range(length), (at) => link(at, length - 1 - at));

/** A language that says everything backwards. Words repeat, so a lexicon alone cannot align it. */
function backwards(count) {
  const random = new Random(1);
  return range(count).map(() => {
    const source = new Int32Array(2 + random.below(9)).map(() => FIRST_WORD + random.below(30));
    return [source, source.map(translate).reverse()];
  });
}

function train(pairs, settings = {}) {
  const notes = [];
  const onProgress = ({ message }) => message && notes.push(message);
  return Stages.temporary({ threads: 1, onProgress }, async (stages) => {
    const [source, target] = [0, 1].map((side) =>
      stages.put('side', toSequences(pairs.map((pair) => pair[side]))),
    );
    const trained = await trainAligner(
      stages,
      'Aligning',
      { source, target },
      alignerSchema.parse(settings),
      SYMMETRIZATIONS,
    );
    return { model: read(trained.model), ibm1: read(trained.ibm1), links: trained.links.map(read), notes };
  });
}

test.each([true, false])('word order is learnt, with agreement %s', async (agreement) => {
  const pairs = backwards(300);
  const { links, ibm1 } = await train(pairs, { agreement });
  const expected = toSequences(pairs.map(([source]) => mirror(source.length)));
  for (const found of links) expect(found).toEqual(expected);
  expect(new Lexicon(ibm1).forward(7, translate(7))).toBeGreaterThan(0.5);
  expect(new Lexicon(ibm1).reverse(7, translate(8))).toBeLessThan(0.05);
});

test('unseen words are placed by their neighbours', async () => {
  const aligner = new Aligner((await train(backwards(300))).model);
  const source = Int32Array.of(5, UNKNOWN, 9000, 6);
  expect(aligner.align(source, source.map(translate).reverse(), 'posterior')).toEqual(mirror(4));
});

test('the model gives its training pairs the links that training gave them', async () => {
  const random = new Random(2);
  const noisy = (word) => (random.next() < 0.4 ? FIRST_WORD + random.below(500) : word);
  const pairs = backwards(200).map(([source, target]) => [source, target.subarray(1).map(noisy)]);
  const { model, links } = await train(pairs);
  const aligner = new Aligner(model);
  SYMMETRIZATIONS.forEach((method, index) => {
    expect(toSequences(pairs.map(([source, target]) => aligner.align(source, target, method)))).toEqual(
      links[index],
    );
  });
});

test('empty and overlong pairs keep their places and change nothing else', async () => {
  const pairs = backwards(50);
  const odd = [
    [[], [4]],
    [[4], []],
    [[], []],
    [Array(MAX_WORDS + 1).fill(4), [8]],
  ];
  const { links, notes } = await train([...odd, ...pairs, ...odd]);
  const plain = await train(pairs);
  const none = odd.map(() => []);
  expect(links[0]).toEqual(
    toSequences([...none, ...pairs.map((_, pair) => sequenceAt(plain.links[0], pair)), ...none]),
  );
  expect(notes).toEqual(['No links for 2 pairs with over 1000 tokens on a side']);
});

test.each([[[]], [[[[], []]]], [[[[4], [4]]]]])(
  'a corpus of next to nothing gives a finite model: %j',
  async (pairs) => {
    const { model, links } = await train(pairs);
    const numbers = Object.values(model).flatMap((field) => (typeof field === 'number' ? field : [...field]));
    expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
    expect(links[0].starts).toHaveLength(pairs.length + 1);
  },
);
