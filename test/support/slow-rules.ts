/** Rule extraction as the papers define it. A pair is `{ source, target, alignments }`, and a link `[i, j]`. */
import { range, sum } from '../../src/base/lists.ts';
import { GAP } from '../../src/rules/rule-table.ts';
import { EMPTY } from '../../src/text/vocabulary.ts';

const spansOf = ({ length }, longest) =>
  range(length).flatMap((start) =>
    range(Math.min(longest, length - start)).map((more) => [start, start + more + 1]),
  );
const holds = ([start, end], at) => start <= at && at < end;

function phrasePairs({ source, target }, links, longest, tight) {
  return spansOf(source, longest)
    .flatMap((from) => spansOf(target, longest).map((to) => [from, to]))
    .filter(
      ([from, to]) =>
        links.some(([i]) => holds(from, i)) && links.every(([i, j]) => holds(from, i) === holds(to, j)),
    )
    .filter(
      (spans) =>
        !tight ||
        spans.every(([start, end], side) =>
          [start, end - 1].every((at) => links.some((link) => link[side] === at)),
        ),
    );
}

/** One side of a rule, as positions of words and the negative symbols of gaps. */
const positionsOf = (whole, gaps, side) =>
  range(whole[side][1])
    .slice(whole[side][0])
    .flatMap((at) => {
      const gap = gaps.findIndex((spans) => holds(spans[side], at));
      return gap < 0 ? [at] : at === gaps[gap][side][0] ? [side === 0 ? GAP : -1 - gap] : [];
    });

function gapChoices(pair, links, whole, { maxLength, maxGaps, maxTerminals, maxSymbols }) {
  const inner = phrasePairs(pair, links, maxLength, true).filter((spans) =>
    spans.every(([start, end], side) => holds(whole[side], start) && holds(whole[side], end - 1)),
  );
  const twos = inner.flatMap((first) =>
    inner.filter((second) => second[0][0] > first[0][1]).map((second) => [first, second]),
  );
  return [[], ...inner.map((gap) => [gap]), ...twos].filter((gaps) => {
    const symbols = positionsOf(whole, gaps, 0);
    const fits =
      gaps.length <= maxGaps && symbols.length <= maxSymbols && symbols.length - gaps.length <= maxTerminals;
    return fits && links.some(([i]) => symbols.includes(i));
  });
}

/** A function from a side, a word on it and a word on the other side to P(word | other word). */
function wordProbabilities(pairs) {
  const events = pairs.flatMap(({ source, target, alignments }) =>
    alignments.flatMap((links) => [
      ...links.map(([i, j]) => [source[i], target[j]]),
      ...source.filter((_, at) => !links.some(([i]) => i === at)).map((word) => [word, EMPTY]),
      ...target.filter((_, at) => !links.some(([, j]) => j === at)).map((word) => [EMPTY, word]),
    ]),
  );
  return (side, word, given) => {
    const possible = events.filter((event) => event[1 - side] === given);
    return possible.filter((event) => event[side] === word).length / possible.length;
  };
}

/** The columns of an orientation row that a phrase pair counts towards. Sentence ends count as linked. */
function orientationsOf({ source, target }, links, [[start, end], [from, to]]) {
  const all = [[-1, -1], ...links, [source.length, target.length]];
  const kind = (j, ...candidates) => {
    const [inOrder, swapped] = candidates.map((i) => all.some((link) => link[0] === i && link[1] === j));
    return inOrder === swapped ? 2 : inOrder ? 0 : 1;
  };
  return [kind(from - 1, start - 1, end), 3 + kind(to, end, start - 1)];
}

function isPlausible({ source, target }, [[start, end], [from, to]], fullStop) {
  const [shorter, longer] = [end - start, to - from].sort((a, b) => a - b);
  return longer <= 3 * shorter + 1 && (source[end - 1] === fullStop) === (target[to - 1] === fullStop);
}

/** Every rule, with its instances. */
export function slowRules(pairs, settings, fullStop) {
  const probability = wordProbabilities(pairs);
  const rules = new Map();
  for (const pair of pairs) {
    const sides = [pair.source, pair.target];
    for (const links of pair.alignments) {
      const weights = sides.map((words, side) =>
        words.map((word, at) => {
          const partners = links
            .filter((link) => link[side] === at)
            .map((link) => sides[1 - side][link[1 - side]]);
          if (partners.length === 0) partners.push(EMPTY);
          return sum(partners.map((given) => probability(side, word, given))) / partners.length;
        }),
      );
      for (const whole of phrasePairs(pair, links, settings.maxLength, settings.tight)) {
        if (settings.filter && !isPlausible(pair, whole, fullStop)) continue;
        const choices = settings.type === 'phrase' ? [[]] : gapChoices(pair, links, whole, settings);
        for (const gaps of choices) {
          const positions = [0, 1].map((side) => positionsOf(whole, gaps, side));
          const [source, target] = positions.map((list, side) => list.map((at) => sides[side][at] ?? at));
          const key = `${source}|${target}`;
          if (!rules.has(key)) rules.set(key, { key, source, target, instances: [] });
          rules.get(key).instances.push({
            pair,
            count: 1 / choices.length / (settings.copies ? 1 : pair.alignments.length),
            lexical: positions.map((list, side) =>
              list.reduce((product, at) => product * (weights[side][at] ?? 1), 1),
            ),
            links: links
              .filter(([i]) => positions[0].includes(i))
              .map((link) => link.map((at, side) => positions[side].indexOf(at))),
            orientations: orientationsOf(pair, links, whole),
          });
        }
      }
    }
  }
  return [...rules.values()].map((rule) => {
    const count = sum(rule.instances.map((instance) => instance.count));
    const lexical = [0, 1].map(
      (side) => sum(rule.instances.map((one) => one.count * one.lexical[side])) / count,
    );
    return { ...rule, count, lexical, occurrences: new Set(rule.instances.map(({ pair }) => pair)).size };
  });
}
