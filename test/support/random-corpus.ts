import { link } from '../../src/align/links.ts';
import { range } from '../../src/base/lists.ts';
import { toSequences } from '../../src/base/sequences.ts';
import { FIRST_WORD, UNKNOWN } from '../../src/text/vocabulary.ts';
import { randomWords, WORDS } from './random-models.ts';

/** Mostly near the diagonal, so that phrases nest, with unlinked words and stray links. */
function randomAlignment(random, source, target) {
  const order = range(source.length);
  const start = random.below(order.length);
  order.splice(start, 0, ...order.splice(start, random.below(5)).reverse());
  return source.flatMap((_, i) =>
    target.flatMap((_, j) => (random.next() < (order[i] === j ? 0.8 : 0.04) ? [[i, j]] : [])),
  );
}

/** Sentence pairs with links as `[i, j]`, and the same as `Sequences`. */
export function randomCorpus(random, size, alignmentCount = 1) {
  const pairs = range(size).map(() => {
    const [source, target] = [randomWords(random, 1, 7), randomWords(random, 1, 7)];
    return {
      source,
      target,
      alignments: range(alignmentCount).map(() => randomAlignment(random, source, target)),
    };
  });
  return {
    pairs,
    source: toSequences(pairs.map(({ source }) => source)),
    target: toSequences(pairs.map(({ target }) => target)),
    alignments: range(alignmentCount).map((nth) =>
      toSequences(pairs.map(({ alignments }) => alignments[nth].map(([i, j]) => link(i, j)))),
    ),
  };
}

/** Serves as a lexicon or as an association table: every pair of known ids has an entry. */
export function randomWordTable(random) {
  const ids = range(FIRST_WORD + WORDS.length);
  const { starts, items: targets } = toSequences(ids.map((id) => (id === UNKNOWN ? [] : ids.slice(1))));
  const column = () => Float32Array.from(targets, () => random.between(0.01, 1));
  const floors = new Float32Array(ids.length).fill(1e-9);
  return {
    starts,
    targets,
    forward: column(),
    reverse: column(),
    scores: column(),
    forwardFloors: floors,
    reverseFloors: floors,
  };
}
