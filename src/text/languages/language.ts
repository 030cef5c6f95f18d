import type { Forms } from '../tokens/forms.ts';
import type { WordBreaker } from '../tokens/scan.ts';
import type { TokenStep } from '../tokens/steps/step.ts';

/** What a language does differently; the generic language supplies the rest. */
export interface Language {
  /** Rewrites the normalised line without changing its length. */
  convert(text: string): string;
  segment: WordBreaker;
  steps: readonly TokenStep[];
  /** Further steps for the `web1t` tokeniser. */
  web1tSteps: readonly TokenStep[];
  /** Turns number words into digits. */
  readNumbers: TokenStep;
  /** A token in Latin letters. */
  romanize(word: string): string;
  /** The corpus's `surfaces`, rewritten to follow one convention where it mixes several. */
  unifySurfaces(forms: Forms, code: string): string[] | Promise<string[]>;
}
