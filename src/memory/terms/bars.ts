/** What forbidden terms keep out of one clause's translation. */
import type { TermList } from '../../check/terms/term-list.ts';
import type { Term } from '../../check/terms/term.ts';
import type { Kinship } from './kinship.ts';
import type { TargetForms } from './target-forms.ts';

export interface Bars {
  /** No rule may write any of these. */
  forms: string[][];
  /** Whether a text has a forbidden term. */
  forbids: (text: string) => boolean;
}

/** A word that is translated so less often has no other translation to speak of. */
const LEAST_OTHER = 0.003;

export class BarFinder {
  private readonly list: TermList;
  private readonly forms: TargetForms;
  private readonly kinship: Kinship;
  private readonly languages: { from: string; to: string };
  private readonly known = new Map<Term, string[][]>();

  constructor(list: TermList, forms: TargetForms, kinship: Kinship, languages: { from: string; to: string }) {
    this.list = list;
    this.forms = forms;
    this.kinship = kinship;
    this.languages = languages;
  }

  /** `words` are those of `source` that are no terms. */
  find(source: string, words: readonly string[]): Bars | undefined {
    const terms = this.list.forbiddenFor(source, this.languages);
    if (terms.length === 0) return undefined;
    const forms = terms.flatMap((term) => this.formsOf(term));
    const barred = new Set(forms.flatMap((form) => (form.length === 1 ? form : [])));
    // With its only translation barred, a word would be copied or dropped.
    const needed = new Set(
      words.flatMap((word) => {
        const translations = this.kinship.translationsOf(word, LEAST_OTHER).map((one) => one.word);
        const isOther = (one: string): boolean =>
          one !== word && !barred.has(one) && this.kinship.isLinked(word, one);
        return translations.some(isOther) ? [] : translations;
      }),
    );
    return {
      forms: forms.filter((form) => form.length > 1 || !needed.has(form[0])),
      forbids: (text) => this.holds(text, terms),
    };
  }

  private holds(text: string, terms: readonly Term[]): boolean {
    return this.list.placesOf(text, this.languages.to, terms).length > 0;
  }

  private formsOf(term: Term): string[][] {
    const { forms } = this;
    let found = this.known.get(term);
    if (!found) {
      const own = forms.of(term.target).map(({ words }) => words);
      const others =
        own[0].length === 1 ? forms.relativesOf(term).filter((word) => this.holds(word, [term])) : [];
      found = [...own, ...others.map((word) => [word])].filter((words) =>
        words.every((word) => forms.knows(word)),
      );
      this.known.set(term, found);
    }
    return found;
  }
}
