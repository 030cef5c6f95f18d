/** What a model knows of a text's words, without translating it. */
import type { Range, Token } from '../../text/tokens/token.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { Engine } from '../engine.ts';

export interface SurveyedWord {
  /** In lower case. */
  text: string;
  range: Range;
  /** `other` is a mark, a number or a code, and `minor` a word such as "the" or "of". */
  kind: 'other' | 'term' | 'minor' | 'known' | 'unknown';
}

export interface SurveyedSentence {
  range: Range;
  words: SurveyedWord[];
}

/** In bytes of the corpus. */
const SAMPLE = 300_000;
/** A minor word is at least this share of the corpus's words, and either short or hardly ever last in a clause. */
const LEAST_SHARE = 0.0005;
const MOST_LAST = 0.03;
const SHORT = /^\p{LC}{1,3}$/u;
/** Particles, endings and clitics. */
const ALWAYS_MINOR = /^\p{sc=Hiragana}+$|^['’]|['’]$/u;

const isWord = ({ text, verbatim, value }: Token): boolean =>
  !verbatim && !value && /\p{L}/u.test(text) && !/\p{Nd}/u.test(text);

function findMinorWords({ memory, reader }: Engine): Set<string> {
  const counts = new Map<string, { all: number; last: number }>();
  let total = 0;
  for (const line of memory?.sampleSources(SAMPLE) ?? []) {
    reader.text.read(line).forEach((token, at, tokens) => {
      const word = token.text.toLowerCase();
      const count = counts.get(word) ?? { all: 0, last: 0 };
      counts.set(word, count);
      count.all++;
      count.last += Number(/^[.,;:!?。、]?$/.test(tokens.at(at + 1)?.text ?? ''));
      total++;
    });
  }
  const minor = [...counts].filter(
    ([word, { all, last }]) =>
      all >= Math.max(3, LEAST_SHARE * total) &&
      (last < MOST_LAST * all || (SHORT.test(word) && last < all / 5)),
  );
  return new Set(minor.map(([word]) => word));
}

export class Surveyor {
  private readonly engine: Engine;
  private readonly minor: Set<string>;

  constructor(engine: Engine) {
    this.engine = engine;
    this.minor = findMinorWords(engine);
  }

  survey(line: string): SurveyedSentence[] {
    const input = this.engine.reader.read(line);
    return input.sentences.map((sentence) => {
      // By place in the sentence. A word that its pieces or a correction translate is known.
      const [start, end] = sentence.range;
      const kinds = new Array<'term' | 'unknown' | undefined>(end - start);
      for (const { lattice, tokens } of this.engine.clausesOf({ ...input, sentences: [sentence] })) {
        const taught = new Set(
          lattice.offers.flatMap(({ origin, arcs }) => (origin === 'correction' ? arcs : [])),
        );
        lattice.arcs.forEach(({ word, isSimilar, demand }, arc) => {
          const token = tokens[arc];
          const isNew = (word === UNKNOWN || isSimilar) && demand === undefined && !taught.has(arc);
          if (token.term || isNew)
            kinds.fill(token.term ? 'term' : 'unknown', token.start - start, token.end - start);
        });
      }
      const words = sentence.tokens.map((token): SurveyedWord => {
        const text = token.text.toLowerCase();
        const isMinor = this.minor.has(text) || ALWAYS_MINOR.test(text);
        const kind = isWord(token) ? (kinds[token.start - start] ?? (isMinor ? 'minor' : 'known')) : 'other';
        return { text, range: [token.start, token.end], kind };
      });
      return { range: sentence.range, words };
    });
  }
}
