import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Bleu } from './bleu.ts';

function slowStatistics(hypothesis, references) {
  const distance = (length) => Math.abs(length - hypothesis.length);
  const lengths = references.map(({ length }) => length).sort((a, b) => distance(a) - distance(b) || a - b);
  const counts = [1, 2, 3, 4].flatMap((size) => {
    const ngrams = (words) => [...words].slice(size - 1).map((_, at) => words.slice(at, at + size).join());
    const count = (words, ngram) => ngrams(words).filter((other) => other === ngram).length;
    let matches = 0;
    for (const ngram of new Set(ngrams(hypothesis))) {
      matches += Math.min(
        count(hypothesis, ngram),
        Math.max(...references.map((words) => count(words, ngram))),
      );
    }
    return [matches, ngrams(hypothesis).length];
  });
  return [hypothesis.length, lengths[0], ...counts];
}

it('counts as brute force does, in whatever order the segments come', () => {
  const sentence = fc.int32Array({ min: 0, max: 2, maxLength: 25, size: 'max' });
  const testSet = fc.array(fc.array(sentence, { minLength: 1, maxLength: 4 }), { minLength: 3 });
  fc.assert(
    fc.property(testSet, fc.array(fc.tuple(fc.nat(2), sentence)), (references, calls) => {
      const bleu = new Bleu(references);
      const out = new Float64Array(bleu.size + 2).fill(-1);
      for (const [segment, hypothesis] of calls) {
        bleu.statistics(segment, hypothesis, out, 1);
        expect([...out]).toEqual([-1, ...slowStatistics(hypothesis, references[segment]), -1]);
      }
    }),
  );
});
