import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toSequences } from '../base/sequences.ts';
import { estimateKneserNey } from '../lm/kneser-ney.ts';
import { NgramModel } from '../lm/ngram-model.ts';
import { SENTENCE_END } from '../text/vocabulary.ts';
import { RestoreSearch } from './search.ts';

const marks = [{ id: 7 }, { id: 8, ending: 'stop' }, { id: 9, ending: 'question' }];
const map = { marks, question: 10, continuation: -0.5 };
const finals = [undefined, marks[1], marks[2]];

function scoreOf(lm, choices) {
  let total = -map.continuation;
  let sentence = [];
  choices.forEach(({ word, mark }, at) => {
    sentence.push(word, ...(mark ? [mark.id] : []));
    if (!mark?.ending && at + 1 < choices.length) return;
    if (mark?.ending === 'question') sentence.unshift(map.question);
    lm.state = lm.startState;
    for (const id of [...sentence, SENTENCE_END]) total += lm.score(lm.state, id);
    total += map.continuation;
    sentence = [];
  });
  return total;
}

function everyPath([{ variants, joined }, ...rest]) {
  const after = rest.length === 0 ? finals : joined ? [undefined] : [undefined, ...marks];
  const tails = rest.length === 0 ? [[]] : everyPath(rest);
  return variants.flatMap((word) => after.flatMap((mark) => tails.map((tail) => [{ word, mark }, ...tail])));
}

it('equals brute force without a beam', () => {
  const corpus = fc.array(fc.array(fc.integer({ min: 4, max: 10 }), { minLength: 1 }), { minLength: 1 });
  const slot = fc.record({
    variants: fc.subarray([0, 4, 5, 6], { minLength: 1, maxLength: 2 }),
    joined: fc.boolean(),
  });
  fc.assert(
    fc.property(corpus, fc.array(slot, { minLength: 1, maxLength: 4 }), (lines, slots) => {
      const lm = new NgramModel(estimateKneserNey(toSequences(lines), 3).model);
      const best = Math.max(...everyPath(slots).map((path) => scoreOf(lm, path)));
      expect(scoreOf(lm, new RestoreSearch(lm, map, Infinity).run(slots, finals))).toBeCloseTo(best, 6);
    }),
  );
});
