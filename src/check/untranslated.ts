/** A translation is not empty, and is a copy of its source only where that is a name or a word that both languages have. */
import { UNSPACED } from '../text/characters.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import type { Check, CheckContext, Side } from './check.ts';

const WORD = new RegExp(String.raw`${UNSPACED}+|[\p{L}\p{M}\p{N}]+`, 'gv');
/** Not "PDF", "IPv6", "GStreamer" or "x". */
const IS_ORDINARY = /^\p{L}[\p{Ll}\p{Lo}\p{Lm}\p{M}]+$/u;

export const wordsOf = ({ prose }: Side): string[] => prose.match(WORD) ?? [];
const lettersOf = ({ bare }: Side): string => bare.replace(/[^\p{L}\p{N}]/gu, '');

export const isEmpty = ({ text }: Side): boolean => text.trim() === '';
export const isCopy = (source: Side, target: Side): boolean => lettersOf(source) === lettersOf(target);

function needsTranslating(source: Side, { terms, mayStay }: CheckContext): boolean {
  const names = new Set(
    terms
      ?.find(source.prose)
      .flatMap(({ term }) => (term.source === term.target ? (term.source.match(WORD) ?? []) : [])),
  );
  const words = wordsOf(source).filter((word) => /^\p{L}[\p{L}\p{M}]+$/u.test(word) && !names.has(word));
  if (words.some((word) => mayStay?.(word) === false)) return true;
  const doubtful = words.filter((word) => IS_ORDINARY.test(word) && !mayStay?.(word));
  return doubtful.length > 1 || (doubtful.length === 1 && (mayStay !== undefined || doubtful[0].length > 12));
}

export const untranslated: Check = ({ source, target }, context) => {
  if (isEmpty(target)) return /\p{L}/u.test(source.prose) ? [{ message: 'There is no translation' }] : [];
  const { from, to } = context;
  if (from && primaryLanguage(from) === primaryLanguage(to)) return [];
  return isCopy(source, target) && needsTranslating(source, context)
    ? [{ message: 'The translation is a copy of the source' }]
    : [];
};
