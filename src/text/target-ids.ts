import { literal, type Token } from './tokens/token.ts';
import { UNKNOWN, Vocabulary } from './vocabulary.ts';

/** Far past any vocabulary, and far apart. */
const FIRST_IDS = { learnt: 2 ** 28, foreign: 2 ** 29 };

/** A word of the output: an id in the target vocabulary, or a token to be written. */
export type Word = number | Token;

/** Whether training never saw the word. */
export const isNew = (id: number): boolean => id >= FIRST_IDS.learnt;

/** The target vocabulary, with ids for the words that corrections add, and for those of one input. */
export class TargetIds {
  private readonly vocabulary: Vocabulary;
  private readonly learnt: Vocabulary;
  private readonly spellings: Map<number, string>;
  private readonly foreign = new Map<string, number>();
  private readonly foreignWords: string[] = [];

  constructor(vocabulary: Vocabulary, learnt = new Vocabulary(), spellings = new Map<number, string>()) {
    this.vocabulary = vocabulary;
    this.learnt = learnt;
    this.spellings = spellings;
  }

  /** Ids for another input. They share what is learnt. */
  fresh(): TargetIds {
    return new TargetIds(this.vocabulary, this.learnt, this.spellings);
  }

  of(word: string): number {
    const known = this.vocabulary.id(word);
    if (known !== UNKNOWN) return known;
    const learnt = this.learnt.id(word);
    if (learnt !== UNKNOWN) return FIRST_IDS.learnt + learnt;
    const id = this.foreign.get(word) ?? FIRST_IDS.foreign + this.foreignWords.push(word) - 1;
    this.foreign.set(word, id);
    return id;
  }

  /** An id that holds for every input. */
  learn(word: string, spelling: string): number {
    const id = this.vocabulary.id(word) || FIRST_IDS.learnt + this.learnt.add(word);
    if (isNew(id)) this.spellings.set(id, spelling);
    return id;
  }

  text(id: number): string {
    if (!isNew(id)) return this.vocabulary.word(id);
    return id < FIRST_IDS.foreign
      ? this.learnt.word(id - FIRST_IDS.learnt)
      : this.foreignWords[id - FIRST_IDS.foreign];
  }

  word(id: number): Word {
    return isNew(id) ? literal(this.text(id), this.spellings.get(id)) : id;
  }
}
