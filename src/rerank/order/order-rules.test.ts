import { expect, it } from 'vitest';
import { randomCorpus } from '../../../test/support/random-corpus.ts';
import { forRandom } from '../../../test/support/random-models.ts';
import { slowOrderRules } from '../../../test/support/slow-order-rules.ts';
import { link } from '../../align/links.ts';
import { Destinations } from './destinations.ts';
import { BLOCK_RULES, learnOrderRules, OrderRules, WORD_RULES } from './order-rules.ts';

it.each([WORD_RULES, BLOCK_RULES])(
  'scores orders by their frequency in training, for the shape %j',
  (shape) => {
    const scores = new Set();
    forRandom(20, (random) => {
      const { pairs, source, alignments } = randomCorpus(random, random.below(80));
      const rules = new OrderRules(learnOrderRules(source, alignments[0], shape));
      const slow = slowOrderRules(pairs, shape);
      const destinations = new Destinations(shape.units);
      for (const pair of [...pairs.slice(0, 8), ...randomCorpus(random, 8).pairs]) {
        const [links] = pair.alignments;
        destinations.load(
          pair.source.length,
          Int32Array.from(links, ([i, j]) => link(i, j)),
          0,
          links.length,
        );
        const score = rules.score(rules.match(Int32Array.from(pair.source)), destinations);
        expect(score).toBeCloseTo(slow(pair.source, links), 5);
        scores.add(score);
      }
    });
    // The corpora are large enough for patterns to match.
    expect(scores.size).toBeGreaterThan(50);
  },
);
