import type { AlignerFields } from '../aligner.ts';
import { type Counts, pruneCounts } from './counts.ts';
import { TwoWayHmm } from '../hmm/two-way-hmm.ts';
import { countIbm1Links } from './ibm1.ts';
import { BUCKETS } from '../hmm/jumps.ts';
import type { Shard } from '../shard.ts';
import { lookUp, ShardReader } from '../shard-reader.ts';

export interface Pass {
  method: 'ibm1' | 'hmm';
  agreement: boolean;
}

/** Under the HMM most links fall below this, and are not worth a wait for memory. */
const NEGLIGIBLE = 1e-6;

/** With agreement, a link counts as the product of its two probabilities (Liang et al. 2006). */
function countLinks(reader: ShardReader, cells: Int32Array, links: Float32Array, agreement: boolean): void {
  const { forward, reverse, sourceLength, targetLength } = reader.grid;
  const first = reader.firstCell;
  const rows = sourceLength + 1;
  for (let target = 1; target <= targetLength; target++)
    links[2 * cells[first + target]] += forward[target * rows];
  for (let source = 1, cell = targetLength + 1; source < rows; source++) {
    links[2 * cells[first + cell] + 1] += reverse[cell++];
    for (let at = rows + source, end = cell + targetLength; cell < end; cell++, at += rows) {
      const both = forward[at] * reverse[cell];
      if ((agreement ? both : forward[at] + reverse[cell]) < NEGLIGIBLE) continue;
      const pair = 2 * cells[first + cell];
      links[pair] += agreement ? both : forward[at];
      links[pair + 1] += agreement ? both : reverse[cell];
    }
  }
}

/** The counts that `model` expects in a shard. The first pass has no model. */
export function expectCounts(shard: Shard, model: AlignerFields | undefined, pass: Pass): Counts {
  const { sources, starts, targets, cells } = shard;
  const links = new Float32Array(2 * targets.length);
  const hmm = model && pass.method === 'hmm' ? new TwoWayHmm(model) : undefined;
  if (model && hmm) {
    for (const reader = new ShardReader(shard, model); reader.next();) {
      if (reader.grid.sourceLength === 0) continue;
      hmm.infer(reader.grid);
      countLinks(reader, cells, links, pass.agreement);
    }
  } else {
    const probabilities = model ? lookUp(shard, model) : new Float32Array(links.length).fill(1);
    countIbm1Links(shard, probabilities, pass.agreement, links);
  }
  const forwardJumps = hmm?.forward.counts ?? new Float64Array(BUCKETS);
  const reverseJumps = hmm?.reverse.counts ?? new Float64Array(BUCKETS);
  return pruneCounts({ sources, starts, targets, links, forwardJumps, reverseJumps });
}
