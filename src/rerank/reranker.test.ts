import { describe, expect, it } from 'vitest';
import { randomCorpus, randomWordTable } from '../../test/support/random-corpus.ts';
import {
  forRandom,
  NO_PRUNING,
  randomLattice,
  randomNgrams,
  randomSystem,
  WORDS,
} from '../../test/support/random-models.ts';
import { slowOperationIds } from '../../test/support/slow-operations.ts';
import { slowOrderRules } from '../../test/support/slow-order-rules.ts';
import {
  allDerivations,
  areClose,
  bestByOutput,
  dot,
  logProbability,
} from '../../test/support/slow-search.ts';
import { Association } from '../align/association.ts';
import { CompetitiveLinker } from '../align/competitive-linking.ts';
import { Lexicon } from '../align/lexicon.ts';
import { linkSource, linkTarget } from '../align/links.ts';
import { range, sum } from '../base/lists.ts';
import { Random } from '../base/random.ts';
import { sequenceAt, toSequences } from '../base/sequences.ts';
import { Lattice } from '../lattice/lattice.ts';
import { NgramModel } from '../lm/ngram-model.ts';
import { EMPTY, SENTENCE_END, SENTENCE_START, UNKNOWN } from '../text/vocabulary.ts';
import { JUDGES } from './judges/index.ts';
import { learnClassModel } from './judges/language-models.ts';
import { operationModel } from './judges/operations.ts';
import { BLOCK_RULES, learnOrderRules, WORD_RULES } from './order/order-rules.ts';
import { searchProposer } from './proposers/search.ts';
import { Reranker } from './reranker.ts';
import { learnSequences } from './sequences/sequence-model.ts';
import { rerankSchema } from './settings.ts';

const SCALE = 2;
const [CUE, OPENER] = WORDS;
const flag = (word) => Uint8Array.from(range(word + 1), (id) => Number(id === word));

const random = new Random(1);
const corpus = randomCorpus(random, 40);
const linked = { ...corpus, links: corpus.alignments[0] };
const parts = {
  ibm1: [randomWordTable(random)],
  ibm3: [randomWordTable(random)],
  association: [randomWordTable(random)],
  questions: [{ cues: flag(CUE), openers: flag(OPENER) }],
  'rerank-lm': [2, 3].map((order) => randomNgrams(random, order)),
  'word-order': [learnOrderRules(corpus.source, corpus.alignments[0], WORD_RULES)],
  'block-order': [learnOrderRules(corpus.source, corpus.alignments[0], BLOCK_RULES)],
  'class-lm': [learnClassModel(corpus.target, 2)],
  'source-lm': [randomNgrams(random, 3), learnClassModel(corpus.source, 3)],
  operations: [JUDGES.operations.learn(linked)],
  'class-operations': [operationModel('class-operations', 2).learn(linked)],
};
const [wordOrder, blockOrder] = [WORD_RULES, BLOCK_RULES].map((shape) => slowOrderRules(corpus.pairs, shape));

const inClasses = (words, classes) => words.map((word) => (classes ? (classes[word] ?? UNKNOWN) : word));
const operationScorers = ['operations', 'class-operations'].map((part) => {
  const [{ sourceClasses, targetClasses }] = parts[part];
  const view = (pair) => ({
    ...pair,
    source: inClasses(pair.source, sourceClasses),
    target: inClasses(pair.target, targetClasses),
  });
  const pairs = corpus.pairs.map(view);
  const idsOf = slowOperationIds(pairs);
  const text = toSequences(
    pairs.map(({ source, target, alignments }) => idsOf(source, target, alignments[0]).ids),
  );
  const model = new NgramModel(learnSequences(text, 4));
  return (pair, links) => {
    const { source, target } = view(pair);
    const { ids, unknown } = idsOf(source, target, links);
    return { [part]: logProbability(model, ids), [`${part}-unknown`]: unknown };
  };
});

const features = Object.keys(JUDGES).filter((name) => !['neural', 'matches', 'expected'].includes(name));

function rerankerOf({ decoder }, size) {
  const settings = rerankSchema.parse({
    size,
    features,
    posteriorScale: SCALE,
  });
  const reranker = new Reranker(decoder.featureNames, settings, (part) => parts[part]);
  return Object.assign(reranker, { propose: (lattice) => searchProposer(decoder)(lattice, size) });
}

function rerank(reranker, lattice, weights = new Float64Array(0)) {
  const { list } = reranker;
  return reranker.judge(reranker.propose(lattice), lattice, weights).map(({ score, values }, at) => ({
    total: score,
    words: [...sequenceAt(list.words.view(), at)],
    source: [...sequenceAt(list.sources.sequences.view(), list.source.items[at])],
    links: Array.from(sequenceAt(list.links.view(), at), (link) => [
      linkSource(link),
      linkTarget(link),
    ]).sort(),
    score: list.firstPassScore.items[at],
    values: [...values],
  }));
}

const model1 = (words, given, probability) =>
  sum(
    words.map((word) =>
      Math.log(
        sum([EMPTY, ...given].map((other) => Math.max(1e-7, probability(word, other)))) / (given.length + 1),
      ),
    ),
  );

function ngramsOf(words, n) {
  const padded = [...Array(n - 1).fill(SENTENCE_START), ...words, SENTENCE_END];
  return range(words.length + 1).map((at) => padded.slice(at, at + n));
}

