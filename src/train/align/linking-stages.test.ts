import { expect, it } from 'vitest';
import { Association } from '../../align/association.ts';
import { link } from '../../align/links.ts';
import { range } from '../../base/lists.ts';
import { sequenceAt, sequenceCount, toSequences } from '../../base/sequences.ts';
import { read } from '../../jobs/artifact.ts';
import { Stages } from '../../jobs/stages.ts';
import { linkCompetitively } from './linking-stages.ts';

const run = (sources, targets) =>
  Stages.temporary({ threads: 1 }, async (stages) => {
    const [source, target] = [sources, targets].map((side) => stages.put('side', toSequences(side)));
    const result = await linkCompetitively(stages, { source, target });
    const links = read(result.links);
    return {
      association: new Association(read(result.association)),
      links: range(sequenceCount(links)).map((pair) => [...sequenceAt(links, pair)]),
    };
  });

it('links translations, and keeps only the word pairs that were linked', async () => {
  const sources = range(6).map((nth) => [4 + nth, 4 + ((nth + 1) % 6)]);
  const targets = sources.map(([first, second]) => [second + 10, first + 10]);
  const { association, links } = await run(sources, targets);
  expect(links).toEqual(sources.map(() => [link(0, 1), link(1, 0)]));
  // One way in 15 to put a word in the same two of six pairs.
  expect(association.score(4, 14)).toBeCloseTo(Math.log(15), 5);
  // These meet more often than chance, but each has a better partner.
  expect(association.score(4, 15)).toBe(0);
});

it('gives an empty or overlong pair no links, and keeps its place', async () => {
  const { links } = await run([[4], [], Array(1001).fill(4), [5]], [[4], [4], [4], [5]]);
  expect(links).toEqual([[link(0, 0)], [], [], [link(0, 0)]]);
});

it.each([0, 1, 50])('finds no association in %i copies of one pair', async (copies) => {
  const side = Array(copies).fill([4, 5, 6]);
  const { association, links } = await run(side, side);
  expect(links).toEqual(side.map(() => []));
  expect(association.score(4, 4)).toBe(0);
});
