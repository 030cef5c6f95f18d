/** Scripture pairs by its verses' numbers, wherever both translations number them alike. */
import { alignSentences } from '../../align/sentences/index.ts';
import type { Segment } from '../document.ts';
import { pairBySentence } from './by-sentence.ts';
import { joinPassages, leaveOut, type Pairing, pairOf, type Passage, SIDES } from './pairing.ts';
import { passageOf } from './passages.ts';

export interface Verse extends Passage {
  /** With its book, as in `MRK 1`. */
  chapter: string;
  /** A bridge has several numbers. */
  first: number;
  last: number;
  /** Of a heading, a note or a caption that stands in or after the verse. */
  marker: string;
}

const KEY = /^(.*):(\d+)[^-–,/#]*(?:[-–,](?:\d+,)*(\d+))?[^/#]*(\/[^#]*)?/;

function versesOf(segments: Segment[]): Verse[] {
  return segments.map((segment) => {
    const [, chapter = '', first = '0', last = first, marker = ''] = KEY.exec(segment.key ?? '') ?? [];
    return { ...passageOf(segment), chapter, first: Number(first), last: Number(last), marker };
  });
}

/** Both sides' verses, in groups of equal names. */
function grouped(sides: Verse[][], nameOf: (verse: Verse) => string): Verse[][][] {
  const groups = new Map<string, Verse[][]>();
  for (const [side, verses] of sides.entries()) {
    for (const verse of verses) {
      const group = groups.get(nameOf(verse)) ?? [[], []];
      groups.set(nameOf(verse), group);
      group[side].push(verse);
    }
  }
  return [...groups.values()];
}

/** A chapter's verses, in the smallest groups that cut no bridge. */
function bridged(sides: Verse[][]): Verse[][][] {
  const starts = new Map<Verse, number>();
  let [start, end] = [-1, -1];
  for (const verse of sides.flat().sort((one, other) => one.first - other.first)) {
    if (verse.first > end) start = verse.first;
    end = Math.max(end, verse.last);
    starts.set(verse, start);
  }
  return grouped(sides, (verse) => String(starts.get(verse)));
}

const highest = (verses: Verse[]): number => verses.reduce((most, { last }) => Math.max(most, last), 0);
const lowest = (verses: Verse[]): number =>
  verses.reduce((least, { first }) => Math.min(least, first), Infinity);
const hasBoth = (sides: Verse[][]): boolean => sides.every(({ length }) => length > 0);

/** The chapters whose numbers can be trusted. Traditions differ in where a chapter starts, and in counting titles. */
function numberedAlike(chapters: Verse[][][]): Set<string> {
  const shared = chapters.filter(hasBoth);
  const alike = shared.filter(([one, other]) => highest(one) === highest(other));
  // Where most differ, as when the Psalms are counted in the Greek way, the rest agree by chance.
  return new Set(alike.length > shared.length / 2 ? alike.map(([[{ chapter }]]) => chapter) : []);
}

export function pairByVerse(sources: Segment[], targets: Segment[]): Pairing {
  const all = [sources, targets].map(versesOf);
  const [originals, translations] = all.map((side) => side.filter(({ marker }) => !marker));
  const chapters = grouped([originals, translations], ({ chapter }) => chapter);
  const trusted = numberedAlike(chapters);
  const pairing: Pairing = { by: 'verse', pairs: [], leftOut: [] };
  const drop = (sides: Verse[][]): void => {
    for (const [side, verses] of sides.entries())
      for (const one of leaveOut(verses, SIDES[side], hasBoth(sides) ? 'doubtful' : 'unmatched'))
        pairing.leftOut.push(one);
  };

  const bookOf = ({ chapter }: Verse): string => chapter.replace(/\S*$/, '');
  for (const book of grouped([originals, translations], bookOf)) {
    const own = grouped(book, ({ chapter }) => chapter);
    const isTrusted = (verse: Passage): boolean => trusted.has((verse as Verse).chapter);
    const others = own.filter((sides) => !isTrusted(sides.flat()[0]));
    for (const group of own.filter((sides) => !others.includes(sides)).flatMap(bridged)) {
      const [one, other] = group;
      if (hasBoth(group) && lowest(one) === lowest(other) && highest(one) === highest(other))
        pairing.pairs.push(pairOf(joinPassages(one), joinPassages(other)));
      else drop(group);
    }
    if (!others.some(hasBoth)) {
      others.forEach(drop);
      continue;
    }
    // The whole book is aligned, since its other chapters teach the words.
    const sides = [book[0], book[1]] as const;
    const { pairs, leftOut } = pairBySentence(
      sides,
      alignSentences([sides])[0],
      (verse) => !isTrusted(verse),
    );
    pairing.pairs = pairing.pairs.concat(pairs);
    pairing.leftOut = pairing.leftOut.concat(leftOut);
  }

  // Translations have headings and notes of their own, so only those that correspond one to one are taken.
  const extras = all.map((side) => side.filter(({ marker }) => marker));
  for (const group of grouped(extras, ({ chapter, last, marker }) => `${chapter}:${last}${marker}`)) {
    const [one, other] = group;
    const isSure = one.length === other.length && trusted.has(one[0].chapter);
    if (isSure) one.forEach((verse, at) => pairing.pairs.push(pairOf(verse, other[at])));
    else drop(group);
  }
  pairing.pairs.sort((one, other) => one.sourceLine - other.sourceLine);
  return pairing;
}
