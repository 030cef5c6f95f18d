/** Every derivation of an input under a `randomSystem`, with its feature values worked out afresh. */
import { linkSource, linkTarget } from '../../src/align/links.ts';
import { IntList, range, sum } from '../../src/base/lists.ts';
import { FIRST_GAP, GAP } from '../../src/rules/rule-table.ts';
import { nthName } from '../../src/search/features/feature.ts';
import { SENTENCE_END } from '../../src/text/vocabulary.ts';
import { walk } from './ngrams.ts';
import { TABLE_SCORES } from './random-models.ts';

export function pathsBetween(lattice, from, to) {
  if (from >= to) return from === to ? [[]] : [];
  return lattice.arcs
    .filter((arc) => arc.from === from)
    .flatMap((arc) => pathsBetween(lattice, arc.to, to).map((rest) => [arc, ...rest]));
}

/** Signed shortest distances between positions on one path. */
function distances(lattice, path) {
  const nodes = [0, ...path.map(({ to }) => to)];
  const shortest = (from, to) => Math.min(...pathsBetween(lattice, from, to).map(({ length }) => length));
  return nodes.map((from) => nodes.map((to) => (from <= to ? shortest(from, to) : -shortest(to, from))));
}

/** Each way that a rule covers `start` to `end`: the positions of its source symbols, and its gaps. */
function uses({ rules, nullWord }, path, start, end) {
  const fit = ([symbol, ...rest], at) => {
    if (symbol === undefined) return at === end ? [[]] : [];
    const ends =
      symbol === GAP ? range(end + 1).slice(at + 1) : at < end && path[at].word === symbol ? [at + 1] : [];
    return ends.flatMap((next) => fit(rest, next).map((spans) => [[at, next], ...spans]));
  };
  const found = rules.flatMap((rule) =>
    fit(rule.source, start).map((spans) => ({ rule, spans, start, end })),
  );
  if (end - start > 1) return found;
  const { word, copy } = path[start];
  const single = (rule) => ({ rule: { source: [word], ...rule }, spans: [[start, end]], start, end });
  if (found.length === 0) return [single({ isCopy: true, target: [copy], links: [0] })];
  const mayDrop = nullWord?.scores[word] > -Infinity;
  return mayDrop ? [...found, single({ isDrop: true, target: [], links: [] })] : found;
}

/** The output of a use with `children` in its gaps: words, each with the source positions linked to it. */
const outputOf = ({ rule, spans }, children = []) =>
  rule.target.flatMap((word, at) => {
    if (word < 0) return children[word === FIRST_GAP ? 0 : 1].output;
    const links = rule.links.filter((link) => linkTarget(link) === at);
    return [{ word, sources: links.map((link) => spans[linkSource(link)][0]) }];
  });

function* phraseDerivations(system, path, distance) {
  const limit = (name) => system.settings[name] ?? Infinity;
  const options = path.flatMap((_, start) =>
    range(path.length - start).flatMap((more) => uses(system, path, start, start + more + 1)),
  );
  const length = distance[0][path.length];
  function* extend(used, open, lastEnd) {
    const drops = used.filter(({ rule }) => rule.isDrop).length;
    if (2 * drops > length) return;
    const vacancy = open.indexOf(true);
    if (vacancy < 0) yield { used, output: used.flatMap((use) => outputOf(use)) };
    for (const use of options) {
      const { start, end, rule } = use;
      if (open.slice(start, end).includes(false)) continue;
      const holeStarts = range(start).filter((at) => open[at] && !open[at - 1]);
      const holeEnd = (from) => range(start + 1).find((at) => at > from && (at === start || !open[at]));
      const isAllowed =
        Math.abs(distance[lastEnd][start]) <= limit('distortionLimit') &&
        distance[vacancy][end] <= limit('distortionLimit') &&
        distance[vacancy][start] <= limit('maxVacancyDistance') &&
        sum(holeStarts.map((from) => distance[from][holeEnd(from)])) <= limit('maxVacancies');
      if (start !== vacancy && !isAllowed) continue;
      yield* extend([...used, use], open.slice().fill(false, start, end), rule.isDrop ? lastEnd : end);
    }
  }
  yield* extend(
    [],
    path.map(() => true),
    0,
  );
}

