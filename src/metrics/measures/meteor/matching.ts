import { IntList, withRoom } from '../../../base/lists.ts';
import { LinkSearch, NONE } from './link-search.ts';
import type { Synonyms } from './synonyms.ts';

/** A one-to-one matching of a hypothesis and a reference. Each stage links words that the others left. */
export class Matching {
  /** For each word of the hypothesis, a position in the reference or `NONE`. */
  partners = new Int32Array(0);
  matches = 0;
  /** Runs of matches that are adjacent and in the same order on both sides. */
  chunks = 0;
  private length = 0;
  private isTaken = new Uint8Array(0);
  private readonly search = new LinkSearch();
  // The free positions of one word.
  private readonly inHypothesis = new IntList();
  private readonly inReference = new IntList();

  reset(hypothesisLength: number, referenceLength: number): void {
    this.length = hypothesisLength;
    this.partners = withRoom(this.partners, hypothesisLength).fill(NONE, 0, hypothesisLength);
    this.isTaken = withRoom(this.isTaken, referenceLength).fill(0, 0, referenceLength);
    this.matches = this.chunks = 0;
  }

  linkEqual(hypothesis: Int32Array, reference: Int32Array): void {
    const { partners, isTaken, inHypothesis, inReference } = this;
    for (let first = 0; first < hypothesis.length; first++) {
      if (partners[first] !== NONE) continue;
      const word = hypothesis[first];
      inHypothesis.length = inReference.length = 0;
      for (let at = 0; at < reference.length; at++) {
        if (reference[at] === word && !isTaken[at]) inReference.push(at);
      }
      if (inReference.length === 0) continue;
      for (let at = 0; at < hypothesis.length; at++) {
        if (hypothesis[at] === word && partners[at] === NONE) inHypothesis.push(at);
      }
      if (inHypothesis.items[0] === first) this.offerInOrder();
    }
    this.endStage();
  }

  linkSynonyms(hypothesis: Int32Array, reference: Int32Array, synonyms: Pick<Synonyms, 'shareSense'>): void {
    const { partners, isTaken, search } = this;
    for (let own = 0; own < hypothesis.length; own++) {
      if (partners[own] !== NONE) continue;
      let hasSynonym = false;
      for (let other = 0; other < reference.length; other++) {
        if (isTaken[other] || !synonyms.shareSense(hypothesis[own], reference[other])) continue;
        search.offer(own, other);
        hasSynonym = true;
      }
      if (!hasSynonym) continue;
      search.offer(own, NONE);
      search.endChoice();
    }
    this.endStage();
  }

  /** Links between copies of one word never gain by crossing, so all that is open is which copies to skip. */
  private offerInOrder(): void {
    const { search, partners, isTaken } = this;
    const { items: own, length: ownCount } = this.inHypothesis;
    const { items: other, length: otherCount } = this.inReference;
    for (let copy = 0; copy < Math.min(ownCount, otherCount); copy++) {
      if (ownCount === otherCount) {
        partners[own[copy]] = other[copy];
        isTaken[other[copy]] = 1;
        continue;
      }
      for (let skipped = 0; skipped <= Math.abs(ownCount - otherCount); skipped++) {
        if (ownCount > otherCount) search.offer(own[copy + skipped], other[copy]);
        else search.offer(own[copy], other[copy + skipped]);
      }
      search.endChoice();
    }
  }

  private endStage(): void {
    const { partners, length } = this;
    this.search.settle(partners, length);
    this.matches = this.chunks = 0;
    for (let at = 0, previous = NONE; at < length; previous = partners[at++]) {
      if (partners[at] === NONE) continue;
      this.isTaken[partners[at]] = 1;
      this.matches++;
      if (previous === NONE || previous + 1 !== partners[at]) this.chunks++;
    }
  }
}
