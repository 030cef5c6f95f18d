import { linkSource, linkTarget } from '../../align/links.ts';
import { range } from '../../base/lists.ts';
import {
  countWords,
  selectSequences,
  sequenceAt,
  sequenceCount,
  sequenceLength,
  type Sequences,
  toSequences,
} from '../../base/sequences.ts';
import { type Artifact, read } from '../../jobs/artifact.ts';
import type { Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import type { TrainingRecord } from '../../model/manifest.ts';
import type { Recipe } from '../../model/recipe.ts';
import { type Bitext, joinSequences } from '../align/alignment-stages.ts';

export async function joinBitexts(stages: Stages, bitexts: Bitext[]): Promise<Bitext> {
  if (bitexts.length === 1) return bitexts[0];
  const join = async (side: keyof Bitext): Promise<Artifact<Sequences>> => {
    const texts = bitexts.map((bitext) => bitext[side]);
    return (await stages.run(joinSequences, texts)).joined;
  };
  return { source: await join('source'), target: await join('target') };
}

function usablePairs(
  source: Sequences,
  target: Sequences,
  limits: Recipe['corpus'],
): { kept: number[]; skipped: TrainingRecord['skipped'] } {
  const skipped = { empty: 0, tooLong: 0, mismatched: 0 };
  const kept = range(sequenceCount(source)).filter((pair) => {
    const lengths = [sequenceLength(source, pair), sequenceLength(target, pair)];
    const [shorter, longer] = [Math.min(...lengths), Math.max(...lengths)];
    if (shorter === 0) skipped.empty++;
    else if (longer > limits.maxLength) skipped.tooLong++;
    else if (longer > limits.maxRatio * shorter) skipped.mismatched++;
    else return true;
    return false;
  });
  return { kept, skipped };
}

export const cleanCorpus = defineTask(
  import.meta.url,
  'cleanCorpus',
  (args: Bitext & { links?: Artifact<Sequences>; limits: Recipe['corpus'] }) => {
    const [source, target] = [read(args.source), read(args.target)];
    const { kept, skipped } = usablePairs(source, target, args.limits);
    return {
      source: selectSequences(source, kept),
      target: selectSequences(target, kept),
      links: args.links ? selectSequences(read(args.links), kept) : toSequences([]),
      counts: { pairs: kept.length, skipped },
    };
  },
);

/** How far the word orders differ: the mean share of a sentence's pairs of links that cross. */
export const measureReordering = defineTask(
  import.meta.url,
  'measureReordering',
  (args: { links: Artifact<Sequences> }) => {
    const alignment = read(args.links);
    const stride = Math.ceil(sequenceCount(alignment) / 10_000);
    let total = 0;
    let measured = 0;
    for (let pair = 0; pair < sequenceCount(alignment); pair += stride) {
      const links = sequenceAt(alignment, pair);
      if (links.length < 2) continue;
      let crossings = 0;
      links.forEach((later, count) => {
        for (let at = 0; at < count; at++) {
          if (linkSource(links[at]) < linkSource(later) && linkTarget(links[at]) > linkTarget(later))
            crossings++;
        }
      });
      total += (2 * crossings) / (links.length * (links.length - 1));
      measured++;
    }
    return { measure: { reordering: measured > 0 ? total / measured : 0 } };
  },
);

export const measureRareWords = defineTask(
  import.meta.url,
  'measureRareWords',
  (text: Artifact<Sequences>) => {
    const { items } = read(text);
    return { measure: { share: countWords(items).filter((count) => count === 1).length / items.length } };
  },
);
