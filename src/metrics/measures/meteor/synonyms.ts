import type { Thesaurus } from '../../metric.ts';
import type { Vocabulary } from '../../../text/vocabulary.ts';

/** A thesaurus over the classes of a `WordClasses`. Each is looked up once. */
export class Synonyms {
  private readonly thesaurus: Thesaurus;
  private readonly forms: Vocabulary;
  private readonly senses: (readonly number[])[] = [];

  constructor(thesaurus: Thesaurus, forms: Vocabulary) {
    this.thesaurus = thesaurus;
    this.forms = forms;
  }

  shareSense(one: number, other: number): boolean {
    if (one < 0 || other < 0) return false;
    const others = this.sensesOf(other);
    for (const sense of this.sensesOf(one)) if (others.includes(sense)) return true;
    return false;
  }

  private sensesOf(word: number): readonly number[] {
    return (this.senses[word] ??= this.thesaurus.senses(this.forms.word(word)));
  }
}
