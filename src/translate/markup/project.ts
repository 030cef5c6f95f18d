/** Places tags in a translation by its word alignment. Each level is placed inside the one above, so they nest. */
import { firstWhere } from '../../base/lists.ts';
import type { Code } from '../../text/frame/inline.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { TranslatedPassage } from './passage.ts';

/** A pair of tags around a range of the source, or a lone mark with an empty range. */
export interface Span {
  range: Range;
  open: Code;
  close?: Code;
  children: Span[];
}

export interface Placement {
  at: number;
  code: Code;
}

type Words = TranslatedPassage['words'];

const NONE = -1;
/** A word of a pair gains 1. So a pair takes in one stranger to reach another word of its own, but not two. */
const STRANGER_COST = 0.6;
const COPIED_GAIN = 100;

/** The span that holds the most of a word's sources. */
function ownerOf(sourceRanges: Range[], spans: Span[]): number {
  let [owner, most] = [NONE, 0];
  for (const [start, end] of sourceRanges) {
    for (let at = firstWhere(spans, ({ range }) => range[1] > start); spans[at]?.range[0] < end; at++) {
      const overlap = Math.min(end, spans[at].range[1]) - Math.max(start, spans[at].range[0]);
      if (overlap > most) [owner, most] = [at, overlap];
    }
  }
  return owner;
}

/** For each owner, its best run of words. No run holds another owner's word, so runs never overlap. */
function bestRuns(words: Words, owners: number[]): Map<number, { range: Range; score: number }> {
  const best = new Map<number, { range: Range; score: number }>();
  let run = { owner: NONE, start: 0, score: 0 };
  words.forEach(({ range, sourceRanges, copied }, at) => {
    const owner = owners[at];
    if (owner === NONE) {
      if (sourceRanges.length > 0) run.score -= STRANGER_COST;
      return;
    }
    if (owner !== run.owner || run.score <= 0) run = { owner, start: range[0], score: 0 };
    run.score += copied ? COPIED_GAIN : 1;
    if (run.score > (best.get(owner)?.score ?? 0))
      best.set(owner, { range: [run.start, range[1]], score: run.score });
  });
  return best;
}

/** The tags of `spans` in the order in which to write them, with their offsets in the translation. */
export function projectTags(spans: Span[], source: string, translation: TranslatedPassage): Placement[] {
  const placements: Placement[] = [];

  function place(siblings: Span[], [sourceStart, sourceEnd]: Range, [start, end]: Range): void {
    if (siblings.length === 0) return;
    const words = translation.words.slice(
      firstWhere(translation.words, ({ range }) => range[0] >= start),
      firstWhere(translation.words, ({ range }) => range[1] > end),
    );
    const owners = words.map(({ sourceRanges }) => ownerOf(sourceRanges, siblings));
    const runs = bestRuns(words, owners);
    const links = words
      .flatMap(({ sourceRanges }, word) => sourceRanges.map(([from]) => ({ from, word })))
      .sort((a, b) => a.from - b.from);
    const pin = (offset: number): number | undefined =>
      offset === sourceStart ? start : offset === sourceEnd ? end : translation.pins.get(offset);

    function rangeOf({ range: [from, to] }: Span, index: number): Range {
      const [first, last] = [pin(from), pin(to)];
      if (first !== undefined && last !== undefined) return [first, last];
      const run = runs.get(index);
      if (run) return run.range;
      const link = firstWhere(links, (candidate) => candidate.from >= from);
      const [previous, next] = [links[link - 1]?.word, links[link]?.word];
      if (source.slice(from, to).trim()) {
        // Its words were dropped. An empty link could not be clicked, so it borrows a free word.
        const guess = previous === undefined ? 0 : previous + 1;
        const free = [guess, guess - 1].find((word) => owners[word] === NONE && !words[word].copied);
        if (free !== undefined) return words[free].range;
      }
      const before = next !== undefined && (previous === undefined || /\s/.test(source[from - 1]));
      const at = first ?? last ?? (before ? words[next].range[0] : (words[previous]?.range[1] ?? start));
      return [at, at];
    }

    const placed = siblings.map((span, index) => ({ span, range: rangeOf(span, index) }));
    let floor = start;
    for (const { span, range } of placed.sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1])) {
      const [from, to] = range.map((offset) => Math.min(end, Math.max(floor, offset)));
      placements.push({ at: from, code: span.open });
      place(span.children, span.range, [from, to]);
      if (span.close) placements.push({ at: to, code: span.close });
      floor = to;
    }
  }

  place(spans, [0, source.length], [0, translation.text.length]);
  return placements;
}