function slowValues({ words, source, links }, list) {
  const masses = list.map(({ score }) => Math.exp(SCALE * score));
  const expectation = (value) => sum(list.map((other, at) => masses[at] * value(other.words))) / sum(masses);
  const count = (text, n, prefix) =>
    ngramsOf(text, n).filter((ngram) => prefix.every((word, at) => word === ngram[at])).length;
  const meanOver = (n, value) => sum(ngramsOf(words, n).map(value)) / (words.length + 1);
  const association = new Association(parts.association[0]);
  const grid = Float32Array.from(
    source.flatMap((from) => words.map((to) => Math.log1p(association.score(from, to)))),
  );
  const values = {
    cla: new CompetitiveLinker().link(grid, source.length, words.length),
    question: words[0] !== OPENER ? 0 : source.includes(CUE) ? 1 : -1,
    'ngram-frequency': 0,
    'length-ratio': words.length / Math.max(1, source.length),
    'length-posterior': Math.log(expectation(({ length }) => Number(length === words.length))),
    'word-order': wordOrder(source, links),
    'block-order': blockOrder(source, links),
  };
  const [classModel] = parts['class-lm'];
  values['classes-2'] = logProbability(new NgramModel(classModel), inClasses(words, classModel.classes));
  const [sourceWords, sourceClasses] = parts['source-lm'];
  values['source-lm-3gram'] = logProbability(new NgramModel(sourceWords), source);
  values['source-classes-3'] = logProbability(
    new NgramModel(sourceClasses),
    inClasses(source, sourceClasses.classes),
  );
  for (const score of operationScorers) Object.assign(values, score({ source, target: words }, links));
  for (const part of ['ibm1', 'ibm3']) {
    const lexicon = new Lexicon(parts[part][0]);
    values[`${part}-direct`] = model1(words, source, (word, given) => lexicon.forward(given, word));
    values[`${part}-inverse`] = model1(source, words, (word, given) => lexicon.reverse(word, given));
  }
  for (const model of parts['rerank-lm'].map((fields) => new NgramModel(fields)))
    values[`lm-${model.order}gram`] = logProbability(model, words);
  for (const n of [1, 2, 3, 4]) {
    const expected = (prefix) => expectation((text) => count(text, n, prefix));
    values['ngram-frequency'] += meanOver(
      n,
      (ngram) => sum(list.map((other) => count(other.words, n, ngram))) / list.length,
    );
    values[`posterior-${n}gram`] = meanOver(n, (ngram) =>
      Math.log(expected(ngram) / expected(ngram.slice(0, -1))),
    );
  }
  return values;
}

function expectDefinitions(reranker, list, { decoder }) {
  for (const candidate of list) {
    const named = Object.fromEntries(reranker.featureNames.map((name, at) => [name, candidate.values[at]]));
    const expected = {
      ...slowValues(candidate, list),
      'phrase-penalty': named.phrases + (named['phrases-2'] ?? 0),
    };
    const own = reranker.featureNames.slice(decoder.featureNames.length);
    expect(own.filter((name) => !areClose([named[name]], [expected[name]]))).toEqual([]);
  }
}

describe.each(['phrase', 'chart'])('the second pass after %s search', (type) => {
  it('sees the words, source, links and values of the best distinct derivations', () => {
    forRandom(25, (random) => {
      const system = randomSystem(random, { type, ...NO_PRUNING });
      const lattice = randomLattice(random, 4, random.below(2));
      const best = bestByOutput(allDerivations(system, lattice));
      const list = rerank(rerankerOf(system, 30), lattice);
      expect(list.length).toBe(Math.min(30, best.size));
      const isReal = ({ words, source, links, values }) =>
        best
          .get(`${words}`)
          .some(
            (derivation) =>
              `${derivation.path.map(({ word }) => word)}` === `${source}` &&
              `${derivation.output.flatMap(({ sources }, j) => sources.map((i) => [i, j])).sort()}` ===
                `${links}` &&
              areClose(values.slice(0, derivation.values.length), derivation.values),
          );
      expect(list.find((candidate) => !isReal(candidate))).toBeUndefined();
    });
  });

  it('gives each feature the value of its definition, list after list', () => {
    forRandom(6, (random) => {
      const system = randomSystem(random, { type });
      const reranker = rerankerOf(system, 10);
      for (const lattice of [
        randomLattice(random, 6, 3),
        randomLattice(random, 5),
        randomLattice(random, 1),
      ]) {
        const weights = Float64Array.from(reranker.featureNames, () => random.between(-1, 1));
        const list = rerank(reranker, lattice, weights);
        expectDefinitions(reranker, list, system);
        expect(
          areClose(
            list.map(({ total }) => total),
            list.map(({ values }) => dot(weights, values)),
          ),
        ).toBe(true);
      }
    });
  });

  it('scores the empty input, a list of one, and a sentence too long for a plain product', () => {
    const random = new Random(2);
    const system = randomSystem(random, { type, pops: 5 });
    for (const [size, lattice] of [
      [10, new Lattice([])],
      [1, randomLattice(random, 4)],
    ]) {
      const reranker = rerankerOf(system, size);
      const list = rerank(reranker, lattice);
      expect(list).toHaveLength(1);
      expectDefinitions(reranker, list, system);
    }
    const reranker = rerankerOf(system, 1);
    const [{ words, source, values }] = rerank(reranker, randomLattice(random, 600));
    const lexicon = new Lexicon(parts.ibm1[0]);
    const expected = model1(source, words, (word, given) => lexicon.reverse(word, given));
    expect(Math.exp(expected)).toBe(0);
    expect(values[reranker.featureNames.indexOf('ibm1-inverse')]).toBeCloseTo(expected, 3);
  });
});
