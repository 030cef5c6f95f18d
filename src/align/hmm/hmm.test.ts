import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range, sum } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { MAX_WORDS } from '../grid.ts';
import { Hmm } from './hmm.ts';
import { BUCKETS, estimateJumps, FIRST, LAST, REACH, STAY } from './jumps.ts';

const capped = (distance) => Math.sign(distance) * Math.min(Math.abs(distance), REACH + 1);
const randomJumps = (random) => estimateJumps(new Float64Array(BUCKETS).map(() => random.below(50)));

/** Link probabilities and bucket counts from the model's definition, one alignment at a time. */
function enumerate(values, positions, words, jumps, nullProbability) {
  const places = range(positions).map((place) => place + 1);
  const moveBucket = (from) => (to) => (from === 0 ? FIRST + capped(to - 1) : STAY + capped(to - from));
  const lastBucket = (place) => LAST + capped(positions - place);
  const weight = (bucketOf, place) =>
    jumps[bucketOf(place)] / places.filter((other) => bucketOf(other) === bucketOf(place)).length;
  const moves = range(positions + 1).map((from) => {
    const weights = places.map((to) => weight(moveBucket(from), to));
    return [nullProbability, ...weights.map((one) => ((1 - nullProbability) * one) / sum(weights))];
  });
  const links = new Float64Array(values.length);
  const counts = new Float64Array(BUCKETS);
  let total = 0;
  const extend = (cells, buckets, place, probability) => {
    if (cells.length === words) {
      const whole = probability * (place === 0 ? 1 / positions : weight(lastBucket, place));
      total += whole;
      for (const cell of cells) links[cell] += whole;
      for (const bucket of place === 0 ? buckets : [...buckets, lastBucket(place)]) counts[bucket] += whole;
      return;
    }
    for (let to = 0; to <= positions; to++) {
      const cell = (cells.length + 1) * (positions + 1) + to;
      const used = to === 0 ? buckets : [...buckets, moveBucket(place)(to)];
      extend([...cells, cell], used, to || place, probability * moves[place][to] * values[cell]);
    }
  };
  extend([], [], 0, 1);
  return { links: links.map((value) => value / total), counts: counts.map((value) => value / total) };
}

test('forward-backward equals the sum over all alignments, whatever was aligned before', () => {
  const shape = fc.tuple(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 3 }));
  fc.assert(
    fc.property(fc.nat(), fc.array(shape, { minLength: 1, maxLength: 3 }), (seed, shapes) => {
      const random = new Random(seed);
      const jumps = randomJumps(random);
      const nullProbability = random.between(0.01, 0.8);
      const hmm = new Hmm(jumps, nullProbability);
      for (const [positions, words] of shapes) {
        const values = new Float32Array((positions + 1) * (words + 1)).map(() => random.between(0.001, 1));
        const { links, counts } = enumerate(values, positions, words, jumps, nullProbability);
        hmm.counts.fill(0);
        hmm.infer(values, positions, words);
        for (let cell = positions + 1; cell < links.length; cell++) {
          expect(values[cell]).toBeCloseTo(links[cell], 5);
        }
        counts.forEach((count, bucket) => expect(hmm.counts[bucket]).toBeCloseTo(count, 5));
      }
    }),
    { numRuns: 60 },
  );
});

test('the longest pair with tiny probabilities neither underflows nor loses its way', () => {
  const width = MAX_WORDS + 1;
  const values = new Float32Array(width * width).fill(1e-30);
  for (let word = 1; word <= MAX_WORDS; word++) values[word * width + width - word] = 1e-20;
  const hmm = new Hmm(randomJumps(new Random(1)), 0.2);
  hmm.infer(values, MAX_WORDS, MAX_WORDS);
  for (let word = 1; word <= MAX_WORDS; word++) expect(values[word * width + width - word]).toBeCloseTo(1, 4);
  expect(hmm.counts[STAY - 1]).toBeCloseTo(MAX_WORDS - 1, 2);
});
