import { type Origin, ORIGINS } from '../../src/text/origins.ts';
import type { Phrase } from '../../src/translate/output/translation.ts';

/** The phrase that is lit wherever it is shown. */
export interface Pointing {
  lit?: Phrase;
  onPoint: (phrase?: Phrase) => void;
}

/** The attributes of an element that stands for `phrase`. */
export function pointer(phrase: Phrase, { lit, onPoint }: Pointing): object {
  return {
    'data-origin': phrase.origin,
    'data-lit': phrase === lit ? '' : undefined,
    onPointerEnter: () => onPoint(phrase),
    onPointerLeave: () => onPoint(),
    onFocus: () => onPoint(phrase),
    onBlur: () => onPoint(),
  };
}

export const originLabel = (origin: Origin): string =>
  ORIGINS[origin].label.replace(/^./, (first) => first.toUpperCase());
