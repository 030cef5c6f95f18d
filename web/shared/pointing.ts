import type { Origin } from '../../src/translate/candidates/draft.ts';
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

export const ORIGINS: Record<Origin, string> = {
  rule: 'Learnt in training',
  glossary: 'From the glossary',
  memory: 'From the translation memory',
  correction: 'From a correction',
  kept: 'Kept as it is',
  similar: 'Has an unknown word, read as a similar one',
  transliteration: 'Unknown, so transliterated',
  unknown: 'Unknown, so copied',
};
