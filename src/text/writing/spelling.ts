/** How the corpus really spells each normalised word: ？ for ?, أنا for انا, " for “. */
import { IntColumn, type Ints, packInts } from '../../base/columns/ints.ts';
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { FLAG_BITS, type Forms } from '../tokens/forms.ts';
import type { LetterCase } from '../casing/letter-case.ts';
import { isSpeltNumber } from '../languages/numbers/spelt-number.ts';
import { Poll } from './poll.ts';
import { narrow, tidySurfaces } from './surfaces.ts';
import { withDigits } from '../tokens/digits.ts';
import { surfaceOf, type Token } from '../tokens/token.ts';
import { SENTENCE_START, UNKNOWN, Vocabulary } from '../vocabulary.ts';

export interface SpellingFields {
  /** A vocabulary of the spellings that differ from their words. */
  spellingUnits: Ints;
  spellingStarts: Ints;
  spellingSlots: Ints;
  /** For each word, its id there, or `UNKNOWN` if it is spelt as it is read. */
  spellings: Ints;
  /** A pair index of a previous word and a word, where the word is then spelt another way. */
  contextPrevious: Int32Array;
  contextWords: Int32Array;
  contextSlots: Int32Array;
  contextSpellings: Int32Array;
  /** The zero of the digits that the corpus mostly uses. */
  zero: string;
}

/** `words` has the id of every item of the corpus. */
export function learnSpelling(
  forms: Forms,
  words: Int32Array,
  vocabulary: Vocabulary,
  letters: LetterCase,
): SpellingFields {
  const { items, starts } = forms.lines;
  const { surfaces, zero } = tidySurfaces(forms);
  const candidates = new Vocabulary();
  const spellingOf = (form: number, id: number): number => {
    const word = vocabulary.word(id);
    const recased = word === forms.texts[form] ? surfaces[form] : word;
    const surface = letters.lower(word) === word ? letters.lower(surfaces[form]) : recased;
    return surface === word ? UNKNOWN : candidates.add(surface);
  };
  // A form and its flags fix the word, so each such item is worked out once.
  const itemSpellings = new Int32Array(surfaces.length << FLAG_BITS).fill(-1);
  const byWord = new Poll();
  const varies = new Uint8Array(vocabulary.size);
  items.forEach((item, at) => {
    if (itemSpellings[item] < 0) itemSpellings[item] = spellingOf(item >> FLAG_BITS, words[at]);
    if (itemSpellings[item] !== UNKNOWN) varies[words[at]] = 1;
    byWord.add(words[at], itemSpellings[item]);
  });
  const spellings = Int32Array.from(varies, (_, id) => byWord.winner(id));

  const contexts = new PairIndex();
  const byContext = new Poll();
  for (let line = 0; line + 1 < starts.length; line++) {
    for (let at = starts[line], previous = SENTENCE_START; at < starts[line + 1]; previous = words[at++]) {
      if (varies[words[at]]) byContext.add(contexts.add(previous, words[at]), itemSpellings[items[at]]);
    }
  }
  const exceptions = new PairIndex();
  const contextSpellings = new IntList();
  for (let context = 0; context < contexts.size; context++) {
    const word = contexts.seconds[context];
    const winner = byContext.winner(context);
    if (byContext.votes(context, winner) < 2 * byContext.votes(context, spellings[word]) + 2) continue;
    // Marks keep one spelling, or a quotation might open in one style and close in another.
    if (!/\p{L}/u.test(vocabulary.word(word))) continue;
    exceptions.add(contexts.firsts[context], word);
    contextSpellings.push(winner);
  }

  const stored = candidates.packed();
  const { firsts, seconds, slots } = exceptions.fields();
  return {
    spellingUnits: stored.units,
    spellingStarts: stored.starts,
    spellingSlots: stored.slots,
    spellings: packInts(spellings),
    contextPrevious: firsts,
    contextWords: seconds,
    contextSlots: slots,
    contextSpellings: contextSpellings.view(),
    zero,
  };
}

export class Spelling {
  private readonly fields: SpellingFields;
  private readonly spellings: Vocabulary;
  private readonly byWord: IntColumn;
  private readonly contexts: PairIndex;

  constructor(fields: SpellingFields) {
    this.fields = fields;
    this.byWord = new IntColumn(fields.spellings);
    this.contexts = PairIndex.from({
      firsts: fields.contextPrevious,
      seconds: fields.contextWords,
      slots: fields.contextSlots,
    });
    this.spellings = new Vocabulary({
      units: fields.spellingUnits,
      starts: fields.spellingStarts,
      slots: fields.spellingSlots,
    });
  }

  ofWord(id: number, word: string, previous: number): string {
    if (id >= this.byWord.length) return word;
    const context = this.contexts.find(previous, id);
    const spelling = context < 0 ? this.byWord.at(id) : this.fields.contextSpellings[context];
    return spelling === UNKNOWN ? word : this.spellings.word(spelling);
  }

  /** As in the source, but for number words, full-width forms and digits that the target language has no use for. */
  ofCopy(token: Token, source: string, keepsFullWidth: boolean): string {
    const { text } = token;
    const original = surfaceOf(token, source);
    if (isSpeltNumber(text, original)) return text;
    const spelling = keepsFullWidth ? original : narrow(original);
    return this.spellDigits(spelling);
  }

  /** Digits of 0 to 9 are at home in any language, and are left in codes. Another script's are not. */
  private spellDigits(spelling: string): string {
    const { zero } = this.fields;
    if (zero === '０') return spelling;
    return spelling.replace(/(?!\d)\p{Nd}/gu, (digit) => withDigits(digit, zero));
  }
}
