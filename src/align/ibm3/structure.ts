/** What Model 3 has in one direction besides its lexicon: fertility, distortion and null insertion. */
import { idLimit } from '../shard.ts';
import { type Alignment, MAX_FERTILITY } from './alignment.ts';
import {
  countDistortions,
  DISTORTION_BUCKETS,
  type DistortionCounts,
  estimateDistortions,
} from './distortion.ts';

/** The length of a word's row of fertilities, which begin at zero. */
export const FERTILITIES = MAX_FERTILITY + 1;
/** Imagined occurrences of each word, with the fertilities of the corpus as a whole. */
const FERTILITY_SMOOTHING = 64;

export interface Structure {
  /** n(fertility | word), in a row for each word id. */
  fertilities: Float32Array;
  distortions: Float64Array;
  /** The chance that the null word inserts a word after a real one. */
  insertion: number;
}

export interface StructureCounts extends DistortionCounts {
  /** The word id of each row of `fertilities`. */
  vocabulary: Int32Array;
  fertilities: Float64Array;
  /** Words that the null word gave, and words that real ones gave. */
  inserted: number;
  generated: number;
}

export function emptyCounts(vocabulary: Int32Array): StructureCounts {
  return {
    vocabulary,
    fertilities: new Float64Array(vocabulary.length * FERTILITIES),
    placed: new Float64Array(DISTORTION_BUCKETS),
    chance: new Float64Array(DISTORTION_BUCKETS),
    inserted: 0,
    generated: 0,
  };
}

/** `links` holds link probabilities, and `rows` each position's index in the counts' vocabulary. */
export function countStructure(
  { positions, words, fertilities, gains, losses }: Alignment,
  links: Float32Array,
  rows: Int32Array,
  counts: StructureCounts,
): void {
  countDistortions(links, positions, words, counts);
  for (let position = 1; position <= positions; position++) {
    const at = rows[position] * FERTILITIES + fertilities[position];
    counts.fertilities[at] += 1 - gains[position] - losses[position];
    if (gains[position] > 0) counts.fertilities[at + 1] += gains[position];
    if (losses[position] > 0) counts.fertilities[at - 1] += losses[position];
  }
  const inserted = fertilities[0] + gains[0] - losses[0];
  counts.inserted += inserted;
  counts.generated += words - inserted;
}

/** Smoothing towards the whole corpus keeps a rare word from collecting its sentences' other words. */
function estimateFertilities(parts: readonly StructureCounts[]): Float32Array {
  const wordCount = parts.reduce((limit, part) => Math.max(limit, idLimit(part.vocabulary)), 0);
  const counts = new Float64Array(wordCount * FERTILITIES);
  const totals = new Float64Array(wordCount);
  // One imagined word, for which each fertility is half as likely as the one before.
  const overall = Float64Array.from({ length: FERTILITIES }, (_, fertility) => 0.5 ** (fertility + 1));
  for (const { vocabulary, fertilities } of parts) {
    for (let row = 0; row < vocabulary.length; row++) {
      for (let fertility = 0; fertility < FERTILITIES; fertility++) {
        const count = fertilities[row * FERTILITIES + fertility];
        counts[vocabulary[row] * FERTILITIES + fertility] += count;
        totals[vocabulary[row]] += count;
        overall[fertility] += count;
      }
    }
  }
  const scale = FERTILITY_SMOOTHING / overall.reduce((total, count) => total + count);
  return new Float32Array(counts.length).map(
    (_, at) =>
      (counts[at] + scale * overall[at % FERTILITIES]) /
      (totals[Math.floor(at / FERTILITIES)] + FERTILITY_SMOOTHING),
  );
}

export function estimateStructure(parts: readonly StructureCounts[]): Structure {
  const total = emptyCounts(new Int32Array(0));
  for (const { placed, chance, inserted, generated } of parts) {
    for (let bucket = 0; bucket < DISTORTION_BUCKETS; bucket++) {
      total.placed[bucket] += placed[bucket];
      total.chance[bucket] += chance[bucket];
    }
    total.inserted += inserted;
    total.generated += generated;
  }
  return {
    fertilities: estimateFertilities(parts),
    distortions: estimateDistortions(total),
    insertion: (total.inserted + 1) / (total.generated + 2),
  };
}
