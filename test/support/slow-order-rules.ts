import { range, sum } from '../../src/base/lists.ts';

const mean = (values) => sum(values) / values.length;

/** The units that lie between `bounds`, sorted by where their words go. */
function permutation(bounds, links) {
  const destination = (word) => {
    const targets = links.filter(([i]) => i === word).map(([, j]) => j);
    return word < 0 ? -1 : targets.length > 0 ? mean(targets) : destination(word - 1);
  };
  const places = bounds
    .slice(1)
    .map((end, unit) => mean(range(end).slice(bounds[unit]).map(destination)).toFixed(6));
  return `${range(places.length).sort((a, b) => places[a] - places[b])}`;
}

/** Learns from the pairs of a `randomCorpus`; returns a function from a source and its links to their score. */
export function slowOrderRules(pairs, { unitLength, units }) {
  const judge = (block) => {
    const verdicts = pairs.flatMap(({ source, alignments: [links] }) =>
      range(source.length)
        .filter((start) => `${source.slice(start, start + block.length)}` === `${block}`)
        .map((start) => {
          const own = links.filter(([i]) => i >= start && i < start + block.length);
          const isWithin = ([, j]) => own.some((link) => link[1] <= j) && own.some((link) => link[1] >= j);
          return own.length > 0 && links.filter(isWithin).length === own.length;
        }),
    );
    return verdicts.length >= 3 && verdicts.filter(Boolean).length > verdicts.length / 2;
  };
  const judged = {};
  const isBlock = (block) => (judged[block] ??= judge(block));
  const patternsOf = (words) => {
    const grow = (bounds) =>
      range(bounds.length > units ? 0 : unitLength)
        .map((more) => bounds.at(-1) + more + 1)
        .filter(
          (end) =>
            end <= words.length && (end === bounds.at(-1) + 1 || isBlock(words.slice(bounds.at(-1), end))),
        )
        .flatMap((end) => [[...bounds, end], ...grow([...bounds, end])]);
    return range(words.length)
      .flatMap((start) => grow([start]))
      .filter(
        (bounds) => bounds.length > 2 && (unitLength === 1 || bounds.at(-1) - bounds[0] >= bounds.length),
      )
      .map((bounds) => ({
        bounds,
        key: bounds
          .slice(1)
          .map((end, unit) => words.slice(bounds[unit], end))
          .join('|'),
      }));
  };
  const events = pairs.flatMap(({ source, alignments: [links] }) =>
    patternsOf(source).map(({ key, bounds }) => ({ key, order: permutation(bounds, links) })),
  );
  return (source, links) => {
    const scores = patternsOf(source).flatMap(({ key, bounds }) => {
      const seen = events.filter((event) => event.key === key);
      const order = permutation(bounds, links);
      return seen.length < 3
        ? []
        : [Math.log(Math.max(1e-3, mean(seen.map((event) => Number(event.order === order)))))];
    });
    return scores.length > 0 ? mean(scores) : 0;
  };
}
