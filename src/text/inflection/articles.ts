/** Words that change with the sound after them. A language model knows that only of the words that it has often seen. */
import { primaryLanguage } from '../languages/language-code.ts';

/** The first rule that has the word and fits what follows says what the word becomes. */
type Rule = [words: string, next: RegExp, becomes: string];

const VOWEL = /^[aeiouàâèéêëìíîïòóôùú]/i;
/** Letters that are read by their names, and the h that is silent; but not the u of user, or the o of one. */
const ENGLISH_VOWEL =
  /^(?:[AEFHILMNORSX](?:[A-Z]{1,2}s?)?\b|8|(?![Uu](?:ni(?![mn]|de)|[bklrstv][aeiou])|U[A-Z]|[Ee]u|[Oo]n(?:c?e)\b)[AEIOUaeiou]|[Hh](?:our|onest|ono|eir))/;
const ITALIAN_CLUSTER = /^(?:s[^aeiouàèéìòù]|[zxy]|gn|p[sn])/i;
const ANY = /^\p{L}/u;

const elided = (words: string): Rule[] => words.split(' ').map((word) => [word, VOWEL, `${word[0]}'`]);

const RULES: Partial<Record<string, Rule[]>> = {
  en: [
    ['a an', ENGLISH_VOWEL, 'an'],
    ['an', ANY, 'a'],
  ],
  fr: [...elided('le la de'), ['ce', VOWEL, 'cet'], ["d'", /^[^aeiouyhàâèéêîô]/i, 'de']],
  ca: [...elided('la de'), ['el', VOWEL, "l'"]],
  it: [
    ['il lo la', VOWEL, "l'"],
    ['una', VOWEL, "un'"],
    ['uno', VOWEL, 'un'],
    ['i', VOWEL, 'gli'],
    ['del dello della', VOWEL, "dell'"],
    ['il', ITALIAN_CLUSTER, 'lo'],
    ['i', ITALIAN_CLUSTER, 'gli'],
    ['un', ITALIAN_CLUSTER, 'uno'],
    ['del', ITALIAN_CLUSTER, 'dello'],
  ],
};

/** What `word` is before `next`. */
export function articleBefore(word: string, next: string, language: string): string {
  const rules = RULES[primaryLanguage(language)] ?? [];
  return rules.find(([words, sound]) => words.split(' ').includes(word) && sound.test(next))?.[2] ?? word;
}
