/** Which casing of each word is the usual one, judged away from the starts of sentences. */
import { FLAG_BITS, type Forms, STARTS_SENTENCE } from '../tokens/forms.ts';
import type { LetterCase } from './letter-case.ts';
import { FIRST_WORD, Vocabulary } from '../vocabulary.ts';

/** Any other casing, such as US or bill, is the writer's choice even at the start of a sentence. */
export const CAPITALIZED = /^[\p{Lu}\p{Lt}]\P{Lu}*$/u;

/** A word in all its casings, with how often it is seen inside a sentence and first in one. */
interface CasedWord {
  lower: string;
  usual: string;
  inside: number;
  first: number;
}

const RARE = 2;
const ENDING_LETTERS = 3;
/** How many words' worth of weight the whole corpus has against one ending. */
const ENDING_SMOOTHING = 2;

/**
 * A word that only ever comes first may be a name or not. Naive Bayes decides, from the rare words that come
 * first and also elsewhere, and from the rare words with the same ending.
 */
function lowerOrdinaryOpeners(words: readonly CasedWord[]): void {
  const rare = words.filter(({ inside, lower }) => inside > 0 && inside <= RARE && /^\p{Ll}/u.test(lower));
  const shareInLowerCase = (sample: readonly CasedWord[]): number =>
    (sample.filter(({ usual, lower }) => usual === lower).length + 1) / (sample.length + 2);
  const overall = shareInLowerCase(rare);
  const openers = shareInLowerCase(rare.filter(({ first }) => first > 0));

  const endings = new Vocabulary();
  const endingOf = Int32Array.from(rare, ({ lower }) => endings.add(lower.slice(-ENDING_LETTERS)));
  const ordinary = new Float64Array(endings.size).fill(ENDING_SMOOTHING * overall);
  const names = new Float64Array(endings.size).fill(ENDING_SMOOTHING * (1 - overall));
  rare.forEach(({ usual, lower }, at) => (usual === lower ? ordinary : names)[endingOf[at]]++);

  const odds = (share: number): number => share / (1 - share);
  for (const word of words) {
    if (word.inside > 0 || !CAPITALIZED.test(word.usual)) continue;
    const ending = endings.id(word.lower.slice(-ENDING_LETTERS));
    if (odds(openers) * ordinary[ending] >= odds(overall) * names[ending]) word.usual = word.lower;
  }
}

/** For each form, its usual casing, and the casing that it is read in at the start of a sentence. */
export function chooseCasing(
  { texts, lines }: Forms,
  letters: LetterCase,
): { usual: string[]; initial: string[] } {
  const casings = new Vocabulary();
  const casingOf = Int32Array.from(texts, (text) => casings.add(text));
  const inside = new Int32Array(casings.size);
  const first = new Int32Array(casings.size);
  for (const item of lines.items) (item & STARTS_SENTENCE ? first : inside)[casingOf[item >> FLAG_BITS]]++;

  const keys = new Vocabulary();
  const words: CasedWord[] = [];
  const wordOf: CasedWord[] = [];
  texts.forEach((text, form) => {
    const casing = casingOf[form];
    if (wordOf[casing - FIRST_WORD]) return;
    const lower = letters.lower(text);
    const word = (words[keys.add(lower) - FIRST_WORD] ??= { lower, usual: text, inside: 0, first: 0 });
    const rival = casings.id(word.usual);
    const lowerCaseFirst = Number(text === lower) - Number(word.usual === lower);
    if ((inside[casing] - inside[rival] || lowerCaseFirst || first[casing] - first[rival]) > 0)
      word.usual = text;
    word.inside += inside[casing];
    word.first += first[casing];
    wordOf.push(word);
  });
  lowerOrdinaryOpeners(words);

  const usual = Array.from(casingOf, (casing) => wordOf[casing - FIRST_WORD].usual);
  const initial = texts.map((text, form) =>
    inside[casingOf[form]] > 0 && !CAPITALIZED.test(text) ? text : usual[form],
  );
  return { usual, initial };
}
