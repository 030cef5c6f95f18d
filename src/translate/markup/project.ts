/** Places tags in a translation by its word alignment. Each level is placed inside the one above, so they nest. */
import { firstWhere } from '../../base/lists.ts';
import { SPACED_LETTER } from '../../text/characters.ts';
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

/** The rest of a word, as in `do|n't` and `I|'m`. After `l'` a new word starts. */
const GOES_ON = new RegExp(`(?<=${SPACED_LETTER.source})['’]?${SPACED_LETTER.source}`, 'vy');
const ENDS_SENTENCE = /\p{Sentence_Terminal}[\p{Pe}\p{Pf}"']*\s*$/u;
/** How much of the source before an offset shows whether a sentence ends there. */
const CONTEXT = 20;

/** Joins the tokens that are written as one word, so that no tag can come between them. */
function wholeWords({ text, words }: TranslatedPassage): Words {
  const whole: Words = [];
  for (const word of words) {
    const last = whole.at(-1);
    GOES_ON.lastIndex = word.range[0];
    if (last?.range[1] === word.range[0] && !last.copied && !word.copied && GOES_ON.test(text)) {
      const sourceRanges = [...last.sourceRanges, ...word.sourceRanges];
      whole[whole.length - 1] = { range: [last.range[0], word.range[1]], sourceRanges };
    } else whole.push(word);
  }
  return whole;
}

function holdsSentences(source: string, [from, to]: Range): boolean {
  const endsAt = (at: number): boolean => ENDS_SENTENCE.test(source.slice(Math.max(0, at - CONTEXT), at));
  const startsLine = /^\s*$|[\n\ufffc]\s*$/.test(source.slice(Math.max(0, from - CONTEXT), from));
  return (startsLine || endsAt(from)) && (endsAt(to) || !source.slice(to, to + CONTEXT).trim());
}

/** Widens a run over the words of its sentences that have no source, such as the `I` of `I don't know`. */
function toSentenceEnds([from, to]: Range, words: Words, text: string): Range {
  const isFree = (at: number): boolean => words[at]?.sourceRanges.length === 0;
  const isStop = (at: number): boolean => ENDS_SENTENCE.test(text.slice(...words[at].range));
  let first = firstWhere(words, ({ range }) => range[0] >= from);
  let last = firstWhere(words, ({ range }) => range[1] >= to);
  while (isFree(first - 1) && !isStop(first - 1)) first--;
  while (isFree(last + 1) && !isStop(last)) last++;
  return [words[first].range[0], words[last].range[1]];
}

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
  if (spans.length === 0) return [];
  const placements: Placement[] = [];
  const allWords = wholeWords(translation);

  function place(siblings: Span[], [sourceStart, sourceEnd]: Range, [start, end]: Range): void {
    if (siblings.length === 0) return;
    const words = allWords.slice(
      firstWhere(allWords, ({ range }) => range[0] >= start),
      firstWhere(allWords, ({ range }) => range[1] > end),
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
      if (run)
        return holdsSentences(source, [from, to])
          ? toSentenceEnds(run.range, words, translation.text)
          : run.range;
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
