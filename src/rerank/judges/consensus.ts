/** Judges that reward a candidate for what it has in common with the rest of the list. */
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { SENTENCE_START } from '../../text/vocabulary.ts';
import { EMPTY_PREFIX, type CandidateList } from '../candidate-list.ts';
import type { JudgeType } from './judge.ts';

const ORDER = 4;
const NO_HISTORY = -1;

function posteriors({ firstPassScore }: CandidateList, scale: number): Float64Array {
  const shares = firstPassScore.view().map((score) => Math.exp(scale * (score - firstPassScore.items[0])));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}

/** The n-grams of a list, with sentences padded at the start, and each one's weighted count. */
class ListNgrams {
  private readonly ngrams = new PairIndex();
  /** `ORDER` for each prefix: the n-grams that end with its last word. */
  private readonly endings = new IntList();
  private counts = new Float64Array(0);
  /** By history plus one: the count of all that follows it. */
  private totals = new Float64Array(0);

  count({ prefixes, leaf }: CandidateList, weights: Float64Array): void {
    const { ngrams, endings } = this;
    ngrams.clear();
    endings.length = 0;
    // The first few ids are the padding: n-gram n is n + 1 start marks.
    for (let n = 0; n < ORDER; n++) ngrams.add(n - 1, SENTENCE_START);
    for (let node = 0; node < prefixes.size; node++) {
      const parent = prefixes.firsts[node];
      for (let n = 0; n < ORDER; n++) {
        const history =
          n === 0 ? NO_HISTORY : parent === EMPTY_PREFIX ? n - 1 : endings.items[parent * ORDER + n - 1];
        endings.push(ngrams.add(history, prefixes.seconds[node]));
      }
    }
    const masses = new Float64Array(prefixes.size);
    weights.forEach((weight, candidate) => (masses[leaf.items[candidate]] += weight));
    this.counts = new Float64Array(ngrams.size);
    this.totals = new Float64Array(ngrams.size + 1);
    for (let node = prefixes.size - 1; node >= 0; node--) {
      if (prefixes.firsts[node] !== EMPTY_PREFIX) masses[prefixes.firsts[node]] += masses[node];
      for (let at = node * ORDER; at < (node + 1) * ORDER; at++) {
        this.counts[endings.items[at]] += masses[node];
        this.totals[ngrams.firsts[endings.items[at]] + 1] += masses[node];
      }
    }
  }

  /** For each candidate, the mean over its n-grams of a function of their count and their history's. */
  means(
    list: CandidateList,
    n: number,
    value: (count: number, historyCount: number) => number,
  ): Float64Array {
    const { prefixes, leaf } = list;
    const { ngrams, endings, counts, totals } = this;
    const values = new Float64Array(ngrams.size).fill(NaN);
    const sums = new Float64Array(prefixes.size + 1);
    for (let node = 0; node < prefixes.size; node++) {
      const ngram = endings.items[node * ORDER + n - 1];
      if (Number.isNaN(values[ngram])) values[ngram] = value(counts[ngram], totals[ngrams.firsts[ngram] + 1]);
      sums[node + 1] = sums[prefixes.firsts[node] + 1] + values[ngram];
    }
    return new Float64Array(list.size).map((_, at) => sums[leaf.items[at] + 1] / (list.length(at) + 1));
  }
}

const ORDERS = Array.from({ length: ORDER }, (_, at) => at + 1);
/** Keeps the logarithm finite where a posterior rounds to zero. */
const TINY = 1e-30;

/** How often the candidate's n-grams occur in the list, for each candidate in it. */
export const ngramFrequency: JudgeType = {
  create({ declare }) {
    const index = declare('ngram-frequency');
    const ngrams = new ListNgrams();
    return (list, assign) => {
      ngrams.count(list, new Float64Array(list.size).fill(1 / list.size));
      const byOrder = ORDERS.map((n) => ngrams.means(list, n, (count) => count));
      for (let at = 0; at < list.size; at++)
        assign(
          at,
          index,
          byOrder.reduce((sum, means) => sum + means[at], 0),
        );
    };
  },
};

/** A language model of the list itself, with each candidate weighted by its posterior (Zens and Ney 2006). */
export const ngramPosteriors: JudgeType = {
  create({ declare, posteriorScale }) {
    const indices = ORDERS.map((n) => declare(`posterior-${n}gram`));
    const ngrams = new ListNgrams();
    return (list, assign) => {
      ngrams.count(list, posteriors(list, posteriorScale));
      for (const n of ORDERS) {
        const means = ngrams.means(list, n, (count, historyCount) =>
          Math.log((count + TINY) / (historyCount + TINY)),
        );
        means.forEach((mean, candidate) => assign(candidate, indices[n - 1], mean));
      }
    };
  },
};

export const lengthPosterior: JudgeType = {
  create({ declare, posteriorScale }) {
    const index = declare('length-posterior');
    return (list, assign) => {
      const masses: number[] = [];
      posteriors(list, posteriorScale).forEach(
        (share, at) => (masses[list.length(at)] = (masses[list.length(at)] ?? TINY) + share),
      );
      for (let at = 0; at < list.size; at++) assign(at, index, Math.log(masses[list.length(at)]));
    };
  },
};
