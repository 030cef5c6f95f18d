/** How the corpus really spells each normalised word: ？ for ?, أنا for انا, " for “. */
import { PairIndex } from '../base/pair-index.ts';
import { INVISIBLE, LETTER_OR_DIGIT } from './characters.ts';
import type { Forms } from './forms.ts';
import type { LetterCase } from './letter-case.ts';
import type { Token } from './token.ts';
import { UNKNOWN, Vocabulary } from './vocabulary.ts';

export interface SpellingFields {
  /** A vocabulary of the spellings that differ from their words. */
  spellingUnits: Uint16Array;
  spellingStarts: Int32Array;
  spellingSlots: Int32Array;
  /** For each word, its id there, or `UNKNOWN` if it is spelt as it is read. */
  spellings: Int32Array;
  /** The zero of the digits that the corpus mostly uses. */
  zero: string;
}

const INVISIBLES = new RegExp(INVISIBLE, 'gv');
/** Ligatures, Arabic presentation forms and half-width kana are accidents of typesetting. */
const TYPESETTING = /[\ufb00-\ufdef\ufe70-\ufefc\uff61-\uff9f]+/g;
const FULL_WIDTH = /[！-～]/g;
const APOSTROPHES = /['’´]/g;
/** The digits that a tokeniser may read as 0 to 9. Each row starts at a multiple of 16. */
const DIGITS = /[0-9０-９٠-٩۰-۹]/g;

const zeroOf = (digit: string): string => String.fromCharCode(digit.charCodeAt(0) & ~15);
const narrow = (text: string): string => text.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
const withDigits = (text: string, zero: string): string =>
  text.replace(DIGITS, (digit) => String.fromCharCode(zero.charCodeAt(0) + (digit.charCodeAt(0) % 16)));

/** The most frequent of the few styles that `styleOf` finds. */
function usualStyle(
  { surfaces, counts }: Forms,
  styleOf: (surface: string) => string | undefined,
): string | undefined {
  const totals = new Map<string, number>();
  surfaces.forEach((surface, form) => {
    const style = styleOf(surface);
    if (style) totals.set(style, (totals.get(style) ?? 0) + counts[form]);
  });
  return [...totals].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}

/** Digits and apostrophes follow the whole corpus, so that one sentence does not mix styles. */
function tidySurfaces(forms: Forms): { surfaces: string[]; zero: string } {
  const zero = usualStyle(forms, (surface) => surface.match(DIGITS)?.map(zeroOf)[0]) ?? '0';
  const apostrophe = usualStyle(forms, (surface) =>
    surface.length > 1 ? surface.match(APOSTROPHES)?.[0] : undefined,
  );
  const surfaces = forms.surfaces.map((surface, form) => {
    let tidy = surface.replace(INVISIBLES, '').replace(TYPESETTING, (run) => run.normalize('NFKC'));
    if (/\//.test(tidy)) return tidy;
    if (/^-?[\d.,:]*\d$/.test(forms.texts[form]))
      tidy = withDigits(zero === '０' ? tidy : narrow(tidy), zero);
    return apostrophe && LETTER_OR_DIGIT.test(tidy) ? tidy.replace(APOSTROPHES, apostrophe) : tidy;
  });
  return { surfaces, zero };
}

/** `wordOf` gives each form's word: the one that it is inside a sentence, if it is ever there. */
export function learnSpelling(
  forms: Forms,
  wordOf: Int32Array,
  vocabulary: Vocabulary,
  letters: LetterCase,
): SpellingFields {
  const { surfaces, zero } = tidySurfaces(forms);
  const candidates = new Vocabulary();
  const pairs = new PairIndex();
  const totals = new Int32Array(surfaces.length);
  const best = new Int32Array(vocabulary.size).fill(-1);
  wordOf.forEach((id, form) => {
    const word = vocabulary.word(id);
    const lower = letters.lower(word) === word;
    const surface = lower
      ? letters.lower(surfaces[form])
      : word === forms.texts[form]
        ? surfaces[form]
        : word;
    const pair = pairs.add(id, surface === word ? UNKNOWN : candidates.add(surface));
    totals[pair] += forms.counts[form];
    if (best[id] < 0 || totals[pair] > totals[best[id]]) best[id] = pair;
  });
  const chosen = new Vocabulary();
  const spellings = best.map((pair) =>
    pair < 0 || pairs.seconds[pair] === UNKNOWN ? UNKNOWN : chosen.add(candidates.word(pairs.seconds[pair])),
  );
  const { units, starts, slots } = chosen.fields();
  return { spellingUnits: units, spellingStarts: starts, spellingSlots: slots, spellings, zero };
}

export class Spelling {
  private readonly fields: SpellingFields;
  private readonly spellings: Vocabulary;

  constructor(fields: SpellingFields) {
    this.fields = fields;
    this.spellings = new Vocabulary({
      units: fields.spellingUnits,
      starts: fields.spellingStarts,
      slots: fields.spellingSlots,
    });
  }

  ofWord(id: number, word: string): string {
    const spelling = this.fields.spellings[id];
    return spelling === UNKNOWN ? word : this.spellings.word(spelling);
  }

  /** As in the source, but for full-width forms and digits that the target language has no use for. */
  ofCopy({ text, start, end }: Token, source: string, keepsFullWidth: boolean): string {
    const original = source.slice(start, end);
    const spelling = keepsFullWidth ? original : narrow(original);
    return this.fields.zero === '0' && /\d/.test(text) ? withDigits(spelling, '0') : spelling;
  }
}
