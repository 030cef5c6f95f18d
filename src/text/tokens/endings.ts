/** The ways in which a sentence can end. */
import { LETTER_OR_DIGIT } from '../characters.ts';

export type Ending = 'question' | 'exclamation' | 'stop';

/** How some marks end a sentence, if they do. */
export function endingOf(marks: string): Ending | undefined {
  if (/[?？؟]/.test(marks)) return 'question';
  if (/[!！]/.test(marks)) return 'exclamation';
  return /\p{Sentence_Terminal}/u.test(marks) ? 'stop' : undefined;
}

/** How a sentence of the source ends, where its marks say so. */
export function sourceEnding(sentence: string): Ending | undefined {
  let end = sentence.length;
  while (end > 0 && !LETTER_OR_DIGIT.test(sentence[end - 1])) end--;
  const ending = endingOf(sentence.slice(end));
  // Japanese puts a full stop after か whether or not it asks.
  return ending === 'stop' && sentence[end - 1] === 'か' ? undefined : ending;
}
