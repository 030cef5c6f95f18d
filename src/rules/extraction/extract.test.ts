import { describe, expect, it } from 'vitest';
import { randomCorpus, randomWordTable } from '../../../test/support/random-corpus.ts';
import { forRandom, joinRules, pick, WORDS } from '../../../test/support/random-models.ts';
import { slowRules } from '../../../test/support/slow-rules.ts';
import { areClose } from '../../../test/support/slow-search.ts';
import { Lexicon } from '../../align/lexicon.ts';
import { link, linkSource, linkTarget } from '../../align/links.ts';
import { evenRanges, range, shardRanges, sum } from '../../base/lists.ts';
import { Random } from '../../base/random.ts';
import { concatSequences, selectSequences, sequenceAt, toSequences } from '../../base/sequences.ts';
import { EMPTY } from '../../text/vocabulary.ts';
import { weighAlignments } from './aligned-corpus.ts';
import { extractRules, mergeRecords } from './extract.ts';
import { pruneRules } from '../scoring/prune.ts';
import { GAP, TRIE_ROOT } from '../rule-table.ts';
import { needsLengths, SCORE_NAMES, scoreRules } from '../scoring/scores.ts';
import { rulesSchema } from '../settings.ts';
import { SMOOTHING_NAMES, SMOOTHINGS } from '../scoring/smoothing.ts';
import { MAX_TRAINING_LENGTH } from './span-pair.ts';
import { addCensuses, answerTargets, countTargets, targetTotals } from '../scoring/target-counts.ts';
import { ENDS_SENTENCE } from '../word-kinds.ts';

const FULL_STOP = WORDS[0];
const lexicon = new Lexicon(randomWordTable(new Random(1)));

/** The rules of the finished table by their sides, read through its trie. */
function train({ source, target, alignments }, settings, count) {
  const kinds = Uint8Array.from(range(FULL_STOP + WORDS.length), (id) =>
    id === FULL_STOP ? ENDS_SENTENCE : 0,
  );
  const weighted = weighAlignments(source, target, alignments);
  const records = evenRanges(source.starts, count).map(({ start, end }) => {
    const cut = (sequences) => selectSequences(sequences, range(end).slice(start));
    const shard = {
      source: cut(source),
      target: cut(target),
      alignments: weighted.map((alignment) => ({
        ...cut(alignment),
        sourceWeights: alignment.sourceWeights.subarray(source.starts[start]),
        targetWeights: alignment.targetWeights.subarray(target.starts[start]),
      })),
      sourceKinds: kinds,
      targetKinds: kinds,
    };
    const waves = shardRanges(count, 2).map((wave) => extractRules(shard, settings, { count, ...wave }));
    return concatSequences(waves);
  });
  const shuffle = (inputs) => range(count).map((index) => inputs.map((input) => sequenceAt(input, index)));
  const counters = shuffle(records).map((slices) => mergeRecords(slices, settings));
  const asked = counters.map((counter) => countTargets(counter, settings, count));
  const census = addCensuses(asked.map(({ census }) => census));
  const answers = shuffle(asked.map(({ questions }) => questions)).map((slices) =>
    answerTargets(slices, settings),
  );
  const parts = shuffle(answers).map((slices, part) => {
    const targets = targetTotals(slices, census, settings);
    const rules = pruneRules(counters[part], asked[part].targetIds, settings, count);
    const smooth = SMOOTHINGS[settings.smoothing](targets.countOfCounts);
    return { rules, scores: scoreRules({ rules, targets, smooth, lexicon }, settings.scores) };
  });
  const table = joinRules(parts, settings.scores);
  const { trie, orientations } = table;
  const found = new Map();
  const visit = (node, symbols) => {
    const [first, end] = node === TRIE_ROOT ? [0, 0] : [trie.firstRule(node), trie.endRule(node)];
    for (let rule = first; rule < end; rule++) {
      const row = table.orientationRowOf(rule);
      found.set(`${symbols}|${table.targetOf(rule)}`, {
        scores: [...table.scoresOf(rule)],
        occurrences: table.occurrences.at(rule),
        links: Array.from(table.linksOf(rule), (one) => [linkSource(one), linkTarget(one)]),
        orientations: row < 0 ? [] : [...orientations.slice(6 * row, 6 * row + 6)],
      });
    }
    for (const symbol of [GAP, ...WORDS])
      if (table.step(node, symbol) >= 0) visit(table.step(node, symbol), [...symbols, symbol]);
  };
  visit(TRIE_ROOT, []);
  return found;
}

