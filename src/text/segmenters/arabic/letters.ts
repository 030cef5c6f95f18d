import { Counts } from '../counts.ts';

export const ARTICLE = 'ال';
export const CONJUNCTIONS = ['', 'و', 'ف'];
export const PREPOSITIONS = ['ب', 'ل', 'ك'];
/** Those of the second and third person, and "us". "Me" is ي or ني, as the host demands. */
export const PRONOUNS = ['ه', 'ها', 'هما', 'هم', 'هن', 'ك', 'كما', 'كم', 'كن', 'نا'];

/** No Arabic word is longer, and the limit bounds the work on any token. */
const WORD = /^[\u0621-\u063a\u0641-\u064aٱپچڤگ]{1,24}$/;

export const isArabicWord = (word: string): boolean => WORD.test(word);

/** The tokeniser does this too, but pretokenised text and dictionaries do not pass through it. */
export const foldAlef = (word: string): string => word.replace(/[آأإٱ]/g, 'ا');

export const listOf = (words: string): string[] => words.trim().split(/\s+/);

export function arabicWords(corpus: Counts): Counts {
  const words = new Counts();
  for (const [word, count] of corpus.entries()) if (isArabicWord(word)) words.add(foldAlef(word), count);
  return words;
}

/** How a stem that stands before a suffix may be spelt without it, apart from as it is. */
export function freeSpelling(stem: string): string | undefined {
  if (stem.endsWith('ا')) return `${stem.slice(0, -1)}ى`;
  return /[اوي][ئؤ]$/.test(stem) ? `${stem.slice(0, -1)}ء` : undefined;
}
