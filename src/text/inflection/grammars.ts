/** The languages whose endings are known. A new one is one entry. */
import { danish, dutch, english, german, swedish } from './germanic.ts';
import type { Grammar } from './grammar.ts';
import { catalan, french, italian, portuguese, spanish } from './romance.ts';
import { czech, polish, russian, ukrainian } from './slavic.ts';

export const GRAMMARS: Partial<Record<string, Grammar>> = {
  ca: catalan,
  cs: czech,
  da: danish,
  de: german,
  en: english,
  es: spanish,
  fr: french,
  it: italian,
  nb: danish,
  nl: dutch,
  no: danish,
  pl: polish,
  pt: portuguese,
  ru: russian,
  sv: swedish,
  uk: ukrainian,
};
