import { MAX_WORDS } from '../grid.ts';

export const MAX_FERTILITY = 9;

/** Whether there are enough positions to give all the words. */
export function canGenerate(positions: number, words: number): boolean {
  return words > 0 && words <= MAX_FERTILITY * positions;
}

/**
 * One direction's alignment of a sentence pair: each word is given by one position of the other side. Both
 * count from 1, and position 0 is the null word. A matrix over them is laid out as a direction of a `Grid`.
 */
export class Alignment {
  positions = 0;
  words = 0;
  /** By word: its position. */
  readonly choices = new Int32Array(MAX_WORDS + 1);
  /** By position: how many words it gives. */
  readonly fertilities = new Int32Array(MAX_WORDS + 1);
  /** By position: the chance that it really gives one word more, or one fewer. */
  readonly gains = new Float64Array(MAX_WORDS + 1);
  readonly losses = new Float64Array(MAX_WORDS + 1);

  /** Takes the words' positions from `choices`, beginning at `start`. */
  load(positions: number, words: number, choices: Int32Array, start: number): void {
    this.clear(positions, words);
    for (let word = 1; word <= words; word++) this.choose(word, choices[start + word - 1]);
  }

  /** Gives each word in turn its likeliest position among those that Model 3 lets take another word. */
  follow(positions: number, words: number, links: Float32Array): void {
    this.clear(positions, words);
    for (let word = 1; word <= words; word++) {
      const row = word * (positions + 1);
      let best = -1;
      for (let position = 0; position <= positions; position++) {
        // Each of the null word's words is inserted after a different real one.
        const limit = position === 0 ? words >> 1 : MAX_FERTILITY;
        if (this.fertilities[position] === limit) continue;
        if (best < 0 || links[row + position] > links[row + best]) best = position;
      }
      this.choose(word, best);
    }
  }

  move(word: number, position: number): void {
    this.fertilities[this.choices[word]]--;
    this.choose(word, position);
  }

  private choose(word: number, position: number): void {
    this.choices[word] = position;
    this.fertilities[position]++;
  }

  private clear(positions: number, words: number): void {
    this.positions = positions;
    this.words = words;
    for (let position = 0; position <= positions; position++) {
      this.fertilities[position] = this.gains[position] = this.losses[position] = 0;
    }
  }
}
