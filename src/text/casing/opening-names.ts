/** A name that opens a sentence has the capital that any word would have there. What follows it tells them apart. */
import { type Forms, STARTS_SENTENCE } from '../tokens/forms.ts';
import { FIRST_WORD, type Vocabulary } from '../vocabulary.ts';
import { CAPITALIZED } from './usual-case.ts';

// What a word says about names.
/** It opens no sentence, and no word that ends like it opens one as a name does, as infinitives may. */
export const NEVER_OPENS = 1;
/** It is the second word after a name far more often than after another rare opener: `says`, `lives`. */
export const FOLLOWS_NAMES = 2;

/** Fewer occurrences show nothing. */
const ENOUGH = 3;
const RARE_OPENER = 2;
const ODDS = 2;
const ENDING_LETTERS = 3;

/** By word, its clues. `words` has the id of every item, and the first `entries` lines are a dictionary's. */
export function learnNameClues(
  { lines: { items, starts } }: Forms,
  words: Int32Array,
  vocabulary: Vocabulary,
  entries: number,
): Uint8Array {
  const [opens, inside, afterName, afterRare] = [0, 1, 2, 3].map(() => new Int32Array(vocabulary.size));
  const opensAt = (at: number): boolean => (items[at] & STARTS_SENTENCE) !== 0;
  for (let at = starts[entries]; at < items.length; at++) (opensAt(at) ? opens : inside)[words[at]]++;

  const forOpeners = (visit: (word: string, next: number, isRare: boolean) => void): void => {
    for (let line = entries; line + 1 < starts.length; line++)
      for (let at = starts[line]; at + 1 < starts[line + 1]; at++)
        if (opensAt(at)) visit(vocabulary.word(words[at]), words[at + 1], opens[words[at]] <= RARE_OPENER);
  };
  const isName = (word: string): boolean => word.length > 1 && CAPITALIZED.test(word);
  let [names, rare] = [0, 1];
  forOpeners((word, next, isRare) => {
    if (isName(word)) [names, afterName[next]] = [names + 1, afterName[next] + 1];
    else if (isRare) [rare, afterRare[next]] = [rare + 1, afterRare[next] + 1];
  });
  const followsNames = (word: number, odds: number): boolean =>
    afterName[word] >= ENOUGH && afterName[word] / names > (odds * (afterRare[word] + 0.5)) / rare;

  const endings = new Set<string>();
  forOpeners((word, next, isRare) => {
    if (isRare && !isName(word) && followsNames(next, 1)) endings.add(word.slice(-ENDING_LETTERS));
  });
  const clues = new Uint8Array(vocabulary.size);
  for (let word = FIRST_WORD; word < clues.length; word++) {
    const text = vocabulary.word(word);
    const neverOpens =
      opens[word] === 0 && inside[word] >= ENOUGH && !endings.has(text.slice(-ENDING_LETTERS));
    if (neverOpens && /^\p{Ll}/u.test(text)) clues[word] |= NEVER_OPENS;
    if (followsNames(word, ODDS) && /\p{L}/u.test(text)) clues[word] |= FOLLOWS_NAMES;
  }
  return clues;
}
