import { UNKNOWN, type Vocabulary } from '../text/vocabulary.ts';

/** Far past any vocabulary. */
const FIRST_FOREIGN_ID = 2 ** 29;

/** Target ids for the words of one input, with ids of their own for those that the target side lacks. */
export class TargetIds {
  private readonly vocabulary: Vocabulary;
  private readonly foreign = new Map<string, number>();

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  of(word: string): number {
    const known = this.vocabulary.id(word);
    if (known !== UNKNOWN) return known;
    if (!this.foreign.has(word)) this.foreign.set(word, FIRST_FOREIGN_ID + this.foreign.size);
    return this.foreign.get(word) as number;
  }
}
