import { type IntList, withRoom } from '../base/lists.ts';
import { link } from './links.ts';

const FREE = -1;
/** A source word that no free target word is associated with. */
const UNLINKED = -2;

/** How far a cell's centre lies from the diagonal, scaled to a whole number. */
function skew(source: number, target: number, sourceLength: number, targetLength: number): number {
  return Math.abs((2 * source + 1) * targetLength - (2 * target + 1) * sourceLength);
}

/**
 * Competitive linking (Melamed 2000): link the best-scoring pair of free words, and repeat. Ties go to the
 * cell nearer the diagonal, and then to the earlier one. Only positive scores are linked.
 *
 * Two words that are each other's best are linked whatever happens elsewhere. Following each word to a
 * stronger rival until such a pair is met takes time in proportion to the cells, with no sorting.
 */
export class CompetitiveLinker {
  /** The target position of each source word, and the source position of each target word. */
  private targets = new Int32Array(0);
  private sources = new Int32Array(0);
  /** Source words, each outbid by the next. */
  private rivals = new Int32Array(0);

  /** `scores` has a row for each source word. Returns the links' total, and appends them to `out`, sorted. */
  link(scores: Float32Array, sourceLength: number, targetLength: number, out?: IntList): number {
    if (sourceLength > this.targets.length || targetLength > this.sources.length) {
      this.targets = withRoom(this.targets, sourceLength);
      this.rivals = withRoom(this.rivals, sourceLength);
      this.sources = withRoom(this.sources, targetLength);
    }
    const { targets, sources } = this;
    for (let source = 0; source < sourceLength; source++) targets[source] = FREE;
    for (let target = 0; target < targetLength; target++) sources[target] = FREE;
    let total = 0;
    for (let source = 0; source < sourceLength; source++) {
      if (targets[source] === FREE) this.settle(scores, sourceLength, targetLength, source);
      if (targets[source] === UNLINKED) continue;
      total += scores[source * targetLength + targets[source]];
      out?.push(link(source, targets[source]));
    }
    return total;
  }

  /** Decides the source word `first`, all earlier ones being decided, and any rivals in its way. */
  private settle(scores: Float32Array, rows: number, columns: number, first: number): void {
    const { targets, sources, rivals } = this;
    rivals[0] = first;
    for (let depth = 0; depth >= 0;) {
      const source = rivals[depth];
      let target = UNLINKED;
      let best = 0;
      for (let other = 0; other < columns; other++) {
        const score = scores[source * columns + other];
        if (score < best || score === 0 || sources[other] !== FREE) continue;
        if (score > best || skew(source, other, rows, columns) < skew(source, target, rows, columns)) {
          target = other;
          best = score;
        }
      }
      let winner = source;
      for (let other = first; target !== UNLINKED && other < rows; other++) {
        const score = scores[other * columns + target];
        if (score < best || other === source || targets[other] !== FREE) continue;
        const lead = score - best || skew(winner, target, rows, columns) - skew(other, target, rows, columns);
        if (lead > 0 || (lead === 0 && other < winner)) {
          winner = other;
          best = score;
        }
      }
      if (winner === source) {
        targets[source] = target;
        if (target !== UNLINKED) sources[target] = source;
        depth--;
      } else {
        rivals[++depth] = winner;
      }
    }
  }
}
