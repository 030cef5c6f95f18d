/** Whether a translation has a term, which a person may have inflected or put in a compound. */
import { UNSPACED } from '../../text/characters.ts';
import { Inflection } from '../../text/inflection/inflection.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { unitsOf } from './term-index.ts';
import type { Term } from './term.ts';

const VOWEL = '[aeiouyıаеиоуыэюяіїєьαεηιουωةه]';
const CONSONANT = `(?!${VOWEL})\\p{L}`;
/** The longest first: a verb's or an adjective's, a noun's vowels, and its last vowel alone. */
const ENDINGS: [ending: RegExp, shortestStem: number][] = [
  [new RegExp(`${VOWEL}+(?:${CONSONANT}){1,2}ь?$`, 'u'), 4],
  [new RegExp(`${VOWEL}{1,2}$`, 'u'), 3],
  [new RegExp(`${VOWEL}$`, 'u'), 2],
];
const IS_UNSPACED = new RegExp(`${UNSPACED}|\\p{sc=Hangul}`, 'v');

/** Accents come and go with inflection: Buch, Bücher. Kana keep their voicing marks. */
export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\u064b-\u065f\u00ad]/g, '')
    .replaceAll('ß', 'ss');

function holdsWord(text: string, written: string, language: string): boolean {
  const word = fold(written);
  if (IS_UNSPACED.test(word))
    return text
      .replace(/\s/g, '')
      .includes(word.replace(/(?<=\P{sc=Hiragana})(?:\p{sc=Hiragana}+|ー)$/u, ''));
  // A short word is inside many others by chance.
  const start = word.length > 3 ? '' : '(?<!\\p{LC})';
  if (new RegExp(start + word, 'u').test(text)) return true;
  // German nouns only add endings.
  if (primaryLanguage(language) === 'de' && /^\p{Lu}/u.test(written) && !/e[lr]?n$/.test(word)) return false;
  const stem = ENDINGS.map(([ending, shortest]) => [word.replace(ending, ''), shortest] as const).find(
    ([rest, shortest]) => rest !== word && rest.length >= shortest,
  )?.[0];
  if (!stem) return false;
  // A vowel may part the stem's last letters: папка, папок.
  const inflected = `${stem.slice(0, -1)}[eoео]?${stem.slice(-1)}\\p{L}{0,${stem.length + 2}}(?!\\p{L})`;
  return new RegExp((stem.length > 3 ? '' : '(?<!\\p{LC})') + inflected, 'u').test(text);
}

function holds(text: string, source: string, target: string, language: string): boolean {
  if (text.includes(fold(target)))
    return fold(target).length > 3 || !/^\p{LC}+$/u.test(target) || holdsWord(text, target, language);
  if (source === target) return false;
  const words = target.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // Articles and prepositions change with what surrounds them.
  const main = words.filter((word) => word.length > 2 || !/^\p{Ll}+$/u.test(word));
  return (
    words.length > 0 && (main.length > 0 ? main : words).every((word) => holdsWord(text, word, language))
  );
}

/** Whether the text has one of the forms that the language's endings make, as whole words. */
function holdsForm(text: string, target: string, language: string): boolean {
  const words = ` ${unitsOf(text).join(' ')} `;
  const forms = Inflection.of(language)?.formsOf(unitsOf(target)) ?? [];
  return forms.some((form) => words.includes(` ${fold(form.words.join(' '))} `));
}

export function holdsTerm(
  translation: string,
  { source, target, forms = [] }: Term,
  language: string,
): boolean {
  const text = fold(translation);
  return (
    [target, ...forms].some((form) => holds(text, source, form, language)) ||
    (source !== target && holdsForm(text, target, language))
  );
}
