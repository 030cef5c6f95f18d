/** METEOR (Lavie and Agarwal 2007): an F-score of matched words, lowered when they lie in many chunks. */
import { primaryLanguage } from '../../../text/languages/language-code.ts';
import {
  LONGEST_ALIGNED,
  type References,
  type TextMetric,
  type WordMetric,
  type Words,
} from '../../metric.ts';
import { WordClasses } from '../word-classes.ts';
import { Matching } from './matching.ts';
import { loadStemmer, stemmerName } from './stemmers.ts';
import { Synonyms } from './synonyms.ts';

// The paper's values for English: the weight of recall, and the shape and ceiling of the penalty.
const ALPHA = 0.81;
const BETA = 0.83;
const GAMMA = 0.28;

const MATCHES = 0;
const CHUNKS = 1;
const HYPOTHESIS_LENGTH = 2;
const REFERENCE_LENGTH = 3;

interface Sentence {
  words: Int32Array;
  stems?: Int32Array;
}

class Meteor implements WordMetric {
  readonly size = 4;
  private readonly references: References;
  private readonly caseless: WordClasses;
  private readonly stems?: WordClasses;
  private readonly synonyms?: Synonyms;
  private readonly matching = new Matching();
  private readonly candidate = new Float64Array(this.size);
  private loaded = -1;
  private wanted: Sentence[] = [];

  constructor(references: References, { spell, thesaurus }: Words, stem?: (word: string) => string) {
    this.references = references;
    this.caseless = new WordClasses(spell);
    this.stems = stem && new WordClasses(spell, stem);
    this.synonyms = thesaurus && new Synonyms(thesaurus, this.caseless.forms);
  }

  /** A segment is scored against the one reference that suits it best. */
  statistics(segment: number, hypothesis: Int32Array, out: Float64Array, at: number): void {
    const { matching, candidate, synonyms } = this;
    if (segment !== this.loaded) this.wanted = this.references[segment].map((ids) => this.classify(ids));
    this.loaded = segment;
    const { words, stems } = this.classify(hypothesis);
    let best = -1;
    for (const reference of this.wanted) {
      matching.reset(words.length, reference.words.length);
      matching.linkEqual(words, reference.words);
      if (stems && reference.stems) matching.linkEqual(stems, reference.stems);
      if (synonyms) matching.linkSynonyms(words, reference.words, synonyms);
      candidate[MATCHES] = matching.matches;
      candidate[CHUNKS] = matching.chunks;
      candidate[HYPOTHESIS_LENGTH] = words.length;
      candidate[REFERENCE_LENGTH] = reference.words.length;
      const score = this.score(candidate);
      if (score > best) out.set(candidate, at);
      best = Math.max(best, score);
    }
  }

  /** From 0 to 100. */
  score(sum: Float64Array): number {
    const length = ALPHA * sum[REFERENCE_LENGTH] + (1 - ALPHA) * sum[HYPOTHESIS_LENGTH];
    if (sum[MATCHES] <= 0 || length <= 0) return 0;
    const penalty = GAMMA * (sum[CHUNKS] / sum[MATCHES]) ** BETA;
    return (100 * (1 - penalty) * sum[MATCHES]) / length;
  }

  private classify(ids: Int32Array): Sentence {
    return { words: this.caseless.of(ids), stems: this.stems?.of(ids) };
  }
}

export const meteor: TextMetric = {
  label: 'METEOR',
  unit: 'word',
  caseless: true,
  longest: LONGEST_ALIGNED,
  create: async (references, words) => new Meteor(references, words, await loadStemmer(words.language)),
  settings(tokenizer, { language, thesaurus }) {
    const stages = ['exact', stemmerName(language) && 'stem', thesaurus?.name].filter(Boolean).join('+');
    return `tok:${tokenizer}|lang:${primaryLanguage(language)}|match:${stages}|params:${ALPHA},${BETA},${GAMMA}`;
  },
};
