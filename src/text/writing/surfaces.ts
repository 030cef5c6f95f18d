/** Habits of typing that hold for a whole corpus, not word by word. */
import { INVISIBLE, LETTER_OR_DIGIT } from '../characters.ts';
import { withDigits, zeroOf } from '../tokens/digits.ts';
import type { Forms } from '../tokens/forms.ts';
import { isSpeltNumber } from '../languages/numbers/spelt-number.ts';

const INVISIBLES = new RegExp(INVISIBLE, 'gv');
/** Ligatures, Arabic presentation forms and half-width kana are accidents of typesetting. */
const TYPESETTING = /[\ufb00-\ufdef\ufe70-\ufefc\uff61-\uff9f]+/g;
const FULL_WIDTH = /[！-～]/g;
const APOSTROPHES = /['’´]/g;

export const narrow = (text: string): string => text.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));

/** The most frequent of the few styles that `styleOf` finds. */
export function usualStyle(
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
export function tidySurfaces(forms: Forms): { surfaces: string[]; zero: string } {
  const zero = usualStyle(forms, (surface) => surface.match(/\p{Nd}/u)?.map(zeroOf)[0]) ?? '0';
  const apostrophe = usualStyle(forms, (surface) =>
    surface.length > 1 ? surface.match(APOSTROPHES)?.[0] : undefined,
  );
  const surfaces = forms.surfaces.map((surface, form) => {
    let tidy = surface.replace(INVISIBLES, '').replace(TYPESETTING, (run) => run.normalize('NFKC'));
    if (tidy.includes('/')) return tidy;
    if (isSpeltNumber(forms.texts[form], tidy)) return tidy.replace(/[\s\p{Cc}]+/gu, ' ');
    if (/^-?[\d.,:]*\d$/.test(forms.texts[form]))
      tidy = withDigits(zero === '０' ? tidy : narrow(tidy), zero);
    return apostrophe && LETTER_OR_DIGIT.test(tidy) ? tidy.replace(APOSTROPHES, apostrophe) : tidy;
  });
  return { surfaces, zero };
}