const total = (rules) => sum(rules.map(({ count }) => count));

/** A function from a rule to its scores by name. */
function slowScores(rules, smoothing) {
  const classes = Float64Array.from(
    range(6),
    (times) => rules.filter((rule) => Math.min(5, rule.occurrences) === times).length,
  );
  const smooth = SMOOTHINGS[smoothing](classes);
  const model1 = (words, given, probability) => {
    const choices = [EMPTY, ...given.filter((word) => word >= 0)];
    const mean = (word) => sum(choices.map((other) => probability(word, other))) / choices.length;
    return sum(words.filter((word) => word >= 0).map((word) => Math.log(mean(word))));
  };
  const sides = rules.map(({ key }) => key.split('|'));
  return ({ key, source, target, count, occurrences, lexical }) => {
    const [bySource, byTarget] = key
      .split('|')
      .map((own, side) => rules.filter((_, at) => sides[at][side] === own));
    const asLong = (others) => others.filter((other) => other.source.length === source.length);
    const smoothed = (given, predicted) =>
      Math.log(
        smooth({
          count,
          occurrences,
          givenCount: total(given),
          givenPartners: given.length,
          predictedPartners: predicted.length,
        }),
      );
    const alike = rules.filter((other) => other.target.length === target.length);
    const lengths = new Set(byTarget.map((other) => other.source.length)).size;
    return {
      direct: smoothed(bySource, byTarget),
      inverse: smoothed(byTarget, bySource),
      'inverse-lexical': Math.log(lexical[0]),
      'direct-lexical': Math.log(lexical[1]),
      'direct-model1': model1(target, source, (word, given) => lexicon.forward(given, word)),
      'inverse-model1': model1(source, target, (word, given) => lexicon.reverse(word, given)),
      fertility: Math.log(
        (total(asLong(byTarget)) + (lengths * total(asLong(alike))) / total(alike)) /
          (total(byTarget) + lengths),
      ),
      'inverse-given-fertility': smoothed(asLong(byTarget), bySource),
      singleton: Number(occurrences === 1),
      rarity: occurrences ** -0.5,
    };
  };
}

const slowOrientations = ({ instances, count }) =>
  range(6).map((column) =>
    Math.log(
      (total(instances.filter(({ orientations }) => orientations.includes(column))) + 0.5) / (count + 1.5),
    ),
  );

const LIMITS = {
  phrase: (random) => ({ filter: random.below(2) === 0, scores: SCORE_NAMES }),
  hierarchical: (random) => ({
    tight: random.below(3) > 0,
    maxGaps: pick(random, [0, 1, 2, 2, 2]),
    maxTerminals: pick(random, [1, 2, 5]),
    maxSymbols: pick(random, [2, 3, 5, 7]),
    minCount: pick(random, [0, 0, 0.317]),
    scores: SCORE_NAMES.filter((name) => !needsLengths([name])),
  }),
};

