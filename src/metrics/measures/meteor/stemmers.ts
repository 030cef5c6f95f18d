import { primaryLanguage } from '../../../text/languages/language-code.ts';

const SNOWBALL_NAMES = new Map(
  Object.entries({
    ar: 'arabic',
    ca: 'catalan',
    cs: 'czech',
    da: 'danish',
    de: 'german',
    en: 'porter',
    es: 'spanish',
    eu: 'basque',
    fi: 'finnish',
    fr: 'french',
    ga: 'irish',
    hu: 'hungarian',
    hy: 'armenian',
    it: 'italian',
    nb: 'norwegian',
    nl: 'dutch',
    no: 'norwegian',
    pt: 'portuguese',
    ro: 'romanian',
    ru: 'russian',
    sl: 'slovene',
    sv: 'swedish',
    ta: 'tamil',
    tr: 'turkish',
  }),
);

export const stemmerName = (language: string): string | undefined =>
  SNOWBALL_NAMES.get(primaryLanguage(language));

/** Stemmers may take quadratic time, and nothing longer is a word. */
const LONGEST_WORD = 100;

/** For words in lower case. Those of two letters stay, or `is` would match `I`. */
export async function loadStemmer(language: string): Promise<((word: string) => string) | undefined> {
  const name = stemmerName(language);
  if (!name) return undefined;
  const stemmer = (await import('snowball-stemmers')).newStemmer(name);
  return (word) => (word.length <= 2 || word.length > LONGEST_WORD ? word : stemmer.stem(word));
}
