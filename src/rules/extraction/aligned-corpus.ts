import { linkSource, linkTarget } from '../../align/links.ts';
import { FloatList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { sequenceAt, sequenceCount, type Sequences } from '../../base/sequences.ts';
import { EMPTY } from '../../text/vocabulary.ts';

/** One word alignment of a corpus, with each token's share of the lexical weights as a natural log. */
export interface WeightedAlignment extends Sequences {
  /** By source token: its mean probability given the words it is linked to, or given the null word. */
  sourceWeights: Float32Array;
  targetWeights: Float32Array;
}

/** A corpus with several alignments, which count as so many copies of it. */
export interface AlignedCorpus {
  source: Sequences;
  target: Sequences;
  alignments: WeightedAlignment[];
  /** From `wordKinds`. */
  sourceKinds: Uint8Array;
  targetKinds: Uint8Array;
}

/** Visits each link by token index; an unlinked token is visited with -1 for its partner. */
export function forEachLink(
  source: Sequences,
  target: Sequences,
  alignment: Sequences,
  visit: (sourceToken: number, targetToken: number) => void,
): void {
  const sourceLinked = new Uint8Array(source.items.length);
  const targetLinked = new Uint8Array(target.items.length);
  for (let pair = 0; pair < sequenceCount(alignment); pair++) {
    for (const link of sequenceAt(alignment, pair)) {
      const sourceToken = source.starts[pair] + linkSource(link);
      const targetToken = target.starts[pair] + linkTarget(link);
      sourceLinked[sourceToken] = targetLinked[targetToken] = 1;
      visit(sourceToken, targetToken);
    }
  }
  sourceLinked.forEach((linked, token) => linked || visit(token, -1));
  targetLinked.forEach((linked, token) => linked || visit(-1, token));
}

const wordAt = ({ items }: Sequences, token: number): number => (token < 0 ? EMPTY : items[token]);
const idBound = ({ items }: Sequences): number =>
  items.reduce((most, word) => Math.max(most, word), EMPTY) + 1;

/** A running mean for each token. */
class TokenMeans {
  private readonly sums: Float32Array;
  private readonly counts: Uint16Array;

  constructor(tokens: number) {
    this.sums = new Float32Array(tokens);
    this.counts = new Uint16Array(tokens);
  }

  add(token: number, value: number): void {
    if (token < 0) return;
    this.sums[token] += value;
    this.counts[token]++;
  }

  logs(): Float32Array {
    return this.sums.map((total, token) => Math.log(total / this.counts[token]));
  }
}

/**
 * A rule holds every link of each of its words, so its lexical weight (Koehn et al. 2003) is a product
 * of factors that belong to the tokens. Word probabilities are relative frequencies of links.
 */
export function weighAlignments(
  source: Sequences,
  target: Sequences,
  alignments: Sequences[],
): WeightedAlignment[] {
  const pairs = new PairIndex();
  const counts = new FloatList();
  const sourceTotals = new Float64Array(idBound(source));
  const targetTotals = new Float64Array(idBound(target));
  for (const alignment of alignments) {
    forEachLink(source, target, alignment, (sourceToken, targetToken) => {
      const sourceWord = wordAt(source, sourceToken);
      const targetWord = wordAt(target, targetToken);
      const pair = pairs.add(sourceWord, targetWord);
      if (pair === counts.length) counts.push(0);
      counts.items[pair]++;
      sourceTotals[sourceWord]++;
      targetTotals[targetWord]++;
    });
  }
  return alignments.map((alignment) => {
    const sourceMeans = new TokenMeans(source.items.length);
    const targetMeans = new TokenMeans(target.items.length);
    forEachLink(source, target, alignment, (sourceToken, targetToken) => {
      const sourceWord = wordAt(source, sourceToken);
      const targetWord = wordAt(target, targetToken);
      const count = counts.items[pairs.find(sourceWord, targetWord)];
      sourceMeans.add(sourceToken, count / targetTotals[targetWord]);
      targetMeans.add(targetToken, count / sourceTotals[sourceWord]);
    });
    return { ...alignment, sourceWeights: sourceMeans.logs(), targetWeights: targetMeans.logs() };
  });
}
