import type { Forms } from '../forms.ts';
import type { Segmenter } from '../scan.ts';
import type { Step } from '../steps/step.ts';

/** What a language does differently; the generic language supplies the rest. */
export interface Language {
  /** Rewrites the normalised line without changing its length. */
  convert(text: string): string;
  segment: Segmenter;
  steps: readonly Step[];
  /** Further steps for the `web1t` tokeniser. */
  web1tSteps: readonly Step[];
  /** Turns number words into digits. */
  readNumbers: Step;
  /** A token in Latin letters. */
  romanize(word: string): string;
  /** The corpus's `surfaces`, rewritten to follow one convention where it mixes several. */
  unifySurfaces(forms: Forms, code: string): string[] | Promise<string[]>;
}
