/** The one granularity that every Arabic segmentation can be brought to: where its clitics come off. */
import type { Segmenter } from '../segmenter.ts';
import { ARTICLE, PRONOUNS } from './letters.ts';

/** A normalised word, and its pieces at whatever granularity its source has. */
export interface GoldWord {
  word: string;
  pieces: string[];
}

export interface Clitics {
  proclitics: string;
  pronoun: string;
}

const ENCLITICS = [...PRONOUNS, 'ي', 'ني'];
const PROCLITICS = /^[وف]?[بلكس]?/;

/** Every way to take clitics off the word that leaves a letter, starting with no clitics at all. */
export function possibleClitics(word: string): Clitics[] {
  const longest = PROCLITICS.exec(word)?.[0].length ?? 0;
  const all: Clitics[] = [];
  for (const pronoun of ['', ...ENCLITICS.filter((enclitic) => word.endsWith(enclitic))]) {
    for (let count = 0; count <= longest && count + pronoun.length < word.length; count++) {
      all.push({ proclitics: word.slice(0, count), pronoun });
    }
  }
  return all;
}

/** Pieces are clitics by their spelling and place. All other cuts, as at the article or an ending, are dropped. */
export function cliticsOf({ word, pieces }: GoldWord): Clitics {
  const last = pieces[pieces.length - 1];
  const canFollow = pieces.length > 1 && pieces[pieces.length - 2] !== ARTICLE;
  const pronoun = canFollow && ENCLITICS.includes(last) && word.endsWith(last) ? last : '';
  const leading = pieces.slice(0, pronoun ? -2 : -1);
  const longest = PROCLITICS.exec(word)?.[0] ?? '';
  let count = 0;
  while (count < longest.length && leading[count] === longest[count]) count++;
  return { proclitics: word.slice(0, count), pronoun };
}

export const sameClitics = (a: Clitics, b: Clitics): boolean =>
  a.proclitics === b.proclitics && a.pronoun === b.pronoun;

/** How many of the words the segmenter gives exactly the clitics that the gold gives them. */
export function countCorrect(segmenter: Segmenter, gold: readonly GoldWord[]): number {
  return gold.filter(({ word, pieces }) => {
    const found = segmenter.split(word).map(({ text }) => text.trim());
    return sameClitics(cliticsOf({ word, pieces: found }), cliticsOf({ word, pieces }));
  }).length;
}
