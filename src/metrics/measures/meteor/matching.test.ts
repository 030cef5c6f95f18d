import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NONE } from './link-search.ts';
import { Matching } from './matching.ts';

/** Lower is better, in this order. */
function quality(partners) {
  const links = partners.map((other, own) => [own, other]).filter(([, other]) => other !== NONE);
  const crossings = links.flatMap(([a, b]) => links.filter(([c, d]) => a < c && b > d)).length;
  const chunks = links.filter(([own, other]) => other === 0 || partners[own - 1] !== other - 1).length;
  return { unmatched: partners.length - links.length, crossings, chunks };
}

function* completions(partners, positions, related, own = 0) {
  if (own === partners.length) return yield partners;
  yield* completions(partners, positions, related, own + 1);
  if (partners[own] !== NONE) return;
  for (const other of positions.filter((other) => !partners.includes(other) && related(own, other))) {
    yield* completions(partners.with(own, other), positions, related, own + 1);
  }
}

const sentence = fc.int32Array({ min: 0, max: 5, maxLength: 8, size: 'max' });
const stems = (words) => words.map((word) => word >> 1);
// Not transitive, as synonymy is not.
const shareSense = (one, other) => Math.abs(one - other) <= 3;

describe('Matching', () => {
  const matching = new Matching();

  function checkStage(hypothesis, reference, related, run) {
    const partners = () => [...matching.partners.subarray(0, hypothesis.length)];
    const all = [
      ...completions(partners(), [...reference.keys()], (a, b) => related(hypothesis[a], reference[b])),
    ];
    const [best] = all
      .map(quality)
      .sort((a, b) => a.unmatched - b.unmatched || a.crossings - b.crossings || a.chunks - b.chunks);
    run(hypothesis, reference);
    expect(all.map(String)).toContain(String(partners()));
    expect(quality(partners())).toEqual(best);
    expect([matching.matches, matching.chunks]).toEqual([hypothesis.length - best.unmatched, best.chunks]);
  }

  const checkEqual = (hypothesis, reference) =>
    checkStage(hypothesis, reference, Object.is, (a, b) => matching.linkEqual(a, b));

  it('equals brute force on equal words, and then on equal stems', () => {
    fc.assert(
      fc.property(sentence, sentence, (hypothesis, reference) => {
        matching.reset(hypothesis.length, reference.length);
        checkEqual(hypothesis, reference);
        checkEqual(stems(hypothesis), stems(reference));
        matching.reset(hypothesis.length, reference.length);
        checkEqual(stems(hypothesis), stems(reference));
      }),
      { numRuns: 300 },
    );
  });

  it('equals brute force on synonyms', () => {
    fc.assert(
      fc.property(sentence, sentence, (hypothesis, words) => {
        const reference = words.map((word) => word + 4);
        matching.reset(hypothesis.length, reference.length);
        checkEqual(hypothesis, reference);
        checkStage(hypothesis, reference, shareSense, (a, b) => matching.linkSynonyms(a, b, { shareSense }));
      }),
      { numRuns: 300 },
    );
  });

  it('matches all it can where the choices are too many to try', () => {
    matching.reset(100, 200);
    matching.linkEqual(new Int32Array(100), new Int32Array(200));
    expect([matching.matches, matching.chunks]).toEqual([100, 1]);
  });
});