describe.each(['phrase', 'hierarchical'])('%s rules', (type) => {
  const draw = (random, keep) => ({
    corpus: randomCorpus(random, 1 + random.below(7), 1 + random.below(3)),
    settings: rulesSchema.parse({
      type,
      keep,
      maxLength: pick(random, [2, 4, 7]),
      smoothing: pick(random, SMOOTHING_NAMES),
      copies: random.below(2) === 0,
      ...LIMITS[type](random),
    }),
  });

  it('are those of the definition, with its scores, links and orientations', () => {
    forRandom(70, (random) => {
      const { corpus, settings } = draw(random, 100_000);
      const found = train(corpus, settings, 1 + random.below(4));
      const all = slowRules(corpus.pairs, settings, FULL_STOP);
      const expected = all.filter(({ source, count }) => !source.includes(GAP) || count >= settings.minCount);
      expect([...found.keys()].sort()).toEqual(expected.map(({ key }) => key).sort());
      const scoresOf = slowScores(all, settings.smoothing);
      const isWrong = (rule) => {
        const { scores, occurrences, links, orientations } = found.get(rule.key);
        const named = scoresOf(rule);
        const weights = rule.instances.map(({ lexical }) => Math.log(lexical[0] * lexical[1]));
        const best = rule.instances.filter((_, at) => weights[at] > Math.max(...weights) - 1e-5);
        return !(
          occurrences === rule.occurrences &&
          areClose(
            scores,
            settings.scores.map((name) => named[name]),
          ) &&
          areClose(orientations, type === 'phrase' ? slowOrientations(rule) : []) &&
          best.some((instance) => `${instance.links}` === `${links}`)
        );
      };
      expect(expected.find(isWrong)).toBeUndefined();
    });
  });

  it('are pruned to the best of each source side, alike for any number of parts', () => {
    forRandom(30, (random) => {
      const { corpus, settings } = draw(random, 1 + random.below(3));
      const whole = train(corpus, { ...settings, keep: 100_000 }, 1);
      const pruned = train(corpus, settings, 1);
      const split = train(corpus, settings, 2 + random.below(5));
      expect([...split.keys()].sort()).toEqual([...pruned.keys()].sort());
      for (const [key, rule] of pruned) {
        expect(rule).toEqual(whole.get(key));
        const { scores, orientations, ...exact } = split.get(key);
        expect(rule).toMatchObject(exact);
        expect(areClose([...scores, ...orientations], [...rule.scores, ...rule.orientations])).toBe(true);
      }
      const rules = slowRules(corpus.pairs, settings, FULL_STOP).filter(({ key }) => whole.has(key));
      const merit = ({ count, lexical }) => count * lexical[1] ** 0.25;
      for (const side of new Set(rules.map(({ source }) => `${source}`))) {
        const rivals = rules.filter(({ source }) => `${source}` === side).sort((a, b) => merit(b) - merit(a));
        const kept = rivals.filter(({ key }) => pruned.has(key));
        expect(areClose(kept.map(merit), rivals.slice(0, settings.keep).map(merit))).toBe(true);
      }
    });
  });

  it('are cut down to the commonest past the limit, but for those of single words', () => {
    let cut = 0;
    forRandom(30, (random) => {
      const { corpus, settings } = draw(random, 100_000);
      const whole = train(corpus, settings, 1);
      const maxRules = 1 + random.below(whole.size + 1);
      const limited = train(corpus, { ...settings, maxRules }, 1);
      const rules = slowRules(corpus.pairs, settings, FULL_STOP).filter(({ key }) => whole.has(key));
      const [single, longer] = [true, false].map((is) =>
        rules.filter(({ source }) => is === (source.length === 1)),
      );
      const counts = (isKept) =>
        longer.filter(({ key }) => limited.has(key) === isKept).map(({ count }) => count);
      expect(single.filter(({ key }) => !limited.has(key))).toEqual([]);
      expect(limited.size).toBeLessThanOrEqual(Math.max(maxRules, single.length));
      expect(0.98 * Math.max(...counts(false))).toBeLessThanOrEqual(Math.min(...counts(true)));
      for (const [key, rule] of limited) expect(rule).toEqual(whole.get(key));
      cut += Number(counts(true).length > 0 && counts(false).length > 0);
    });
    expect(cut).toBeGreaterThan(3);
  });

  it('are found up to the last word of the longest pair', () => {
    const words = range(MAX_TRAINING_LENGTH).map((at) => WORDS[Math.max(0, at + 3 - MAX_TRAINING_LENGTH)]);
    const rulesOf = (side) => {
      const corpus = {
        source: toSequences([side]),
        target: toSequences([side]),
        alignments: [toSequences([side.map((_, at) => link(at, at))])],
      };
      return [...train(corpus, rulesSchema.parse({ type, maxLength: 4 }), 2).keys()].sort();
    };
    expect(rulesOf(words)).toEqual(rulesOf(words.slice(-8)));
    expect(rulesOf(words)).toContain(`${WORDS}|${WORDS}`);
  });
});

it('refuses scores that hierarchical rules cannot have, and a score listed twice', () => {
  const problem = (type, scores) => rulesSchema.safeParse({ type, scores }).error?.issues[0].path[0];
  expect(problem('phrase', ['fertility'])).toBeUndefined();
  expect(problem('hierarchical', ['fertility'])).toBe('scores');
  expect(problem('phrase', ['direct', 'direct'])).toBe('scores');
});