function chartDerivations(system, path, distance) {
  const items = (start, end) =>
    uses(system, path, start, end).flatMap((use) => {
      const gaps = use.spans.filter((_, at) => use.rule.source[at] === GAP);
      if (gaps.length > 0 && distance[start][end] > system.settings.maxSpan) return [];
      return gaps
        .reduce((lists, gap) => items(...gap).flatMap((item) => lists.map((list) => [...list, item])), [[]])
        .map((children) => ({
          used: [use, ...children.flatMap(({ used }) => used)],
          output: outputOf(use, children),
        }));
    });
  const glued = (end) =>
    end === 0
      ? [{ used: [], output: [], glue: 0 }]
      : range(end).flatMap((start) => {
          const rights = items(start, end);
          return glued(start).flatMap(({ used, output, glue }) =>
            rights.map((right) => ({
              used: [...used, ...right.used],
              output: [...output, ...right.output],
              glue: glue + 1,
            })),
          );
        });
  return glued(path.length);
}

const logFactorial = (n) => sum(range(n).map((k) => Math.log(k + 1)));

function addOrderValues(used, distance, add) {
  const addOrientation = ({ orientationCounts }, first, kind, side) => {
    const counts = orientationCounts?.slice(first, first + 3);
    const name = `${['monotone', 'swap', 'jump'][kind]}-${side}`;
    if (counts) add(name, Math.log((counts[kind] + 0.5) / (sum(counts) + 1.5)));
  };
  let previous = { rule: {}, end: 0 };
  for (const use of used.filter(({ rule }) => !rule.isDrop)) {
    const jump = distance[previous.end][use.start];
    add('distortion', -Math.abs(jump));
    add(jump < 0 ? 'negative-distortion' : 'positive-distortion', -Math.abs(jump));
    const kind = use.start === previous.end ? 0 : use.end === previous.start ? 1 : 2;
    addOrientation(use.rule, 0, kind, 'previous');
    addOrientation(previous.rule, 3, kind, 'next');
    previous = use;
  }
}

function addNullValues({ probability, scores }, used, length, add) {
  const dropped = used.filter(({ rule }) => rule.isDrop);
  const n = dropped.length;
  const choices = logFactorial(length - n) - logFactorial(n) - logFactorial(length - 2 * n);
  add('null-lexicon', sum(dropped.map(({ rule }) => scores[rule.source[0]])));
  add('null-fertility', choices + n * Math.log(probability) + (length - 2 * n) * Math.log(1 - probability));
  add('null-permutation', -logFactorial(n));
}

export const logProbability = (model, words) =>
  sum(walk(model, model.startState, [...words, SENTENCE_END]).map(({ score }) => score));

export const dot = (weights, values) => sum(weights.map((weight, at) => weight * values[at]));

export function allDerivations(system, lattice) {
  const { decoder, languageModels, nullWord, settings } = system;
  const isPhrase = settings.type === 'phrase';
  return pathsBetween(lattice, 0, lattice.finalNode).flatMap((path) => {
    const distance = distances(lattice, path);
    return Array.from(
      (isPhrase ? phraseDerivations : chartDerivations)(system, path, distance),
      ({ used, output, glue = 0 }) => {
        const words = output.map(({ word }) => word);
        const values = decoder.featureNames.map(() => 0);
        const add = (name, value) => (values[decoder.featureNames.indexOf(name)] += value);
        for (const { rule } of used) {
          rule.scores?.forEach((score, column) => add(nthName(TABLE_SCORES[column], rule.table), score));
          if (!rule.isDrop) add(rule.isCopy ? 'unknown' : nthName('phrases', rule.table), 1);
        }
        languageModels.forEach((model, nth) => add(nthName('lm', nth), logProbability(model, words)));
        add('words', words.length);
        add('glue', glue);
        add('input', sum(path.map(({ score }) => score)));
        add('input-words', path.length);
        if (isPhrase) addOrderValues(used, distance, add);
        if (nullWord) addNullValues(nullWord, used, distance[0][path.length], add);
        return { path, output, words, values, score: dot(decoder.weights, values) };
      },
    );
  });
}

/** The derivations of each distinct output that tie for its best score; the best output first. */
export function bestByOutput(derivations) {
  const best = new Map();
  for (const derivation of derivations.toSorted((a, b) => b.score - a.score)) {
    const key = `${derivation.words}`;
    if (!best.has(key)) best.set(key, []);
    const ties = best.get(key);
    if (ties.length === 0 || derivation.score > ties[0].score - 1e-6) ties.push(derivation);
  }
  return best;
}

export const areClose = (found, expected, tolerance = 1e-5) =>
  found.length === expected.length &&
  Array.from(found).every((value, at) => Math.abs(value - expected[at]) < tolerance);

export function wordsOf(kBest, derivation) {
  const pattern = new IntList();
  kBest.forest.pattern(kBest.edge.items[derivation], pattern);
  return [...pattern.view()].flatMap((symbol) =>
    symbol >= 0
      ? symbol
      : wordsOf(kBest, (symbol === FIRST_GAP ? kBest.first : kBest.second).items[derivation]),
  );
}
