import { BUCKETS } from '../hmm/jumps.ts';
import { idLimit, type WordPairs } from '../shard.ts';

/** A word pair is dropped when it has less than this share of each of its two words' counts. */
const LEAST_SHARE = 1e-4;

/** What a pass over some sentence pairs expects to have seen. */
export interface Counts extends WordPairs {
  /** Two numbers for each word pair: its links in the forward direction, then in the reverse. */
  links: Float32Array;
  forwardJumps: Float64Array;
  reverseJumps: Float64Array;
}

/** Each source word's forward links and each target word's reverse links, by word id. */
export function wordTotals({ sources, starts, targets, links }: Counts): [Float64Array, Float64Array] {
  const sourceTotals = new Float64Array(idLimit(sources));
  const targetTotals = new Float64Array(idLimit(targets));
  for (let row = 0; row < sources.length; row++) {
    let total = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      total += links[2 * entry];
      targetTotals[targets[entry]] += links[2 * entry + 1];
    }
    sourceTotals[sources[row]] = total;
  }
  return [sourceTotals, targetTotals];
}

export function pruneCounts(counts: Counts): Counts {
  const { sources, starts, targets, links } = counts;
  const [sourceTotals, targetTotals] = wordTotals(counts);
  const keptStarts = new Int32Array(starts.length);
  const keptTargets = new Int32Array(targets.length);
  const keptLinks = new Float32Array(links.length);
  let size = 0;
  for (let row = 0; row < sources.length; row++) {
    const least = LEAST_SHARE * sourceTotals[sources[row]];
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const forward = links[2 * entry];
      const reverse = links[2 * entry + 1];
      const target = targets[entry];
      keptLinks[2 * size] = forward;
      keptLinks[2 * size + 1] = reverse;
      keptTargets[size] = target;
      // A branch here would often be guessed wrong.
      size += +(forward > least) | +(reverse > LEAST_SHARE * targetTotals[target]);
    }
    keptStarts[row + 1] = size;
  }
  return {
    ...counts,
    starts: keptStarts,
    targets: keptTargets.subarray(0, size),
    links: keptLinks.subarray(0, 2 * size),
  };
}

/** Above every word id. */
const EXHAUSTED = 2 ** 30;

export function addCounts(left: Counts, right: Counts): Counts {
  const { targets: leftTargets, links: leftLinks } = left;
  const { targets: rightTargets, links: rightLinks } = right;
  const sources = new Int32Array(left.sources.length + right.sources.length);
  const starts = new Int32Array(sources.length + 1);
  const targets = new Int32Array(leftTargets.length + rightTargets.length);
  const links = new Float32Array(2 * targets.length);
  let rows = 0;
  let size = 0;
  for (let leftRow = 0, rightRow = 0; leftRow < left.sources.length || rightRow < right.sources.length;) {
    const leftSource = leftRow < left.sources.length ? left.sources[leftRow] : EXHAUSTED;
    const rightSource = rightRow < right.sources.length ? right.sources[rightRow] : EXHAUSTED;
    let leftAt = left.starts[leftRow];
    let rightAt = right.starts[rightRow];
    const leftEnd = leftSource <= rightSource ? left.starts[++leftRow] : leftAt;
    const rightEnd = rightSource <= leftSource ? right.starts[++rightRow] : rightAt;
    for (; leftAt < leftEnd || rightAt < rightEnd; size++) {
      const leftTarget = leftAt < leftEnd ? leftTargets[leftAt] : EXHAUSTED;
      const rightTarget = rightAt < rightEnd ? rightTargets[rightAt] : EXHAUSTED;
      targets[size] = Math.min(leftTarget, rightTarget);
      if (leftTarget <= rightTarget) {
        links[2 * size] = leftLinks[2 * leftAt];
        links[2 * size + 1] = leftLinks[2 * leftAt++ + 1];
      }
      if (rightTarget <= leftTarget) {
        links[2 * size] += rightLinks[2 * rightAt];
        links[2 * size + 1] += rightLinks[2 * rightAt++ + 1];
      }
    }
    sources[rows++] = Math.min(leftSource, rightSource);
    starts[rows] = size;
  }
  const addJumps = (one: Float64Array, other: Float64Array): Float64Array =>
    Float64Array.from({ length: BUCKETS }, (_, bucket) => one[bucket] + other[bucket]);
  return {
    sources: sources.subarray(0, rows),
    starts: starts.subarray(0, rows + 1),
    targets: targets.subarray(0, size),
    links: links.subarray(0, 2 * size),
    forwardJumps: addJumps(left.forwardJumps, right.forwardJumps),
    reverseJumps: addJumps(left.reverseJumps, right.reverseJumps),
  };
}
