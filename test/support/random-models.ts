/** Tiny random models and inputs. They have so few words that rules and n-grams often apply. */
import fc from 'fast-check';
import { link } from '../../src/align/links.ts';
import { range } from '../../src/base/lists.ts';
import { Random } from '../../src/base/random.ts';
import { toSequences } from '../../src/base/sequences.ts';
import { Lattice } from '../../src/lattice/lattice.ts';
import { estimateKneserNey } from '../../src/lm/kneser-ney.ts';
import { NgramModel } from '../../src/lm/ngram-model.ts';
import { packRuleTable } from '../../src/rules/pack-table.ts';
import { buildRuleTable } from '../../src/rules/scoring/build-table.ts';
import { FIRST_GAP, GAP, RuleTable, SECOND_GAP } from '../../src/rules/rule-table.ts';
import { Decoder } from '../../src/search/decoder.ts';
import { createFeatures, FEATURE_NAMES, PHRASE_SEARCH_FEATURES } from '../../src/search/features/index.ts';
import { searchSchema } from '../../src/search/settings.ts';
import { FIRST_WORD, UNKNOWN } from '../../src/text/vocabulary.ts';

export const WORDS = range(3).map((word) => FIRST_WORD + word);
export const TABLE_SCORES = ['direct', 'inverse-given-fertility'];
export const NO_PRUNING = { pops: 1e7, beam: 1e7, threshold: 1e9, options: 1e5 };

/** Checks a property with one seeded generator after another. */
export function forRandom(numRuns, check) {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => void check(new Random(seed))),
    { numRuns },
  );
}

export const pick = (random, items) => items[random.below(items.length)];

export const randomWords = (random, least, most) =>
  range(least + random.below(most - least + 1)).map(() => pick(random, WORDS));

export const randomLinks = (random, source, target, density) =>
  source.flatMap((from, i) =>
    target.flatMap((to, j) => (from >= 0 && to >= 0 && random.next() < density ? [link(i, j)] : [])),
  );

export function randomNgrams(random, order) {
  const sentences = range(2 + random.below(8)).map(() => randomWords(random, 1, 6));
  return estimateKneserNey(toSequences(sentences), order).model;
}

/** In a shape, `w` is a word and `X` a gap. */
export function randomRule(random, shape) {
  const source = [...shape].map((symbol) => (symbol === 'X' ? GAP : pick(random, WORDS)));
  const gaps = [FIRST_GAP, SECOND_GAP].slice(0, source.filter((symbol) => symbol === GAP).length);
  const target = random.shuffle([...gaps, ...randomWords(random, random.below(4) > 0 ? 1 : 0, 3)]);
  return {
    source,
    target,
    links: randomLinks(random, source, target, 0.5),
    scores: TABLE_SCORES.map(() => Math.fround(-3 * random.next())),
    orientationCounts: range(6).map(() => random.below(4)),
  };
}

const tableOf = (rules) => new RuleTable(packRuleTable(plainTableOf(rules)));

export function plainTableOf(rules) {
  const groups = new Map(rules.map(({ source }) => [`${source}`, []]));
  for (const rule of rules) groups.get(`${rule.source}`).push(rule);
  const sorted = [...groups.values()].flat();
  const sources = toSequences([...groups.values()].map(([{ source }]) => source));
  const targets = toSequences(sorted.map(({ target }) => target));
  const links = toSequences(sorted.map(({ links }) => links));
  const counted = {
    sourceStarts: sources.starts,
    sourceSymbols: sources.items,
    ruleStarts: toSequences([...groups.values()].map(({ length }) => range(length))).starts,
    targetStarts: targets.starts,
    targetSymbols: targets.items,
    linkStarts: links.starts,
    links: links.items,
    counts: new Float32Array(sorted.length),
    occurrences: Int32Array.from(sorted, ({ occurrences = 0 }) => occurrences),
    orientationCounts: Float32Array.from(sorted.flatMap((rule) => rule.orientationCounts ?? [])),
  };
  const scores = Float32Array.from(sorted.flatMap((rule) => rule.scores));
  return plainRules([{ rules: counted, scores }], TABLE_SCORES);
}

export const joinRules = (parts, scoreNames) => new RuleTable(packRuleTable(plainRules(parts, scoreNames)));

function plainRules(parts, scoreNames) {
  const total = (name) => parts.reduce((sum, { rules }) => sum + rules[name].length, 0);
  const size = {
    rules: total('counts'),
    sourceSymbols: total('sourceSymbols'),
    targetSymbols: total('targetSymbols'),
  };
  return buildRuleTable(parts, size, scoreNames);
}

const SHAPES = {
  phrase: ['w', 'w', 'ww', 'ww', 'www'],
  chart: ['w', 'w', 'ww', 'Xw', 'wX', 'wXw', 'XwX', 'XwX', 'wXwX'],
};

/** A decoder with every feature that its search can use, and the plain data that it was made from. */
export function randomSystem(
  random,
  search,
  orders = range(1 + random.below(2)).map(() => 1 + random.below(4)),
) {
  const settings = searchSchema.parse(search);
  const rules = range(1 + random.below(2)).map((table) => {
    const listed = SHAPES[search.type].map((shape) => ({ ...randomRule(random, shape), table }));
    const hasOrientations = random.below(4) > 0;
    return hasOrientations ? listed : listed.map((rule) => ({ ...rule, orientationCounts: undefined }));
  });
  const scores = new Float32Array(FIRST_WORD + WORDS.length).fill(-Infinity);
  scores[pick(random, WORDS)] = -random.next();
  const nullWord =
    search.type === 'phrase' && random.below(2)
      ? { probability: random.between(0.05, 0.5), scores }
      : undefined;
  const languageModels = orders.map((order) => new NgramModel(randomNgrams(random, order)));
  const models = { tables: rules.map(tableOf), languageModels, nullWord };
  const features = FEATURE_NAMES.filter((name) =>
    name === 'null-word' ? nullWord : search.type === 'phrase' || !PHRASE_SEARCH_FEATURES.includes(name),
  );
  const weights = createFeatures(features, models).names.map(() => random.between(-0.5, 1));
  const decoder = new Decoder(models, { features, search: settings }, weights);
  return { decoder, rules: rules.flat(), languageModels, nullWord, settings };
}

/** With no `extraArcs`, a sentence. Now and then a word is unknown. */
export function randomLattice(random, finalNode, extraArcs = 0, longestArc = 3) {
  const arc = (from, to) => {
    const word = random.below(8) > 0 ? pick(random, WORDS) : UNKNOWN;
    return { from, to, word, copy: pick(random, [...WORDS, 99]), score: extraArcs > 0 ? -random.next() : 0 };
  };
  const later = (node) => Math.min(finalNode, node + 1 + random.below(longestArc));
  const arcs = range(finalNode).map((from) =>
    arc(from, extraArcs > 0 && random.below(3) === 0 ? later(from) : from + 1),
  );
  for (let node = 1; node < finalNode; node++) {
    if (!arcs.some(({ to }) => to === node))
      arcs.push(arc(Math.max(0, node - 1 - random.below(longestArc)), node));
  }
  for (let extra = 0; extra < extraArcs && finalNode > 0; extra++) {
    const from = random.below(finalNode);
    arcs.push(arc(from, later(from)));
  }
  return new Lattice(arcs.sort((a, b) => a.from - b.from));
}
