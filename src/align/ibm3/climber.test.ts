import { describe, expect, it } from 'vitest';
import { range, sum } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { Alignment, MAX_FERTILITY } from './alignment.ts';
import { Climber } from './climber.ts';
import { distort, DISTORTION_BUCKETS } from './distortion.ts';
import { countStructure, emptyCounts, FERTILITIES } from './structure.ts';

const tuples = (length, bound) =>
  length === 0
    ? [[]]
    : tuples(length - 1, bound).flatMap((head) => range(bound).map((last) => [...head, last]));
const tally = (items, item) => items.filter((other) => other === item).length;

function randomPair(positions, words, seed) {
  const random = new Random(positions, words, seed);
  const draw = (length) => Float64Array.from({ length }, () => random.between(0.05, 1) ** 2);
  const structure = {
    fertilities: Float32Array.from(draw((positions + 1) * FERTILITIES)),
    distortions: draw(DISTORTION_BUCKETS),
    insertion: random.between(0.05, 0.6),
  };
  const translations = draw((positions + 1) * (words + 1));
  const distortions = translations.map(() => 1);
  distort(distortions, positions, words, structure.distortions);
  return { positions, words, structure, translations, distortions };
}

/** Each alignment's probability, from every way that the model's story can be told: it has no factorials. */
function tellEveryStory({ positions, words, structure, translations, distortions }) {
  const { fertilities, insertion } = structure;
  const placements = tuples(words, words).filter((places) => new Set(places).size === words);
  const probabilities = new Map();
  for (const counts of tuples(positions, words + 1).filter((counts) => sum(counts) <= words)) {
    const givers = counts.flatMap((count, nth) => Array(count).fill(nth + 1));
    for (const coins of tuples(givers.length, 2).filter((coins) => givers.length + sum(coins) === words)) {
      const tokens = [...givers, ...Array(sum(coins)).fill(0)];
      for (const places of placements) {
        const choices = Array(words);
        let probability = 1;
        counts.forEach((count, nth) => (probability *= fertilities[(nth + 1) * FERTILITIES + count]));
        for (const coin of coins) probability *= coin ? insertion : 1 - insertion;
        tokens.forEach((position, token) => {
          const cell = (places[token] + 1) * (positions + 1) + position;
          probability *= translations[cell] * distortions[cell];
          choices[places[token]] = position;
        });
        probabilities.set(choices.join(), (probabilities.get(choices.join()) ?? 0) + probability);
      }
    }
  }
  return (choices) => probabilities.get(choices.join()) ?? 0;
}

function isNear(centre, other) {
  const changed = range(centre.length).filter((word) => centre[word] !== other[word]);
  const [first, second] = changed;
  if (changed.length !== 2) return changed.length < 2;
  return centre[first] === other[second] && centre[second] === other[first];
}

function startAt({ positions, words, structure, translations }, choices) {
  const alignment = new Alignment();
  alignment.load(positions, words, Int32Array.from(choices), 0);
  const climber = new Climber(structure, alignment);
  climber.prepare(translations, Int32Array.from(range(positions + 1)));
  return { alignment, climber };
}

describe.each([
  [1, 1],
  [1, 4],
  [3, 1],
  [2, 3],
  [3, 3],
  [2, 4],
])('%i positions giving %i words', (positions, words) => {
  const all = tuples(words, positions + 1);
  const cases = range(2).flatMap((seed) => {
    const pair = randomPair(positions, words, seed);
    const probability = tellEveryStory(pair);
    return all
      .filter((choices) => probability(choices) > 0)
      .map((choices) => ({ pair, probability, choices }));
  });

  it('has a distribution over words for each position', () => {
    const { distortions } = cases[0].pair;
    for (const position of range(positions + 1)) {
      const column = range(words).map((word) => distortions[(word + 1) * (positions + 1) + position]);
      expect(sum(column)).toBeCloseTo(1, 12);
    }
  });

  it('knows the ratio of every move and swap', () => {
    for (const { pair, probability, choices } of cases) {
      const { climber } = startAt(pair, choices);
      const check = (ratio, neighbour) =>
        expect(Math.log1p(ratio)).toBeCloseTo(Math.log1p(probability(neighbour) / probability(choices)), 12);
      for (const word of range(words)) {
        for (const position of range(positions + 1).filter((position) => position !== choices[word])) {
          check(climber.moveRatio(word + 1, position), choices.with(word, position));
        }
        for (const other of range(words)) {
          const swapped = choices.with(word, choices[other]).with(other, choices[word]);
          check(climber.swapRatio(word + 1, other + 1), swapped);
        }
      }
    }
  });

  it('climbs to a peak, and counts over its neighbourhood', () => {
    for (const { pair, probability, choices } of cases) {
      const { alignment, climber } = startAt(pair, choices);
      climber.climb();
      const peak = [...alignment.choices.subarray(1, words + 1)];
      const near = all.filter((other) => isNear(peak, other));
      expect(probability(peak)).toBeGreaterThanOrEqual(Math.max(...[choices, ...near].map(probability)));

      const links = pair.translations.slice();
      const rows = Int32Array.from(range(positions + 1));
      const counts = emptyCounts(rows);
      climber.expect(links);
      countStructure(alignment, links, rows, counts);
      const mean = (value) =>
        sum(near.map((other) => probability(other) * value(other))) / sum(near.map(probability));
      for (const position of rows) {
        for (const word of range(words)) {
          const expected = mean((other) => other[word] === position);
          expect(links[(word + 1) * (positions + 1) + position]).toBeCloseTo(expected, 9);
        }
        for (const fertility of position > 0 ? range(words + 2) : []) {
          const expected = mean((other) => tally(other, position) === fertility);
          expect(counts.fertilities[position * FERTILITIES + fertility]).toBeCloseTo(expected, 9);
        }
      }
      const inserted = mean((other) => tally(other, 0));
      expect(counts.inserted).toBeCloseTo(inserted, 9);
      for (const total of [counts.generated, sum(counts.placed), sum(counts.chance)]) {
        expect(total).toBeCloseTo(words - inserted, 9);
      }
    }
  });
});

it.each([
  [0, 9],
  [1, MAX_FERTILITY],
])('never lets position %i give more than %i of 18 words', (favourite, limit) => {
  const pair = randomPair(2, 18, 0);
  pair.translations = pair.translations.map((_, cell) => (cell % 3 === favourite ? 1 : 1e-12));
  const { alignment, climber } = startAt(pair, Array(18).fill(0));
  alignment.follow(2, 18, pair.translations);
  expect(alignment.fertilities[favourite]).toBe(limit);
  climber.prepare(pair.translations, Int32Array.of(0, 1, 2));
  climber.climb();
  expect(alignment.fertilities[favourite]).toBe(limit);
});
