import { asPrefix, asSuffix, type Piece } from '../segmenter.ts';
import { ARTICLE } from './letters.ts';

/** Nouns include adjectives, and the perfect includes the imperative. A name takes proclitics alone. */
export type Kind = 'noun' | 'perfect' | 'imperfect' | 'name';

/** One reading of a word. Prefix, stem and ending are spelt as they would be with no clitic beside them. */
export interface Analysis {
  kind: Kind;
  /** One letter each. */
  proclitics: string;
  /** The article, the person of an imperfect verb, or nothing. */
  prefix: string;
  stem: string;
  ending: string;
  pronoun: string;
  /** Where the stem lies in the word. */
  stemStart: number;
  stemEnd: number;
  /** How likely the stem is before the corpus is seen. */
  prior: number;
}

/** The inflected word, without clitics and article. */
export function hostOf({ prefix, stem, ending }: Analysis): string {
  return (prefix === ARTICLE ? '' : prefix) + stem + ending;
}

/** Clitics and the article always come off; the person and the ending come off if `fine`. */
export function piecesOf(word: string, analysis: Analysis, fine: boolean): Piece[] {
  const { proclitics, prefix, stem, ending, pronoun, stemStart, stemEnd } = analysis;
  const pieces: Piece[] = [];
  const add = (text: string, end: number): void => {
    pieces.push({ text, start: pieces.at(-1)?.end ?? 0, end });
  };
  const hostEnd = word.length - pronoun.length;
  for (let at = 0; at < proclitics.length; at++) add(asPrefix(proclitics[at]), at + 1);
  if (prefix === ARTICLE || (fine && prefix)) add(asPrefix(prefix), stemStart);
  if (fine) add(stem, stemEnd);
  if (fine && ending) add(asSuffix(ending), hostEnd);
  if (!fine) add(hostOf(analysis), hostEnd);
  if (pronoun) add(asSuffix(pronoun), word.length);
  return pieces;
}
