import { primaryLanguage } from '../languages/language-code.ts';

/** Changes of case as a language makes them: Turkish and Azerbaijani pair i with İ, and ı with I. */
export class LetterCase {
  private readonly dotted: boolean;
  private readonly isGreek: boolean;

  constructor(language: string) {
    this.dotted = ['tr', 'az'].includes(primaryLanguage(language));
    this.isGreek = primaryLanguage(language) === 'el';
  }

  lower(word: string): string {
    return this.dotted ? word.toLocaleLowerCase('tr') : word.toLowerCase();
  }

  /** Greek in capitals has no accents. */
  upper(word: string): string {
    return word.toLocaleUpperCase(this.dotted ? 'tr' : this.isGreek ? 'el' : 'en');
  }

  /** Leaves alone addresses, and words that have their own capitals, such as iPhone. */
  capitalize(word: string): string {
    if (/\p{Lu}|[@/]|\.\p{L}{2}/u.test(word)) return word;
    return word.replace(/^\p{Ll}/u, (first) =>
      this.dotted ? first.toLocaleUpperCase('tr') : first.toUpperCase(),
    );
  }
}
