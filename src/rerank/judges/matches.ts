/** Rewards a candidate for agreeing with the near matches, where their sources agree with the input (Zhang et al. 2018). */
import { sum } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import type { Precedent } from '../../lattice/precedent.ts';
import { SENTENCE_END, SENTENCE_START } from '../../text/vocabulary.ts';
import type { CandidateWord } from '../candidate.ts';
import type { JudgeType } from './judge.ts';

/** What stands before a word that is counted alone. */
const ALONE = -1;
/** A match's vote grows with this power of its likeness, so that the likest mostly decide. */
const SHARPNESS = 4;
const USUAL_WEIGHTS = {
  'agreed-words': 0.25,
  'agreed-pairs': 0.2,
  'agreed-links': 0.1,
  repaired: -0.2,
  'repaired-likeness': -0.25,
};

/** What the matches say of words and of pairs of words. All their votes come to the square of the best likeness. */
class Votes {
  private readonly ngrams = new PairIndex();
  private readonly votes: number[] = [];
  /** By word and arc: the square of the likeness of the best match that links them. */
  private readonly links = new PairIndex();
  private readonly linkVotes: number[] = [];

  constructor(precedents: readonly Precedent[]) {
    const total = sum(precedents.map(({ likeness }) => likeness ** SHARPNESS));
    for (const { words, links, likeness } of precedents) {
      const ngrams = new Set<number>();
      [...words, SENTENCE_END].forEach((word, at) => {
        if (links[at] === null) return;
        if (at < words.length) ngrams.add(this.ngrams.add(ALONE, word));
        if (links[at - 1] !== null) ngrams.add(this.ngrams.add(words[at - 1] ?? SENTENCE_START, word));
        for (const arc of links[at] ?? []) this.linkVotes[this.links.add(word, arc)] ??= likeness ** 2;
      });
      const vote = (likeness ** SHARPNESS / total) * precedents[0].likeness ** 2;
      for (const ngram of ngrams) this.votes[ngram] = (this.votes[ngram] ?? 0) + vote;
    }
  }

  /** For the words and for the pairs. Each counts once, or saying a thing twice would pay. */
  agreed(words: readonly CandidateWord[]): [alone: number, paired: number] {
    const ids = [...words.map(({ id }) => id), SENTENCE_END];
    const total = (ngrams: number[]): number =>
      sum([...new Set(ngrams)].map((ngram) => this.votes[ngram] ?? 0));
    return [
      total(ids.map((word) => this.ngrams.find(ALONE, word))),
      total(ids.map((word, at) => this.ngrams.find(at > 0 ? ids[at - 1] : SENTENCE_START, word))),
    ];
  }

  linked({ id, links }: CandidateWord): number {
    let most = 0;
    for (const arc of links) {
      const link = this.links.find(id, arc);
      if (link >= 0) most = Math.max(most, this.linkVotes[link]);
    }
    return most;
  }
}

export const matches: JudgeType = {
  create({ declare }) {
    const features = Object.entries(USUAL_WEIGHTS).map(([name, usual]) => declare(name, usual));
    return ({ precedents, candidates }, assign) => {
      if (precedents.length === 0) return;
      const votes = new Votes(precedents);
      candidates.forEach(({ words, repairs }, candidate) => {
        const linked = sum(words.map((word) => votes.linked(word)));
        const values = [...votes.agreed(words), linked, Number(!!repairs), repairs?.likeness ?? 0];
        values.forEach((value, nth) => assign(candidate, features[nth], value));
      });
    };
  },
};
