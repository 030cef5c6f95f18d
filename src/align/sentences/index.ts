/** Finds the sentences that translate each other, with no model. docs/pairing.md describes the method. */
import { range, sum } from '../../base/lists.ts';
import { bandThrough, cornersOf, type Group } from './band.ts';
import { habitScorer, learnHabits, SHAPES } from './habits.ts';
import { fitLengths, type LengthFit, lengthScorer } from './lengths.ts';
import { PairLexicon } from './pair-lexicon.ts';
import { roughGroups } from './rough.ts';
import { type Beliefs, type Gap, type LikelyGroup, weighWays } from './search.ts';
import { type Bitext, readSide, type Sentence, type Side, Stems } from './side.ts';
import { countWords, type WordCounts } from './word-counts.ts';
import { WordEvidence } from './word-evidence.ts';

export type { LikelyGroup, Sentence };

/** A source and its translation. */
export type Texts = readonly [readonly Sentence[], readonly Sentence[]];

export interface SentenceAlignment {
  /** In order. Each is more likely right than not. */
  groups: LikelyGroup[];
  /** By side, the sentences that the other side most likely lacks. Any that is in neither list is in doubt. */
  unmatched: number[][];
}

/** Of the band round the groups of the pass before, for each pass after the rough one. */
const RADII = [3, 1, 1];
const SLACK = 30;
/** The evidence is not independent, so all of it counts for less; and words are counted from both sides. */
const FORM_WEIGHT = 0.6;
const WORD_WEIGHT = 0.3;
/** A group whose lengths and endings score less is not worth reading. */
const HOPELESS = -12;
const GAPS: Gap[] = [
  { shape: [1, 0], open: -2.7, extend: -0.36 },
  { shape: [0, 1], open: -2.7, extend: -0.36 },
  // A passage that was replaced. It must beat the many ways to pair its sentences by chance.
  { shape: [1, 1], open: -7, extend: 0.3 },
];
/** Where less of the shorter side finds partners, those are found by chance. */
const LEAST_PAIRED = 0.25;
/** Texts are aligned together until they have so many sentences. */
const BATCH_SENTENCES = 20_000;

/** The sides may differ in their number of sentences because one lacks some, or because it cuts them otherwise. */
function likelyRatios(bitexts: readonly Bitext[]): number[] {
  const ratioOf = (sizeOf: (side: Side) => number): number =>
    sum(bitexts.map(([, target]) => sizeOf(target))) / sum(bitexts.map(([source]) => sizeOf(source)));
  const characters = ratioOf(({ offsets, count }) => offsets[count]);
  const sentences = ratioOf(({ count }) => count);
  const powers = Math.abs(Math.log(sentences)) < 0.2 ? [0.5] : [0, 1];
  return powers.map((power) => characters / sentences ** power);
}

function roughPass(bitexts: readonly Bitext[], counts: WordCounts): { fit: LengthFit; groups: Group[][] } {
  const habits = learnHabits(
    bitexts,
    bitexts.map(() => []),
  );
  const tries = likelyRatios(bitexts).map((ratio) => {
    const fit = { ratio, spread: 1 };
    const ways = bitexts.map((bitext) => roughGroups(bitext, counts, fit, habits));
    return { fit, groups: ways.map((way) => way.groups), score: sum(ways.map((way) => way.score)) };
  });
  return tries.sort((one, other) => other.score - one.score)[0];
}

/** Learns from the groups of the pass before, and weighs all ways near them. */
function finePass(
  bitexts: readonly Bitext[],
  groups: Group[][],
  counts: WordCounts,
  fit: LengthFit,
  radius: number,
): Beliefs[] {
  const habits = learnHabits(bitexts, groups);
  const lexicon = new PairLexicon(bitexts, groups, counts);
  return bitexts.map((bitext, nth) => {
    const band = bandThrough(cornersOf(groups[nth], [bitext[0].count, bitext[1].count]), radius, SLACK);
    const lengths = lengthScorer(bitext, fit);
    const habit = habitScorer(bitext, habits);
    const words = new WordEvidence(bitext, nth, band, lexicon);
    const score = (row: number, column: number, shape: number): number => {
      const sources = SHAPES[shape][0];
      const targets = SHAPES[shape][1];
      const form = lengths(row, column, sources, targets) + habit(row, column, shape);
      if (form < HOPELESS) return -Infinity;
      return FORM_WEIGHT * form + WORD_WEIGHT * words.score(row, column, sources, targets);
    };
    const beliefs = weighWays(band, { shapes: SHAPES, score }, GAPS, 0.5);
    words.close();
    return beliefs;
  });
}

const unpaired = (texts: Texts): SentenceAlignment => ({
  groups: [],
  unmatched: texts.map(({ length }) => range(length)),
});

function alignBatch(batch: readonly Texts[]): SentenceAlignment[] {
  const stems = new Stems();
  const bitexts = batch.map(([source, target]): Bitext => [readSide(source, stems), readSide(target, stems)]);
  const counts = countWords(bitexts, stems.texts);
  let { fit, groups } = roughPass(bitexts, counts);
  let beliefs: Beliefs[] = [];
  for (const radius of RADII) {
    fit = fitLengths(bitexts, groups, fit);
    beliefs = finePass(bitexts, groups, counts, fit, radius);
    groups = beliefs.map((one) => one.groups);
  }
  return beliefs.map(({ groups, skipped }, nth) =>
    groups.length < LEAST_PAIRED * Math.min(...batch[nth].map(({ length }) => length))
      ? unpaired(batch[nth])
      : {
          groups,
          unmatched: skipped.map((chances) => range(chances.length).filter((at) => chances[at] > 0.5)),
        },
  );
}

/** Aligns each source with its translation. They share a lexicon, so short texts gain from being given together. */
export function alignSentences(all: readonly Texts[]): SentenceAlignment[] {
  const hasBoth = (texts: Texts): boolean => texts.every(({ length }) => length > 0);
  const batches: Texts[][] = [];
  let size = Infinity;
  for (const texts of all.filter(hasBoth)) {
    if (size >= BATCH_SENTENCES) [batches[batches.length], size] = [[], 0];
    batches[batches.length - 1].push(texts);
    size += texts[0].length + texts[1].length;
  }
  const aligned = batches.flatMap(alignBatch);
  let next = 0;
  return all.map((texts) => (hasBoth(texts) ? aligned[next++] : unpaired(texts)));
}
