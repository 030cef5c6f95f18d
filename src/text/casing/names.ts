/** Which capitals and marks make a name, so that `Rossi` is not read as `rossi`. */
import { UNSPACED } from '../characters.ts';
import type { Token } from '../tokens/token.ts';
import { FIRST_WORD, UNKNOWN, type Vocabulary } from '../vocabulary.ts';
import type { LetterCase } from './letter-case.ts';
import { CAPITALIZED } from './usual-case.ts';

/** The words that are looked at, spread over the vocabulary. */
const SAMPLE = 5000;
/** Where more capitalised words than this are also known in lower case, they are labels and titles. */
const MOST_TWINS = 0.5;
/** Where more of all words than this are capitalised, nouns are, as in German. */
const MOST_CAPITALIZED = 0.45;

/** Whether a capital inside a sentence mostly means a name, in the corpus of this truecased vocabulary. */
export function capitalsMarkNames(vocabulary: Vocabulary, letters: LetterCase): boolean {
  let [words, capitalized, twins] = [0, 0, 0];
  for (let id = FIRST_WORD; id < vocabulary.size; id += Math.ceil(vocabulary.size / SAMPLE), words++) {
    const word = vocabulary.word(id);
    if (!CAPITALIZED.test(word)) continue;
    capitalized++;
    if (vocabulary.id(letters.lower(word)) !== UNKNOWN) twins++;
  }
  return twins <= MOST_TWINS * capitalized && capitalized <= MOST_CAPITALIZED * words;
}

/** After a colon, a quote, a bracket or a tag, a capital may open a sentence within the sentence. */
export const continuesPhrase = (previous?: Token): boolean =>
  !!previous && !previous.verbatim && /^\p{L}|^[,&-]$/u.test(previous.text);

/** The honorifics that every language's tokeniser gives their stop. */
export const introducesName = (previous?: Token): boolean =>
  /^(?:Dra?|Prof|Mrs?|Ms|Mme|Mlle|Sra?)\.$/.test(previous?.text ?? '');

const TRADEMARK = /[™®℠]/;
const SPACED_WORD = new RegExp(String.raw`^[[\p{L}\p{N}]--${UNSPACED}]`, 'v');

const touch = (left?: Token, right?: Token): boolean => !!left && left.end === right?.start;

/** Where the hyphenated word that ends with the token at `last` begins. */
function hyphenatedStart(tokens: readonly Token[], last: number): number {
  const [part, hyphen] = [tokens[last - 2], tokens[last - 1]];
  const isJoined = touch(part, hyphen) && touch(hyphen, tokens[last]) && hyphen.text === '-';
  return isJoined && !part.verbatim && SPACED_WORD.test(part.text) ? hyphenatedStart(tokens, last - 2) : last;
}

/** A word with a trademark's sign is kept as it stands, with the sign. */
export function keepTrademarks(tokens: Token[], line: string): Token[] {
  if (!TRADEMARK.test(line)) return tokens;
  const kept: Token[] = [];
  for (const token of tokens) {
    const word = kept.at(-1);
    const isSign = !token.verbatim && TRADEMARK.test(line[token.start]) && touch(word, token);
    if (word && isSign && !word.verbatim && /[\p{L}\p{N}]/u.test(word.text)) {
      const [{ start }] = kept.splice(hyphenatedStart(kept, kept.length - 1));
      kept.push({ text: line.slice(start, token.end), start, end: token.end, verbatim: true });
    } else {
      kept.push(token);
    }
  }
  return kept;
}
