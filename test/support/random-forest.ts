import { range } from '../../src/base/lists.ts';
import { SequenceList } from '../../src/base/sequences.ts';
import { Forest, NONE } from '../../src/forest/forest.ts';
import { FIRST_GAP, SECOND_GAP } from '../../src/rules/rule-table.ts';
import { randomWords } from './random-models.ts';
import { dot } from './slow-search.ts';

export const FEATURE_COUNT = 3;

/** Small multiples of a quarter: nothing is rounded, and scores often tie. */
export const randomVector = (random) =>
  Float64Array.from(range(FEATURE_COUNT), () => (random.below(17) - 8) / 4);

/** A forest, each edge's feature values, and every derivation of the goal. */
export function randomForest(random) {
  const forest = new Forest(new SequenceList());
  const weights = randomVector(random);
  const edgeValues = [];
  const byNode = [];
  for (let nodes = 1 + random.below(6); nodes > 0; nodes--) {
    const node = forest.addNode();
    const small = range(node).filter((other) => byNode[other].length < 20);
    byNode[node] = range(1 + random.below(3)).flatMap(() => {
      const tails = range(node === 0 ? 0 : random.below(3)).map(() => small[random.below(small.length)]);
      const gaps = [FIRST_GAP, SECOND_GAP].slice(0, tails.length);
      const words = randomWords(random, 0, 2);
      const hasGaps = random.below(2) === 0;
      const pattern = hasGaps ? random.shuffle([...gaps, ...words]) : [...gaps, ...words];
      forest.labels.add(hasGaps ? pattern : words);
      const label = hasGaps || words.length > 0 ? forest.labels.size - 1 : NONE;
      const own = randomVector(random);
      const edge = edgeValues.push(own) - 1;
      forest.addEdge(node, tails[0] ?? NONE, tails[1] ?? NONE, label, NONE, dot(weights, own));
      return tails
        .reduce((lists, tail) => lists.flatMap((list) => byNode[tail].map((child) => [...list, child])), [[]])
        .map((children) => {
          const values = children.reduce(
            (total, child) => total.map((value, at) => value + child.values[at]),
            own,
          );
          return {
            words: pattern.flatMap((symbol) => (symbol < 0 ? children[gaps.indexOf(symbol)].words : symbol)),
            edges: [edge, ...children.flatMap(({ edges }) => edges)],
            values,
            score: dot(weights, values),
          };
        });
    });
  }
  return { forest, weights, edgeValues, derivations: byNode[forest.goal] };
}
