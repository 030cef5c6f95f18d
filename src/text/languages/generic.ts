import { joinAbbreviations } from '../tokens/steps/abbreviations.ts';
import type { Language } from './language.ts';

let segmenter: Intl.Segmenter | undefined;

export const generic: Language = {
  convert: (text) => text,
  segment(text) {
    // The runtime's dictionaries go by script; a fixed locale keeps the user's own out of it.
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    return Array.from(segmenter.segment(text), ({ segment }) => segment);
  },
  steps: [joinAbbreviations()],
  web1tSteps: [],
  readNumbers: (tokens) => tokens,
  romanize: (word) => word,
  unifySurfaces: ({ surfaces }) => surfaces,
};
