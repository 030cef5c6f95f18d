/** Rules give German compounds in pieces, as `Ausgabe-Methode` or `Muster Datei`. The corpus's words show how to close them. */
import { range } from '../../base/lists.ts';
import { UNKNOWN, type Vocabulary } from '../vocabulary.ts';

/** What a first part loses and gains: Einstellungen and Einstellungs-, Farbe and Farb-. */
const LINKS = '> >s >es >n >en e> en> en>s n>'.split(' ').map((link) => link.split('>'));
const NOUN = /^\p{Lu}\p{Ll}{2,}$/u;
/** A new compound is closed only if the corpus has so many with its first part, and with its last. */
const LEAST_MODELS = 2;
/** In letters. Writers break a longer one with a hyphen. */
const LONGEST = 30;

const capitalized = (word: string): string => word[0].toUpperCase() + word.slice(1);

export class Compounds {
  private readonly vocabulary: Vocabulary;
  /** The nouns, each between line breaks. */
  private nouns?: string;

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Two nouns as one word, if the corpus has it or many like it. */
  close(first: string, last: string): string | undefined {
    if (!NOUN.test(first) || !NOUN.test(last)) return undefined;
    const head = last.toLowerCase();
    const forms = LINKS.flatMap(([lost, link]) =>
      first.endsWith(lost) && first.length - lost.length > 2
        ? first.slice(0, first.length - lost.length) + link
        : [],
    );
    const known = forms.find((form) => this.has(form + head));
    if (known) return known + head;
    if (
      first.length + head.length > LONGEST ||
      this.find(`${head}\n`).filter(([before]) => before.length > 2).length < LEAST_MODELS
    )
      return undefined;
    const counts = forms.map(
      (form) =>
        this.find(`\n${form}`).filter(([, after]) => after.length > 3 && this.has(capitalized(after))).length,
    );
    const most = Math.max(...counts);
    return most >= LEAST_MODELS ? forms[counts.indexOf(most)] + head : undefined;
  }

  private has(word: string): boolean {
    return this.vocabulary.id(word) !== UNKNOWN;
  }

  /** Of each noun with these letters, what stands before them and after. A line break is a noun's edge. */
  private find(letters: string): [before: string, after: string][] {
    const { vocabulary } = this;
    const nouns = (this.nouns ??= `\n${range(vocabulary.size)
      .map((id) => vocabulary.word(id))
      .filter((word) => NOUN.test(word))
      .join('\n')}\n`);
    const found: [string, string][] = [];
    for (let at = nouns.indexOf(letters); at >= 0; at = nouns.indexOf(letters, at + 1)) {
      const end = at + letters.length;
      found.push([
        nouns.slice(nouns.lastIndexOf('\n', at) + 1, at),
        nouns.slice(end, nouns.indexOf('\n', end - 1)),
      ]);
    }
    return found;
  }
}
