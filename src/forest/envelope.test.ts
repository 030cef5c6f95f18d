import { expect, it } from 'vitest';
import { FEATURE_COUNT, randomForest, randomVector } from '../../test/support/random-forest.ts';
import { forRandom, pick } from '../../test/support/random-models.ts';
import { dot } from '../../test/support/slow-search.ts';
import { range } from '../base/lists.ts';
import { CompactForestList } from './compact-forest.ts';
import { ForestEnvelope } from './envelope.ts';

const REACH = 5;
const keyOf = ({ words, values }) => `${words}|${values}`;

/** The derivations whose edges all reach the score of the `size`th best edge, and how many such edges there are. */
function survivors({ derivations, edgeValues }, size) {
  const through = edgeValues.map((_, edge) =>
    Math.max(...derivations.filter(({ edges }) => edges.includes(edge)).map(({ score }) => score)),
  );
  const floor = Math.min(
    ...through
      .filter(Number.isFinite)
      .sort((a, b) => b - a)
      .slice(0, size),
  );
  return {
    kept: derivations.filter(({ edges }) => edges.every((edge) => through[edge] >= floor)),
    edgeCount: through.filter((score) => score >= floor).length,
  };
}

it('keeps the edges of the best derivations, and finds among them every one that wins along a line', () => {
  forRandom(200, (random) => {
    const size = pick(random, [1, 4, 8, 1000]);
    const sources = range(3).map(() => randomForest(random));
    const list = new CompactForestList(FEATURE_COUNT);
    for (const { forest, edgeValues } of sources) {
      list.append(forest, size, (edge) => edgeValues[edge]);
      list.endSentence();
    }
    const forests = list.fields();

    sources.forEach((source, index) => {
      const { kept, edgeCount } = survivors(source, size);
      expect(forests.edgeStarts[index + 1] - forests.edgeStarts[index]).toBe(edgeCount);
      const [weights, direction] = [randomVector(random), randomVector(random)];
      const found = [];
      new ForestEnvelope(forests, index, weights, direction).trace(REACH, (words, values) =>
        found.push({ words: [...words], values: [...values] }),
      );
      expect(kept.map(keyOf)).toEqual(expect.arrayContaining(found.map(keyOf)));

      // The envelope is convex, so the found lines miss part of it only if they do so at an end or where two cross.
      const lineOf = ({ values }) => [dot(weights, values), dot(direction, values)];
      const [foundLines, keptLines] = [found.map(lineOf), kept.map(lineOf)];
      const crossings = foundLines.flatMap(([a, b]) => foundLines.map(([c, d]) => (a - c) / (d - b)));
      const steps = [-REACH, REACH, ...crossings.filter((step) => Math.abs(step) < REACH)];
      const height = (lines, step) =>
        Math.max(...lines.map(([intercept, slope]) => intercept + step * slope));
      expect(steps.filter((step) => height(keptLines, step) > height(foundLines, step) + 1e-9)).toEqual([]);
    });
  });
});

it('joins the forests of the clauses of one sentence', () => {
  forRandom(100, (random) => {
    const sources = range(2).map(() => randomForest(random));
    const [weights, direction] = [randomVector(random), randomVector(random)];
    const winners = (clauses) => {
      const list = new CompactForestList(FEATURE_COUNT);
      for (const { forest, edgeValues } of clauses) list.append(forest, 1000, (edge) => edgeValues[edge]);
      list.endSentence();
      const found = [];
      new ForestEnvelope(list.fields(), 0, weights, direction).trace(REACH, (words, values) =>
        found.push({ words: [...words], score: dot(weights, values) }),
      );
      return found;
    };
    const best = (found) => Math.max(...found.map(({ score }) => score));
    const [first, second] = sources.map((source) => survivors(source, 1000).kept);
    const joined = first.flatMap((one) => second.map((other) => `${[...one.words, ...other.words]}`));
    const both = winners(sources);
    expect(joined).toEqual(expect.arrayContaining(both.map(({ words }) => `${words}`)));
    expect(best(both)).toBeCloseTo(best(winners([sources[0]])) + best(winners([sources[1]])), 4);
  });
});
