/** A translation is not empty, and is a copy of its source only where that is a name or a word that both languages have. */
import { UNSPACED } from '../text/characters.ts';
import { localeOf } from '../text/frame/notation.ts';
import { primaryLanguage } from '../text/languages/language-code.ts';
import type { Check, CheckContext, Side } from './check.ts';

const WORD = new RegExp(String.raw`${UNSPACED}+|[\p{L}\p{M}\p{N}]+`, 'gv');
/** Not "PDF", "IPv6", "GStreamer" or "x". */
const IS_ORDINARY = /^\p{L}[\p{Ll}\p{Lo}\p{Lm}\p{M}]+$/u;

export const wordsOf = ({ prose }: Side): string[] => prose.match(WORD) ?? [];
const lettersOf = ({ bare }: Side): string => bare.replace(/[^\p{L}\p{N}]/gu, '');

export const isEmpty = ({ text }: Side): boolean => text.trim() === '';
export const isCopy = (source: Side, target: Side): boolean => lettersOf(source) === lettersOf(target);

function differInScript(...languages: string[]): boolean {
  const [one, other] = languages
    .map(localeOf)
    .map((locale) => locale && new Intl.Locale(locale).maximize().script);
  return !!one && !!other && one !== other;
}

function needsTranslating(source: Side, { from, to, terms, usageOf }: CheckContext): boolean {
  const kept = terms?.find(source.prose, from).filter(({ term }) => term.source === term.target) ?? [];
  const names = new Set(kept.flatMap(({ term }) => term.source.match(WORD) ?? []));
  const words = wordsOf(source)
    .filter((word) => /^\p{L}[\p{L}\p{M}]+$/u.test(word) && !names.has(word))
    .map((word) => ({ word, usage: usageOf?.(word) }));
  if (words.some(({ usage }) => usage === 'translated')) return true;
  const doubtful = words.filter(({ word, usage }) => IS_ORDINARY.test(word) && usage !== 'kept');
  if (doubtful.length === 0) return false;
  if (differInScript(from, to) || doubtful.some(({ word }) => !/\p{LC}/u.test(word))) return true;
  // Languages of one script share many words, such as "Status", and write names alike.
  if (doubtful.length === 1) return doubtful[0].usage === 'rare';
  return !doubtful.every(({ word, usage }) => usage === 'rare' && /^\p{Lu}/u.test(word));
}

export const untranslated: Check = ({ source, target }, context) => {
  if (isEmpty(target)) return isEmpty(source) ? [] : [{ message: 'There is no translation' }];
  const { from, to } = context;
  if (from && primaryLanguage(from) === primaryLanguage(to)) return [];
  return isCopy(source, target) && needsTranslating(source, context)
    ? [{ message: 'The translation is a copy of the source' }]
    : [];
};
