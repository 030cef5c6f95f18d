import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { SequenceList } from '../base/sequences.ts';
import { CompactForestList } from '../forest/compact-forest.ts';
import { Forest, NONE } from '../forest/forest.ts';
import { createObjective } from '../metrics/objective.ts';
import { score } from '../metrics/score.ts';
import { Bleu } from '../metrics/measures/bleu.ts';
import { PoolBuilder, modelScore, poolCandidates, selectCandidates } from './pool.ts';
import { LineSearch } from './line-search.ts';
import { combineRuns, OPTIMIZERS } from './optimize.ts';
import { TuningProblem } from './problem.ts';

const LENGTH = 10;
const REFERENCE = Int32Array.from(range(LENGTH), (at) => 10 + at);
const WRONG = 99;

/** Each sentence's candidates. Feature 0 counts right words, a little blurred; 1 and 2 are noise; 3 never varies. */
function randomLists(seed, sentences, perSentence) {
  const random = new Random(seed);
  const candidate = () => {
    const words = REFERENCE.map((word) => (random.next() < 0.25 ? WRONG : word));
    const right = words.filter((word) => word !== WRONG).length;
    return { words, values: Float64Array.of(right + random.next(), 3 * random.next(), 3 * random.next(), 7) };
  };
  return range(sentences).map(() => range(perSentence).map(candidate));
}

function problemOf(lists) {
  const metric = new Bleu(lists.map(() => [REFERENCE]));
  const pool = new PoolBuilder(4, metric);
  lists.forEach((list, sentence) => {
    for (const { words, values } of list) pool.add(sentence, words, values);
    pool.endSentence();
  });
  return new TuningProblem(pool.fields(), metric);
}

/** A forest for each sentence, of one node with an edge for each candidate. */
function forestsOf(lists) {
  const forests = new CompactForestList(4);
  for (const list of lists) {
    const forest = new Forest(new SequenceList());
    const goal = forest.addNode();
    list.forEach(({ words }, label) => {
      forest.labels.add(words);
      forest.addEdge(goal, NONE, NONE, label, NONE, 0);
    });
    forests.append(forest, list.length, (edge) => list[edge].values);
    forests.endSentence();
  }
  return [forests.fields()];
}

const randomProblem = (seed, sentences, perSentence) => problemOf(randomLists(seed, sentences, perSentence));

test('line search finds the best score that any step gives', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const problem = randomProblem(seed, 4, 5);
      const random = new Random(seed, 1);
      const [weights, direction] = [0, 1].map(() => new Float64Array(4).map(() => random.between(-1, 1)));
      const [intercepts, slopes] = [weights, direction].map((some) => problem.modelScores(some));
      const crossings = range(problem.size).flatMap((a) =>
        range(a).map((b) => (intercepts[a] - intercepts[b]) / (slopes[b] - slopes[a])),
      );
      const steps = crossings.flatMap((step) => [step - 1e-6, step + 1e-6]);
      const best = Math.max(
        ...steps.map((step) => problem.evaluate(weights.map((weight, at) => weight + step * direction[at]))),
      );
      expect(new LineSearch(problem, weights).improve(weights, direction)).toBeCloseTo(best, 6);
      expect(problem.evaluate(weights)).toBeCloseTo(best, 6);
    }),
    { numRuns: 25 },
  );
});

const start = Float64Array.of(0.02, 0.1, -0.1, 0.5);

function optimize(method, lists, { forests = forestsOf(lists), lengthFeature = -1 } = {}) {
  const problem = problemOf(lists);
  return combineRuns(
    problem,
    start,
    [OPTIMIZERS[method](problem, start, new Random(1), forests)],
    lengthFeature,
  );
}

function gainOnUnseen(weights) {
  const unseen = randomProblem(2, 150, 20);
  return unseen.evaluate(weights) - unseen.evaluate(start);
}

describe.each(Object.keys(OPTIMIZERS))('%s', (method) => {
  test('finds the feature that matters, on sentences that it has not seen too', () => {
    const weights = optimize(method, randomLists(1, 150, 20));
    expect(gainOnUnseen(weights)).toBeGreaterThan(15);
    expect(weights[3]).toBe(0.5);
  });

  test('leaves the weights alone where there is nothing to choose', () => {
    expect(optimize(method, randomLists(1, 10, 1), { lengthFeature: 0 })).toEqual(start);
  });
});

test('forest-mert learns from derivations that the lists lack', () => {
  const lists = randomLists(1, 150, 20);
  // These are all wrong, and feature 3 keeps them below every derivation of the forests.
  const useless = lists.map((list) =>
    list.map(({ words, values }) => ({ words: words.map(() => WRONG), values: values.with(3, -100) })),
  );
  const forests = forestsOf(lists);
  expect(gainOnUnseen(optimize('mert', useless))).toBe(0);
  expect(gainOnUnseen(optimize('forest-mert', useless, { forests }))).toBeGreaterThan(15);
});

test('pooling drops repeats, and selecting keeps the best in order', () => {
  const [one, other] = [1, 2].map((seed) => randomProblem(seed, 3, 6).candidates);
  const pool = poolCandidates([[one], [other], [one]]);
  expect(Array.from(pool.starts)).toEqual([0, 12, 24, 36]);
  const weights = Float64Array.of(1, -1, 0.5, 0);
  const scores = (candidates, sentence) =>
    range(candidates.starts[sentence + 1])
      .slice(candidates.starts[sentence])
      .map((at) => modelScore(candidates, at, weights));
  expect(scores(selectCandidates(pool, weights, 4), 1)).toEqual(
    scores(pool, 1)
      .sort((a, b) => b - a)
      .slice(0, 4),
  );
});

test('clitics and hyphenated words count as one word', async () => {
  const words = ['I', 'do', "n't", 'not', 'like', 'well', '-', 'known', 'old', 'men'];
  const ids = (text) => Int32Array.from(text.split(' '), (word) => words.indexOf(word));
  const reference = ids("I do n't like well - known men");
  const spell = (id) => words[id];
  const metric = await createObjective(
    { bleu: 1 },
    [[reference]],
    { language: 'en', spell },
    { joinsClitics: true },
  );
  const statistics = (scorer, hypothesis) => {
    const out = new Float64Array(scorer.size);
    scorer.statistics(0, hypothesis, out, 0);
    return out;
  };
  expect(statistics(metric, ids('I do not like well - known men'))).toEqual(
    statistics(new Bleu([[Int32Array.of(1, 2, 3, 4, 5)]]), Int32Array.of(1, 8, 9, 3, 4, 5)),
  );
});

test('chrF over word ids is chrF of the text', async () => {
  const words = ['die', 'Datei', 'Dateien', 'öffnen', 'ist', 'offen', '.'];
  const [reference, hypothesis] = [Int32Array.of(0, 2, 3, 6), Int32Array.of(1, 4, 5, 6)];
  const metric = await createObjective({ chrf: 1 }, [[reference]], {
    language: 'de',
    spell: (id) => words[id],
  });
  const statistics = new Float64Array(metric.size);
  metric.statistics(0, hypothesis, statistics, 0);
  const [expected] = await score(['Datei ist offen.'], [['die Dateien öffnen.']], { metrics: ['chrf'] });
  expect(metric.score(statistics)).toBeCloseTo(expected.score, 9);
});
