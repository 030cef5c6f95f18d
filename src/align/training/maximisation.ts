import { FIRST_WORD } from '../../text/vocabulary.ts';
import type { AlignerFields } from '../aligner.ts';
import { type Counts, wordTotals } from './counts.ts';
import { estimateJumps } from '../hmm/jumps.ts';
import type { AlignerSettings } from '../settings.ts';

/** How many of the words have any count; at least one. */
function wordsSeen(totals: Float64Array): number {
  return Math.max(1, totals.subarray(FIRST_WORD).filter((total) => total > 0).length);
}

/**
 * The model that the counts speak for. Smoothing keeps a rare word from claiming, with high probability,
 * whatever else is hard to explain in its few sentences (Moore 2004).
 */
export function maximise(counts: Counts, settings: AlignerSettings): AlignerFields {
  const { smoothing, nullProbability, threshold } = settings;
  const { sources, targets, links } = counts;
  const [sourceTotals, targetTotals] = wordTotals(counts);
  const forwardExtra = smoothing / wordsSeen(targetTotals);
  const reverseExtra = smoothing / wordsSeen(sourceTotals);
  const starts = new Int32Array(sourceTotals.length + 1);
  const forward = new Float32Array(targets.length);
  const reverse = new Float32Array(targets.length);
  for (let source = 0, row = 0; source < sourceTotals.length; source++) {
    if (row < sources.length && sources[row] === source) row++;
    starts[source + 1] = counts.starts[row];
    for (let entry = starts[source]; entry < starts[source + 1]; entry++) {
      forward[entry] = (links[2 * entry] + forwardExtra) / (sourceTotals[source] + smoothing);
      reverse[entry] = (links[2 * entry + 1] + reverseExtra) / (targetTotals[targets[entry]] + smoothing);
    }
  }
  return {
    starts,
    targets,
    forward,
    reverse,
    forwardFloors: new Float32Array(sourceTotals.map((total) => forwardExtra / (total + smoothing))),
    reverseFloors: new Float32Array(targetTotals.map((total) => reverseExtra / (total + smoothing))),
    forwardJumps: estimateJumps(counts.forwardJumps),
    reverseJumps: estimateJumps(counts.reverseJumps),
    nullProbability,
    threshold,
  };
}
