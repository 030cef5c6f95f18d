import { MAX_WORDS } from '../grid.ts';
import type { Shard } from '../shard.ts';

/**
 * Adds the links that IBM Model 1 expects, for which every position is as likely as any other. Both arrays
 * have a forward and a reverse number for each of the shard's word pairs.
 */
export function countIbm1Links(
  { sourceLengths, targetLengths, cells }: Shard,
  probabilities: Float32Array,
  agreement: boolean,
  links: Float32Array,
): void {
  const forwardScales = new Float64Array(MAX_WORDS + 1);
  const reverseScales = new Float64Array(MAX_WORDS + 1);
  for (let sentence = 0, first = 0; sentence < sourceLengths.length; sentence++) {
    const rows = sourceLengths[sentence] + 1;
    const columns = targetLengths[sentence] + 1;
    if (rows === 1) continue;
    for (let target = 0; target < columns; target++) forwardScales[target] = 0;
    for (let source = 0, cell = first; source < rows; source++) {
      let total = 0;
      for (let target = 0; target < columns; target++) {
        const at = 2 * cells[cell++];
        forwardScales[target] += probabilities[at];
        total += probabilities[at + 1];
      }
      reverseScales[source] = 1 / total;
    }
    for (let target = 1; target < columns; target++) {
      const at = 2 * cells[first + target];
      links[at] += probabilities[at] * (forwardScales[target] = 1 / forwardScales[target]);
    }
    first += columns;
    for (let source = 1; source < rows; source++, first += columns) {
      const reverseScale = reverseScales[source];
      links[2 * cells[first] + 1] += probabilities[2 * cells[first] + 1] * reverseScale;
      for (let target = 1; target < columns; target++) {
        const at = 2 * cells[first + target];
        const forward = probabilities[at] * forwardScales[target];
        const reverse = probabilities[at + 1] * reverseScale;
        links[at] += agreement ? forward * reverse : forward;
        links[at + 1] += agreement ? forward * reverse : reverse;
      }
    }
  }
}
